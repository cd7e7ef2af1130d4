//! Finds the times in a line of text.

use memchr::memchr2_iter;

use crate::letters::{has_digit, looks_like_shorthand, split_digits};
use crate::place::Time;
use crate::time::{Stamp, Timing, label, loose, usual};

/// What may stand between the start and the end of a range.
const BETWEEN: &str = "-–—~>→,;|\"";
/// No time has this many bytes, even if it is damaged.
const LONGEST_WORD: usize = 32;

/// A time at the start of some text.
#[derive(Clone, Copy)]
struct LeadingTime<'a> {
    stamp: Stamp<'a>,
    /// It is more than whole seconds by the clock, which is all that YouTube's panel has.
    is_fine: bool,
    rest: &'a str,
}

impl<'a> LeadingTime<'a> {
    fn new(text: &'a str, time: Option<Time>, rest: &'a str, is_fine: bool) -> LeadingTime<'a> {
        let written = &text[..text.len() - rest.len()];
        LeadingTime { stamp: Stamp { written, time }, is_fine, rest }
    }
}

/// Cuts `line` at its first padded clock time.
pub fn usual_time(line: &str) -> Option<Timing<'_>> {
    memchr2_iter(b':', b';', line.as_bytes()).find_map(|colon| {
        let before = line[..colon].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        Some(with_end(before, read_usual(&line[before.len()..])?, read_usual))
    })
}

/// Cuts `line` at its first time in any notation.
pub fn loose_time(line: &str) -> Option<Timing<'_>> {
    let mut digits = line.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    digits.find_map(|(offset, _)| {
        let (before, text) = line.split_at(offset);
        let is_of_cell = || split_digits(text).1.starts_with(['행', '열', 'X', 'O']);
        if before.ends_with(|last: char| last.is_ascii_digit()) || is_of_cell() {
            return None;
        }
        let start = read_loose(text)?;
        if loose::is_one_count(start.stamp.written) && before.contains(char::is_alphabetic) {
            return None;
        }
        Some(with_end(before, start, read_loose))
    })
}

/// In a text with times, a line may start with one that is written unlike the others, or damaged.
pub fn odd_leading_time(line: &str) -> Option<Timing<'_>> {
    let text = line.trim_start_matches(['[', '(', ' ']);
    let before = &line[..line.len() - text.len()];
    let usual = read_usual(text);
    let is_ordinary = match usual {
        Some(found) => found.rest.is_empty() || found.rest.starts_with([' ', ']', ')']),
        None => !text.starts_with(|first: char| first.is_ascii_graphic()),
    };
    if is_ordinary {
        return None;
    }
    let start = match (read_loose(text), usual) {
        (Some(found), _) if is_cut_short(found) => read_damaged(text)?,
        (Some(found), None) if !loose::is_one_count(found.stamp.written) => found,
        // Without brackets or a colon, further digits may be speech that is glued to the time.
        (Some(found), Some(usual))
            if found.rest.len() < usual.rest.len()
                && (!before.is_empty() || usual.rest.starts_with(':')) =>
        {
            found
        }
        (Some(_), _) => return None,
        (None, _) => read_damaged(text)?,
    };
    Some(with_end(before, start, read_loose))
}

/// Adds the end of the range that `start` opens, if it opens one.
fn with_end<'a>(
    before: &'a str,
    start: LeadingTime<'a>,
    read: fn(&str) -> Option<LeadingTime>,
) -> Timing<'a> {
    let next = start
        .rest
        .trim_start_matches(|symbol: char| symbol.is_whitespace() || BETWEEN.contains(symbol));
    let between = start.rest[..start.rest.len() - next.len()].trim_matches(' ');
    // In a panel that has lost its line breaks, one time follows another where a cue has no words.
    let may_be_range = start.is_fine || !between.is_empty();
    let end = match read(next) {
        Some(end) if !is_cut_short(end) => Some(end),
        _ if between.contains(['-', '–', '~']) => read_damaged(next),
        _ => None,
    };
    match end {
        Some(end)
            if may_be_range && end.stamp.time.is_none_or(|time| Some(time) >= start.stamp.time) =>
        {
            Timing { before, start: start.stamp, end: end.stamp, after: end.rest }
        }
        _ => Timing { before, start: start.stamp, end: Stamp::default(), after: start.rest },
    }
}

fn read_usual(text: &str) -> Option<LeadingTime<'_>> {
    if let Some((time, rest)) = usual::timecode(text) {
        return Some(LeadingTime::new(text, Some(time), rest, true));
    }
    let (coarse, after_seconds) = usual::clock(text)?;
    // A fraction must end at a gap, or its digits could be those of a row.
    let is_gap = |symbol: char| symbol.is_whitespace() || "]),;|-–~\"".contains(symbol);
    if after_seconds.starts_with(['.', ','])
        && let Some((fine, rest)) = usual::precise(text)
        && rest.chars().next().is_none_or(is_gap)
    {
        return Some(LeadingTime::new(text, Some(fine), rest, true));
    }
    Some(LeadingTime::new(text, Some(coarse), after_seconds, false))
}

fn read_loose(text: &str) -> Option<LeadingTime<'_>> {
    let usual = read_usual(text);
    let Some((seconds, rest)) = loose::leading(text) else { return usual };
    if let Some(usual) = usual {
        let has_label = usual.stamp.time.and_then(|time| label::skip(time, usual.rest)).is_some();
        if has_label || usual.rest.len() <= rest.len() {
            return Some(usual);
        }
    }
    Some(LeadingTime::new(text, Time::from_seconds(seconds), rest, true))
}

/// Whether only the first part of a time was read, as in `00:01:0l` or `1m?5s`.
fn is_cut_short(found: LeadingTime) -> bool {
    found.rest.starts_with([':', '?'])
        && ascii_word(found.rest).is_some_and(|word| has_digit(word) && !looks_like_shorthand(word))
}

/// A word that has the digits and the colons or units of a time, but is none.
fn read_damaged(text: &str) -> Option<LeadingTime<'_>> {
    let word = ascii_word(text)?;
    let has_colon = word.trim_matches(':').contains(':');
    let has_units = word.contains('m') && word.ends_with('s');
    let starts_as_time = word.starts_with(|first: char| first.is_ascii_digit() || first == '?');
    let is_shorthand = looks_like_shorthand(word) && !word.contains('0');
    if !has_digit(word) || !(has_colon || has_units) || !starts_as_time || is_shorthand {
        return None;
    }
    Some(LeadingTime::new(text, None, &text[word.len()..], true))
}

/// The word that `text` starts with, up to a space or a closing bracket, unless it has Hangul.
fn ascii_word(text: &str) -> Option<&str> {
    let is_in_word = |byte: &u8| byte.is_ascii_graphic() && !b"])".contains(byte);
    let (word, rest) =
        text.split_at(text.bytes().take(LONGEST_WORD).take_while(is_in_word).count());
    if word.len() == LONGEST_WORD || rest.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(word)
}
