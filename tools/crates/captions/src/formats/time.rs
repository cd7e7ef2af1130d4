//! Times as caption files write them.

use crate::Time;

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

/// A leading `00:01:05:12`, whose last number counts frames, and the rest.
pub fn timecode(text: &str) -> Option<(Time, &str)> {
    /// Files don't give it. At any usual rate, a time is then off by under half a second.
    const FRAME_RATE: u32 = 30;
    let (mut parts, mut rest) = ([0; 4], text);
    for (index, part) in parts.iter_mut().enumerate() {
        (*part, rest) = number(if index == 0 { rest } else { rest.strip_prefix([':', ';'])? }, 2)?;
    }
    let [hours, minutes, seconds, frames] = parts;
    let millis =
        ((hours * 60 + minutes) * 60 + seconds) * 1000 + (frames * 1000 / FRAME_RATE).min(999);
    (text.len() - rest.len() >= "0:00:00:00".len()).then_some((Time { millis }, rest))
}

/// A leading `00:01:05,250`, `1:05.25`, `1:05`, `65.25s` or timecode, and the rest.
pub fn precise(text: &str) -> Option<(Time, &str)> {
    if let Some(found) = timecode(text) {
        return Some(found);
    }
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

pub fn from_seconds(seconds: f64) -> Option<Time> {
    let millis = (seconds * 1000.0).round();
    (0.0..=f64::from(u32::MAX)).contains(&millis).then_some(Time { millis: millis as u32 })
}

/// The seconds in all of `0:01:05.5`, `65.5s`, `1500ms` or `PT1M5.5S`.
pub fn with_units(text: &str) -> Option<f64> {
    const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("h", 3600.0), ("m", 60.0), ("s", 1.0)];
    if let Some((time, "")) = clock(text).and(precise(text)) {
        return Some(time.seconds());
    }
    let (mut rest, mut seconds) = (text.strip_prefix("PT").unwrap_or(text), 0.0);
    loop {
        let (count, after) = rest.split_at(rest.find(|it| !matches!(it, '0'..='9' | '.'))?);
        let is_next =
            |unit: &str| after.get(..unit.len()).is_some_and(|it| it.eq_ignore_ascii_case(unit));
        let (unit, worth) = UNITS.into_iter().find(|(unit, _)| is_next(unit))?;
        (rest, seconds) = (&after[unit.len()..], seconds + count.parse::<f64>().ok()? * worth);
        if rest.is_empty() {
            return Some(seconds);
        }
    }
}

/// How many of a clock's units make a second, if so many `letters` take a `span` of them to say.
/// With no span to go by, a `sample` is taken to lie in the first three hours.
pub fn per_second(span: f64, letters: usize, sample: f64) -> f64 {
    /// Seconds, milliseconds, microseconds, ticks and nanoseconds.
    const UNITS: [f64; 5] = [1.0, 1e3, 1e6, 1e7, 1e9];
    const SECONDS_A_LETTER: f64 = 0.2;
    let misfit = |unit: &f64| (span / unit / letters as f64 / SECONDS_A_LETTER).ln().abs();
    let unit = match span > 0.0 {
        true => UNITS.into_iter().min_by(|one, other| misfit(one).total_cmp(&misfit(other))),
        false => UNITS.into_iter().find(|unit| sample / unit < 3.0 * 3600.0),
    };
    unit.unwrap_or(1.0)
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
