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

/// Tells the unit of a file's bare numbers from all of them together.
#[derive(Default)]
pub struct Units {
    span: Option<(f64, f64)>,
    count: u32,
    /// Some number has a point that can't be a spreadsheet's, as that of `61.200` may be.
    has_fractions: bool,
}

impl Units {
    pub fn note(&mut self, text: &str) {
        let Some(digits) = digits(text) else { return };
        let mut groups = text.split(['.', ',']).map(str::len);
        self.has_fractions |=
            text.contains(['.', ',']) && (groups.next() > Some(3) || groups.any(|it| it != 3));
        let (least, most) = self.span.unwrap_or((digits, digits));
        (self.span, self.count) = (Some((least.min(digits), most.max(digits))), self.count + 1);
    }

    /// `text` may also be a clock's time, or have its own unit.
    pub fn time(&self, text: &str) -> Option<Time> {
        let (Some(digits), Some((least, most))) = (digits(text), self.span) else {
            return precise(text).filter(|(_, rest)| rest.is_empty()).map(|(time, _)| time);
        };
        // Cues are never a hundred seconds apart on the whole, nor under a tenth of one.
        let step =
            if self.count > 1 { (most - least) / f64::from(self.count - 1) } else { most / 100.0 };
        from_seconds(match step {
            _ if self.has_fractions => text.replace(',', ".").parse().ok()?,
            1e6.. => digits / 1e7,
            100.0.. => digits / 1000.0,
            _ => digits,
        })
    }
}

/// A bare number, as if it had no points or commas.
fn digits(text: &str) -> Option<f64> {
    let is_bare =
        text.len() <= 40 && text.bytes().all(|it| it.is_ascii_digit() || b".,".contains(&it));
    is_bare.then(|| text.replace(['.', ','], "").parse().ok())?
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
