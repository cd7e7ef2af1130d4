//! LRC: each line starts with the times at which it is said, as `[01:05.25]`.

use super::{Cues, markup, time};
use crate::Time;

fn time_tag(line: &str) -> Option<(Time, &str)> {
    let inside = line.trim_start().strip_prefix('[')?;
    let (time, rest) = time::clock(inside).and(time::precise(inside))?;
    Some((time, rest.strip_prefix(']')?))
}

/// The name and value of a line such as `[ti:Title]`.
fn id_tag(line: &str) -> Option<(&str, &str)> {
    let tag = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(':')?;
    tag.0.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'#').then_some(tag)
}

pub fn found_in(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && id_tag(line).is_none());
    first.is_some_and(|line| {
        time_tag(line).is_some() && line.find(':') == Some(3) && line.find('.') == Some(6)
    })
}

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let (mut earlier_by, mut has_repeats) = (0i32, false);
    for (number, mut line) in (1..).zip(text.lines()) {
        if let Some((name, value)) = id_tag(line) {
            if name.eq_ignore_ascii_case("offset") {
                earlier_by = value.trim().parse().unwrap_or(0);
            }
            continue;
        }
        let mut times = Vec::new();
        while let Some((time, rest)) = time_tag(line) {
            times.push(time.millis.saturating_add_signed(earlier_by.saturating_neg()));
            line = rest;
        }
        has_repeats |= times.len() > 1;
        let plain = markup::plain(line);
        if times.is_empty() && !plain.trim().is_empty() {
            cues.show(number, &plain);
        }
        for millis in times {
            cues.at(Time { millis });
            cues.show(number, &plain);
        }
    }
    if has_repeats {
        cues.sort();
    }
    "LRC"
}
