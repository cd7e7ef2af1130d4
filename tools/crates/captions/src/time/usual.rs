//! Clock times as the caption formats write them. Each function gives a leading time and the rest.

use crate::letters::split_digits;
use crate::place::Time;

/// A timecode doesn't give its frame rate. At any usual one, this is off by under half a second.
const FRAME_RATE: u32 = 30;
/// Digits of a clock's first number, which may count more than an hour in minutes.
pub const FIRST_DIGITS: usize = 3;
/// Digits of a bare count of seconds. With more, the milliseconds could overflow.
const SECONDS_DIGITS: usize = 6;

/// The number that `text` starts with, if it has at most `most` digits.
pub fn number(text: &str, most: usize) -> Option<(u32, &str)> {
    let digits = text.bytes().take(most + 1).take_while(u8::is_ascii_digit).count();
    if digits > most {
        return None;
    }
    Some((text[..digits].parse().ok()?, &text[digits..]))
}

/// `:00` to `:59`.
fn sixtieths(text: &str) -> Option<(u32, &str)> {
    let &[b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9', ..] = text.as_bytes() else {
        return None;
    };
    Some((u32::from(tens - b'0') * 10 + u32::from(ones - b'0'), &text[3..]))
}

/// A leading `1:05` or `1:00:07`, and the rest, which may start with a digit.
pub fn clock(text: &str) -> Option<(Time, &str)> {
    let (first, rest) = number(text, FIRST_DIGITS)?;
    let (second, rest) = sixtieths(rest)?;
    let (seconds, rest) = match sixtieths(rest) {
        Some((third, rest)) => ((first * 60 + second) * 60 + third, rest),
        None => (first * 60 + second, rest),
    };
    Some((Time { millis: seconds * 1000 }, rest))
}

/// `00:01:05:12`, whose last number counts frames.
pub fn timecode(text: &str) -> Option<(Time, &str)> {
    fn next_number(text: &str) -> Option<(u32, &str)> {
        number(text.strip_prefix([':', ';'])?, 2)
    }
    let (hours, rest) = number(text, 2)?;
    let (minutes, rest) = next_number(rest)?;
    let (seconds, rest) = next_number(rest)?;
    let (frames, rest) = next_number(rest)?;
    if text.len() - rest.len() < "0:00:00:00".len() {
        return None;
    }
    let seconds = (hours * 60 + minutes) * 60 + seconds;
    Some((Time { millis: seconds * 1000 + (frames * 1000 / FRAME_RATE).min(999) }, rest))
}

/// The milliseconds in the digits after a decimal point.
pub fn fraction_millis(digits: &str) -> u32 {
    digits.bytes().zip([100, 10, 1]).map(|(digit, worth)| u32::from(digit - b'0') * worth).sum()
}

/// `00:01:05,250`, `1:05.25`, `1:05`, `65.25s` or a timecode.
pub fn precise(text: &str) -> Option<(Time, &str)> {
    if let Some(found) = timecode(text) {
        return Some(found);
    }
    let (mut time, mut rest) = clock(text).or_else(|| {
        let (seconds, rest) = number(text, SECONDS_DIGITS)?;
        Some((Time { millis: seconds * 1000 }, rest))
    })?;
    if let Some((digits, after)) = rest.strip_prefix(['.', ',']).map(split_digits)
        && !digits.is_empty()
    {
        time.millis += fraction_millis(digits);
        rest = after;
    }
    Some((time, rest.strip_prefix('s').unwrap_or(rest)))
}

/// The start and the end in `A --> B` or `A,B`.
pub fn range(text: &str) -> Option<(Time, Time, &str)> {
    let (start, rest) = precise(text)?;
    let rest = match rest.strip_prefix(',') {
        Some(rest) if clock(text).is_some() && clock(rest).is_some() => rest,
        Some(_) => return None,
        None => rest.trim_start().trim_start_matches(['-', '–', '—']).strip_prefix('>')?,
    };
    let (end, rest) = precise(rest.trim_start())?;
    Some((start, end, rest))
}
