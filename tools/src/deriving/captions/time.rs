//! Times as caption files write them.

use crate::problem::Time;

/// The number that `text` starts with, if it has at most `most` digits, and the rest.
pub fn number(text: &str, most: usize) -> Option<(u32, &str)> {
    let digits = text.bytes().take(most + 1).take_while(u8::is_ascii_digit).count();
    let value = text[..digits].parse().ok().filter(|_| digits <= most)?;
    Some((value, &text[digits..]))
}

/// A leading `1:05` or `1:00:07`, and the rest, which may start with a digit.
pub fn clock(text: &str) -> Option<(Time, &str)> {
    fn sixtieths(text: &str) -> Option<(u32, &str)> {
        let &[b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9', ..] = text.as_bytes() else {
            return None;
        };
        Some((u32::from(tens - b'0') * 10 + u32::from(ones - b'0'), &text[3..]))
    }
    let (first, rest) = number(text, 3)?;
    let (second, rest) = sixtieths(rest)?;
    let (seconds, rest) = match sixtieths(rest) {
        Some((third, rest)) => ((first * 60 + second) * 60 + third, rest),
        None => (first * 60 + second, rest),
    };
    Some((Time { millis: seconds * 1000 }, rest))
}

/// A leading `00:01:05,250`, `1:05.25`, `1:05` or `65.25s`, and the rest.
pub fn precise(text: &str) -> Option<(Time, &str)> {
    let seconds = || number(text, 6).map(|(whole, rest)| (Time { millis: whole * 1000 }, rest));
    let (time, rest) = clock(text).or_else(seconds)?;
    let fraction = rest.strip_prefix(['.', ',']).unwrap_or("");
    let digits = fraction.bytes().take_while(u8::is_ascii_digit).count();
    let millis = fraction[..digits].bytes().zip([100, 10, 1]);
    let millis: u32 = millis.map(|(digit, worth)| u32::from(digit - b'0') * worth).sum();
    let rest = if digits > 0 { &fraction[digits..] } else { rest };
    Some((Time { millis: time.millis + millis }, rest.strip_prefix('s').unwrap_or(rest)))
}

/// The start and end in a leading `A --> B` or `A,B`, and the rest.
pub fn range(text: &str) -> Option<(Time, Time, &str)> {
    let (start, rest) = precise(text)?;
    let rest = match rest.strip_prefix(',') {
        Some(rest) => clock(text).and(clock(rest)).map(|_| rest)?,
        None => rest.trim_start().trim_start_matches(['-', '–', '—']).strip_prefix('>')?,
    };
    let (end, rest) = precise(rest.trim_start())?;
    Some((start, end, rest))
}

pub fn from_millis(text: &str) -> Option<Time> {
    number(text, 9).map(|(millis, _)| Time { millis })
}

/// What follows the spoken form of `time`, such as `1분 5초` or `1 minute, 5 seconds`.
pub fn after_label(time: Time, text: &str) -> Option<&str> {
    let seconds = time.millis / 1000;
    let units = [
        (seconds / 3600, ["시간", "hours", "hour"]),
        (seconds / 60 % 60, ["분", "minutes", "minute"]),
        (seconds % 60, ["초", "seconds", "second"]),
    ];
    let mut spoken =
        units.iter().filter(|(count, names)| *count > 0 || seconds == 0 && names[0] == "초");
    spoken.try_fold(text, |text, (count, names)| {
        let (said, rest) = number(text.trim_start_matches([' ', '\t', ',']), 3)?;
        names
            .iter()
            .find_map(|name| rest.trim_start().strip_prefix(name))
            .filter(|_| said == *count)
    })
}
