//! The numbers of cues, where they were read as the last word before each time.
//!
//! That happens to an SRT file that has lost its line breaks, and to a table that counts its rows.

use crate::cues::Cues;

/// At least this share of the cues must be numbered in order.
const NUMBERED_SHARE: f64 = 0.75;

struct TrailingNumber {
    value: u32,
    /// Bytes of its line before it.
    kept: usize,
    /// Its line has no other word.
    is_alone: bool,
}

pub fn drop_cue_numbers(cues: &mut Cues) {
    let mut followed = 0;
    let mut numbers = Vec::new();
    for (index, pair) in cues.list.windows(2).enumerate() {
        let Some(line) = cues.last_line(&pair[0]) else { continue };
        followed += 1;
        // A speaker's number stands before a time too, but after a name and before no range.
        if let Some(number) = trailing_number(line)
            && (number.is_alone || pair[1].end.is_some())
        {
            numbers.push((index, number));
        }
    }
    let values: Vec<u32> = numbers.iter().map(|(_, number)| number.value).collect();
    let steps = values.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) == Some(1)).count();
    if steps > 0 && (steps + 1) as f64 >= NUMBERED_SHARE * f64::from(followed) {
        for (index, number) in numbers {
            cues.shorten_last_line(index, number.kept);
        }
    }
}

fn trailing_number(line: &str) -> Option<TrailingNumber> {
    let bare = line.trim_end_matches(|symbol: char| symbol.is_ascii_punctuation() || symbol == ' ');
    let before = bare.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let value = bare[before.len()..].parse().ok()?;
    let word = before.rsplit(char::is_whitespace).next().unwrap_or("");
    if word.contains(|symbol: char| symbol.is_ascii_alphabetic()) {
        return None;
    }
    let kept = before.trim_end_matches(|symbol: char| " \t#[(\"".contains(symbol));
    Some(TrailingNumber {
        value,
        kept: kept.len(),
        is_alone: !kept.contains(char::is_alphanumeric),
    })
}
