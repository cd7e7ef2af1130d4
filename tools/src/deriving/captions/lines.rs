//! Plain text, and text with times in it: YouTube's panel, Clova Note, Whisper's console and TSV.

use super::table::Table;
use super::{Stream, spelling, time};
use crate::problem::{Place, Time};

const PLAIN: &str = "plain text";

pub fn read(text: &str, stream: &mut Stream) -> &'static str {
    let mut format = PLAIN;
    let mut place = Place::default();
    // A spoken label can only come straight after its time.
    let mut unlabelled = None;
    let table = Table::of(text);
    for line in text.lines() {
        place.line += 1;
        let line = spelling::standard(line);
        let mut rest = line.trim();
        if let Some((name, start, said)) = console_line(rest).or_else(|| table.row(&line)) {
            (format, place.time) = (name, start);
            stream.push(place, said);
            continue;
        }
        while !rest.is_empty() {
            if let Some(start) = unlabelled.take() {
                rest = time::after_label(start, rest).unwrap_or(rest);
            }
            let Some((before, start, after)) = split_at_time(rest) else { break };
            // One time alone is as likely part of a title.
            if format == PLAIN && place.time.is_some() {
                let is_clova = before.starts_with("참석자");
                format = if is_clova { "Clova Note" } else { "text with times" };
            }
            stream.push(place, before);
            (place.time, unlabelled, rest) = (Some(start), Some(start), after);
        }
        stream.push(place, &spelling::unescaped(rest));
    }
    format
}

/// `[00:02.810 --> 00:07.610]  text`
fn console_line(line: &str) -> Option<(&'static str, Option<Time>, &str)> {
    let (start, _, rest) = time::range(line.strip_prefix('[')?.trim_start())?;
    Some(("Whisper console output", Some(start), rest.trim_start().strip_prefix(']')?))
}

fn split_at_time(line: &str) -> Option<(&str, Time, &str)> {
    line.match_indices(':').find_map(|(colon, _)| {
        let before = line[..colon].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (start, after) = time::clock(&line[before.len()..])?;
        // A fraction must end at a gap, or its digits could be those of a row.
        let is_gap = |symbol: char| symbol.is_whitespace() || "])".contains(symbol);
        let precise = time::precise(&line[before.len()..]).filter(|(_, rest)| {
            after.starts_with(['.', ',']) && rest.chars().next().is_none_or(is_gap)
        });
        let (start, after) = precise.unwrap_or((start, after));
        Some((before.trim_end_matches(['[', '(']), start, after.trim_start_matches([']', ')'])))
    })
}
