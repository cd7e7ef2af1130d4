//! Times however they are padded or separated: `0:0:3,4`, `00.01.05`, `01:05:250`, `1m5s250ms`.
//!
//! A bare number is not read here, since only the whole file can tell its unit.

use super::usual::{self, FIRST_DIGITS, fraction_millis};
use crate::letters::split_digits;

/// The seconds in each unit, and its names. A name stands before any that it starts with.
const UNITS: [(f64, &[&str]); 4] = [
    (0.001, &["milliseconds", "msec", "ms"]),
    (1.0, &["seconds", "second", "secs", "sec", "s", "초"]),
    (60.0, &["minutes", "minute", "mins", "min", "m", "분", "'", "′"]),
    (3600.0, &["hours", "hour", "hrs", "hr", "h", "시간", "시"]),
];
/// What may part hours, minutes and seconds. A translator's website adds spaces to the colons.
const SEPARATORS: [&str; 11] = [" : ", ": ", " :", ":", ";", "_", ".", ",", "-", "/", " "];
const MILLIS_DIGITS: usize = 3;
/// Characters in a count, which a program may print with all the digits of a float.
const LONGEST_COUNT: usize = 32;

/// The seconds in a time that `text` starts with, and the rest.
pub fn leading(text: &str) -> Option<(f64, &str)> {
    if let Some((time, rest)) = usual::timecode(text) {
        return Some((time.seconds(), rest));
    }
    with_separators(text).or_else(|| with_units(text))
}

/// The seconds in a time that is all of `text`. It may be an ISO duration, such as `PT1M5.5S`.
pub fn whole(text: &str) -> Option<f64> {
    match leading(text.strip_prefix("PT").unwrap_or(text))? {
        (seconds, "") => Some(seconds),
        _ => None,
    }
}

/// Whether a time is one count and its unit, as talk or a log may have too: `3초`, `120 ms`.
pub fn is_one_count(written: &str) -> bool {
    matches!(count_of_unit(written), Some((_, _, "")))
}

/// A leading count, the seconds in the unit that follows it, and the rest.
fn count_of_unit(text: &str) -> Option<(f64, f64, &str)> {
    let length = text
        .bytes()
        .take(LONGEST_COUNT)
        .take_while(|byte| matches!(byte, b'0'..=b'9' | b'.'))
        .count();
    let (count, rest) = text.split_at(length);
    let count = count.parse().ok()?;
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    let after_name = |name: &&str| {
        let (written, after) = rest.split_at_checked(name.len())?;
        let goes_on = |next: char| next.is_ascii_alphabetic() && !matches!(next, 'X' | 'O');
        if written.eq_ignore_ascii_case(name) && !after.starts_with(goes_on) {
            Some(after)
        } else {
            None
        }
    };
    UNITS.iter().find_map(|(unit, names)| Some((count, *unit, names.iter().find_map(after_name)?)))
}

fn with_units(text: &str) -> Option<(f64, &str)> {
    let (count, mut unit, mut rest) = count_of_unit(text)?;
    let mut seconds = count * unit;
    while let Some((count, smaller, after)) =
        count_of_unit(rest.trim_start_matches([' ', ',', ':']))
        && smaller < unit
    {
        seconds += count * smaller;
        unit = smaller;
        rest = after;
    }
    // The last unit may go without saying, as in `1m05` or `5s250`.
    let (digits, after) = split_digits(rest);
    let unsaid_unit = match digits.len() {
        1 | 2 if unit > 1.0 => unit / 60.0,
        MILLIS_DIGITS if unit == 1.0 => 0.001,
        _ => return Some((seconds, rest)),
    };
    if !may_follow_time(after) {
        return Some((seconds, rest));
    }
    // A double prime is no unit by itself, since it also closes a quoted number.
    let after =
        ["\"", "''", "′′"].iter().find_map(|sign| after.strip_prefix(sign)).unwrap_or(after);
    Some((seconds + digits.parse::<f64>().ok()? * unsaid_unit, after))
}

fn with_separators(text: &str) -> Option<(f64, &str)> {
    let (first, mut rest) = usual::number(text, FIRST_DIGITS)?;
    let separator = SEPARATORS.into_iter().find(|separator| rest.starts_with(separator))?;
    // The other separators also stand between the numbers of a table, a range or shorthand.
    let needs_padding = matches!(separator, "," | "-" | "/" | " ");
    let fewest_numbers = if matches!(separator, ":" | "_" | " : ") { 2 } else { 3 };

    let is_count = |digits: &str, after: &str| match digits.len() {
        1 => !needs_padding,
        2 => true,
        // These are milliseconds, unless a writer that never carries over puts a fraction after them.
        MILLIS_DIGITS => {
            separator == ":"
                && fraction(after, separator)
                    .is_some_and(|(millis, _)| millis.len() == MILLIS_DIGITS)
        }
        _ => false,
    };
    let mut seconds = first;
    let mut numbers = 1;
    while numbers < 3
        && let Some((digits, after)) = digits_after(rest, separator)
        && is_count(digits, after)
    {
        seconds = seconds * 60 + digits.parse::<u32>().ok()?;
        numbers += 1;
        rest = after;
    }
    if numbers == 1 {
        return None;
    }
    let mut millis = 0;
    let fraction = fraction(rest, separator);
    if let Some((digits, after)) = fraction {
        millis = fraction_millis(digits);
        numbers += usize::from(rest.starts_with(separator) && !needs_padding);
        rest = after;
    }
    let rest = rest.strip_prefix('s').unwrap_or(rest);
    let is_in_list = separator == "," && digits_after(rest, ",").is_some() && fraction.is_none();
    if numbers < fewest_numbers || is_in_list || !may_follow_time(rest) {
        return None;
    }
    Some((f64::from(seconds) + f64::from(millis) / 1000.0, rest))
}

/// The digits of a second's fraction, and the rest.
fn fraction<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let mut points = [".", ",", ", ", separator].into_iter();
    let (point, (digits, after)) =
        points.find_map(|point| Some((point, digits_after(text, point)?)))?;
    let is_decimal = point == "." || point == "," && separator != "," || point == ":";
    // In `0:01,0:02` the digits start the next time.
    let starts_next = separator.contains(':') && digits_after(after, separator).is_some();
    let is_whole = may_follow_time(after.strip_prefix('s').unwrap_or(after));
    if (is_decimal || digits.len() == MILLIS_DIGITS) && is_whole && !starts_next {
        Some((digits, after))
    } else {
        None
    }
}

fn digits_after<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    match split_digits(text.strip_prefix(separator)?) {
        ("", _) => None,
        found => Some(found),
    }
}

/// False if the digits before `rest` belong to a word, such as `2열` or `12X`.
fn may_follow_time(rest: &str) -> bool {
    !rest.starts_with(|next: char| next.is_ascii_alphanumeric() || "행열시분초".contains(next))
}
