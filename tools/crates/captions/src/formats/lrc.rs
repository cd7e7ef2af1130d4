//! LRC: each line starts with the times at which it is said, as `[01:05.25]`.

use super::markup;
use crate::cues::Cues;
use crate::letters::has_digit;
use crate::place::Time;
use crate::time::{Stamp, loose};

pub fn found_in(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && id_tag(line).is_none());
    let Some((stamp, _)) = first.and_then(time_tag) else { return false };
    stamp.time.is_some() && matches!(stamp.written.as_bytes(), [_, _, b':', _, _, b'.', ..])
}

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let mut earlier_by = 0i32;
    let mut has_repeats = false;
    for (number, mut line) in (1..).zip(text.lines()) {
        if let Some((name, value)) = id_tag(line) {
            if name.eq_ignore_ascii_case("offset") {
                earlier_by = value.trim().parse().unwrap_or(0);
            }
            continue;
        }
        let mut stamps = Vec::new();
        while let Some((stamp, rest)) = time_tag(line) {
            stamps.push(stamp);
            line = rest;
        }
        has_repeats |= stamps.len() > 1;
        let plain = markup::plain(line);
        if stamps.is_empty() && !plain.trim().is_empty() {
            cues.show(number, &plain);
        }
        for stamp in stamps {
            match stamp.time {
                Some(Time { millis }) => {
                    let millis = millis.saturating_add_signed(earlier_by.saturating_neg());
                    cues.open_or_join(Time { millis });
                }
                None => cues.open_stamped(number, stamp, Stamp::default()),
            }
            cues.show(number, &plain);
        }
    }
    if has_repeats {
        cues.sort_from(0);
    }
    "LRC"
}

/// A leading tag that has digits and a colon, as a time has, and the rest of the line.
fn time_tag(line: &str) -> Option<(Stamp<'_>, &str)> {
    let (inside, rest) = line.trim_start().strip_prefix('[')?.split_once(']')?;
    let is_named = inside.starts_with(char::is_alphabetic);
    if is_named || !inside.is_ascii() || !inside.contains(':') || !has_digit(inside) {
        return None;
    }
    Some((Stamp::new(inside, loose::whole(inside.trim())), rest))
}

/// The name and value of a line such as `[ti:Title]`.
fn id_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(':')?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'#');
    if is_name { Some((name, value)) } else { None }
}
