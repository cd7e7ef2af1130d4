//! Plain text, and text with times in it: YouTube's panel, Clova Note, consoles and label tracks.

use super::cues::normalised;
use super::rows::Rows;
use super::{Cues, markup, time};
use crate::problem::Time;

pub const PLAIN: &str = "plain text";

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let (mut format, rows) = (PLAIN, Rows::of(text));
    // A spoken label can only come straight after its time.
    let (mut unlabelled, mut is_timed) = (None, false);
    let show = |cues: &mut Cues, number, said: &str| {
        if !said.trim().is_empty() {
            cues.show(number, said);
        }
    };
    for (number, line) in (1..).zip(text.lines()) {
        let line = normalised(line);
        let mut rest = line.trim();
        let row = rows.as_ref().and_then(|rows| Some((rows.format, rows.row(rest)?)));
        if let Some((name, (start, end, said))) = row.or_else(|| console_line(rest)) {
            format = name;
            cues.open(start, end);
            show(cues, number, &markup::plain(&said));
            continue;
        }
        while !rest.is_empty() {
            if let Some(start) = unlabelled.take() {
                rest = time::after_label(start, rest).unwrap_or(rest);
            }
            let Some((before, start, end, after)) = split_at_time(rest) else { break };
            // One time alone is as likely part of a title.
            if format == PLAIN && is_timed {
                format =
                    if before.starts_with("참석자") { "Clova Note" } else { "text with times" };
            }
            show(cues, number, before);
            if end.is_some() {
                cues.open(Some(start), end)
            } else {
                cues.at(start)
            }
            (is_timed, unlabelled, rest) = (true, Some(start), after);
        }
        show(cues, number, &if is_timed { markup::plain(rest) } else { markup::unescaped(rest) });
    }
    format
}

type Console = (&'static str, (Option<Time>, Option<Time>, String));

/// `[00:02.810 --> 00:07.610]  text`
fn console_line(line: &str) -> Option<Console> {
    let (start, end, rest) = time::range(line.strip_prefix('[')?.trim_start())?;
    let said = rest.trim_start().strip_prefix(']')?.to_owned();
    Some(("Whisper console output", (Some(start), Some(end), said)))
}

/// A leading time by the clock, whether it is finer than seconds, and the rest.
fn clock(text: &str) -> Option<(Time, bool, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "]),;|-–~\"".contains(symbol);
    // A fraction must end at a gap, or its digits could be those of a row.
    let fine = time::precise(text).filter(|(_, rest)| rest.chars().next().is_none_or(is_gap));
    match (
        time::timecode(text).map(|it| (it, true)).or(time::clock(text).map(|it| (it, false)))?,
        fine,
    ) {
        (((_, after), false), Some((time, rest))) if after.starts_with(['.', ',']) => {
            Some((time, true, rest))
        }
        (((time, rest), is_fine), _) => Some((time, is_fine, rest)),
    }
}

/// What precedes the first time in a line, that time, any end that follows it, and the rest.
fn split_at_time(line: &str) -> Option<(&str, Time, Option<Time>, &str)> {
    let mut colons = line.bytes().enumerate().filter(|(_, byte)| matches!(byte, b':' | b';'));
    colons.find_map(|(colon, _)| {
        let before = line[..colon].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (start, is_fine, after) = clock(&line[before.len()..])?;
        let next =
            after.trim_start_matches(|it: char| it.is_whitespace() || "-–—~>→,;|\"".contains(it));
        // In a panel that has lost its line breaks, a time may follow another for want of words.
        let is_range = is_fine || !after[..after.len() - next.len()].trim().is_empty();
        let end = clock(next).filter(|it| is_range && it.0 >= start);
        let after = end.map_or(after, |it| it.2).trim_start_matches([']', ')']);
        Some((before.trim_end_matches(['[', '(']), start, end.map(|it| it.0), after))
    })
}
