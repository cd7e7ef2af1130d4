//! Whatever stands on both sides of `-->` is a time, even if it can't be read.

use memchr::memchr2_iter;

use super::stamp::{Stamp, Timing};
use super::{loose, usual};
use crate::letters::{has_digit, looks_like_shorthand};

/// Bytes in the longest way to write a time: `1 hour, 25 minutes, 30 seconds`.
const LONGEST_TIME: usize = 32;
const DASHES: [char; 3] = ['-', '–', '—'];

/// For each arrow in `line`, the text on its left, its dashes, and the text on its right.
fn arrows(line: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    memchr2_iter(b'>', b'&', line.as_bytes()).filter_map(|head| {
        let (to_head, from_head) = line.split_at(head);
        let (left, shaft) = to_head.split_at(to_head.trim_end_matches(DASHES).len());
        let right = from_head.strip_prefix('>').or_else(|| from_head.strip_prefix("&gt;"))?;
        if shaft.is_empty() { None } else { Some((left, shaft, right)) }
    })
}

pub fn is_in(line: &str) -> bool {
    arrows(line).next().is_some()
}

/// Cuts `line` at its first arrow that stands between times. People also type one between words.
pub fn first(line: &str) -> Option<Timing<'_>> {
    for (left, shaft, right) in arrows(line) {
        if let Some(timing) = in_brackets(left, right) {
            return Some(timing);
        }
        let (before, start) = split_off_start(left.trim_end());
        let (end, after) = split_off_end(right.trim_start());
        let is_clock = |side: &str| side.contains(':') || loose::whole(side).is_some();
        let is_timing = match (start, end) {
            _ if !shaft.ends_with("--") => is_clock(start) && is_clock(end) && has_digit(start),
            ("", _) => is_clock(end) && before.rfind(char::is_alphabetic).is_none(),
            (_, "") => is_clock(start) && !after.contains(char::is_alphanumeric),
            _ => [start, end].into_iter().any(|side| has_digit(side) || is_clock(side)),
        };
        if is_timing {
            let after = skip_settings(after);
            return Some(Timing { before, start: stamp(start, 1.0), end: stamp(end, 1.0), after });
        }
    }
    None
}

/// A line of Whisper's console, which is common enough to be read without a search.
fn in_brackets<'a>(left: &'a str, right: &'a str) -> Option<Timing<'a>> {
    let side = |written: &'a str| match usual::precise(written)? {
        (time, "") => Some(Stamp { written, time: Some(time) }),
        _ => None,
    };
    let start = side(left.strip_prefix('[')?.trim_end())?;
    let (end, after) = right.split_at(right.find(']')?);
    Some(Timing { before: "[", start, end: side(end.trim_start())?, after })
}

/// Reads one side of an arrow. `per_second` is the unit of a bare number.
pub fn stamp(side: &str, per_second: f64) -> Stamp<'_> {
    let seconds = loose::whole(side).or_else(|| {
        let number: f64 = side.replace(',', ".").parse().ok()?;
        Some(number / per_second)
    });
    Stamp::new(side, seconds)
}

fn may_be_in_time(symbol: char) -> bool {
    symbol.is_ascii_graphic() && !"[](){}<>|\"*&".contains(symbol)
}

/// The text before the time that `left` ends with, and that time. Failing one, it is the last word.
fn split_off_start(left: &str) -> (&str, &str) {
    let bytes = left.as_bytes();
    for start in left.len().saturating_sub(LONGEST_TIME)..left.len() {
        let is_within_word =
            bytes[..start].last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b':');
        if bytes[start].is_ascii_digit()
            && !is_within_word
            && loose::whole(&left[start..]).is_some()
        {
            return left.split_at(start);
        }
    }
    let word = left[left.trim_end_matches(may_be_in_time).len()..].trim_start_matches(['.', ',']);
    if is_speech(word) { (left, "") } else { left.split_at(left.len() - word.len()) }
}

/// The time that `right` starts with, and the text after it. Failing one, it is the first word.
fn split_off_end(right: &str) -> (&str, &str) {
    let after_time = loose::leading(right).map_or(right, |(_, rest)| rest);
    let after_word = after_time.trim_start_matches(may_be_in_time);
    let unread = &after_time[..after_time.len() - after_word.len()];
    let is_damaged = (has_digit(unread) || after_time.len() == right.len())
        && !is_speech(unread)
        && !after_word.starts_with(char::is_alphabetic);
    let after = if is_damaged { after_word } else { after_time };
    let side = right[..right.len() - after.len()].trim_end_matches([':', ',', ';']);
    right.split_at(side.len())
}

/// Shorthand is the only speech in ASCII. With a colon in it, it is a time that has O for 0.
fn is_speech(word: &str) -> bool {
    looks_like_shorthand(word) && !word.trim_matches(':').contains(':')
}

/// What follows the settings of a cue, such as `align:start position:0%`.
fn skip_settings(mut text: &str) -> &str {
    loop {
        let rest = text.trim_start();
        let after_word = rest.trim_start_matches(|symbol: char| symbol.is_ascii_graphic());
        let word = &rest[..rest.len() - after_word.len()];
        let Some((name, value)) = word.split_once(':') else { return text };
        let is_name = matches!(name, "align" | "line" | "position" | "size" | "vertical")
            || matches!(name, "X1" | "X2" | "Y1" | "Y2");
        if !is_name || value.is_empty() {
            return text;
        }
        text = after_word;
    }
}
