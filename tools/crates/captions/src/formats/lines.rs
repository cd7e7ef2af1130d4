//! Plain text, and text with times in it: YouTube's panel, Clova Note and consoles.

use super::cues::normalised;
use super::{Cues, PLAIN, markup, time};
use crate::Time;

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let mut format = PLAIN;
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
        while !rest.is_empty() {
            if let Some(start) = unlabelled.take() {
                rest = time::after_label(start, rest).unwrap_or(rest);
            }
            let Some((before, start, end, after)) = split_at_time(rest) else { break };
            // One time alone is as likely part of a title.
            if end.is_some() && line.starts_with('[') {
                format = "Whisper console output";
            } else if format == PLAIN && is_timed {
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

/// A leading time by the clock, whether it is finer than seconds, and the rest.
fn clock(text: &str) -> Option<(Time, bool, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "]),;|-–~\"".contains(symbol);
    // A fraction must end at a gap, or its digits could be those of a row.
    let fine = time::precise(text).filter(|(_, rest)| rest.chars().next().is_none_or(is_gap));
    match (time::timecode(text), time::clock(text), fine) {
        (Some((time, rest)), ..) => Some((time, true, rest)),
        (_, Some((_, after)), Some((time, rest))) if after.starts_with(['.', ',']) => {
            Some((time, true, rest))
        }
        (_, coarse, _) => coarse.map(|(time, rest)| (time, false, rest)),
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
