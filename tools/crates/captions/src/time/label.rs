//! The words that YouTube's panel puts after a time, for those who have the page read aloud.

use super::usual::{FIRST_DIGITS, number};
use crate::place::Time;

/// What follows the spoken form of `time`, such as `1분 5초` or `1 minute, 5 seconds`.
pub fn skip(time: Time, text: &str) -> Option<&str> {
    let total = time.millis / 1000;
    let mut rest = text;
    if total >= 3600 {
        rest = after_count(rest, total / 3600, ["시간", "hours", "hour"])?;
    }
    if total % 3600 >= 60 {
        rest = after_count(rest, total / 60 % 60, ["분", "minutes", "minute"])?;
    }
    if !total.is_multiple_of(60) || total == 0 {
        rest = after_count(rest, total % 60, ["초", "seconds", "second"])?;
    }
    Some(rest)
}

fn after_count<'a>(text: &'a str, count: u32, names: [&str; 3]) -> Option<&'a str> {
    let (written, rest) = number(text.trim_start_matches([' ', '\t', ',']), FIRST_DIGITS)?;
    if written != count {
        return None;
    }
    names.iter().find_map(|name| rest.trim_start().strip_prefix(name))
}
