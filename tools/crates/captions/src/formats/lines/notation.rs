//! How a text writes its times. One line can't tell, so the opening lines decide together.

use super::search;
use crate::letters::{has_digit, is_hangul, looks_like_shorthand};
use crate::place::Time;
use crate::time::{label, loose, usual};

/// Bytes that are looked at. They hold some minutes of speech, even after a recogniser's log.
const SAMPLE: usize = 8 << 10;
/// A text is loose if one time in this many is. Unpadded seconds show in one time in six.
const LOOSE_ONE_IN: usize = 10;
/// A clock rises more than this many times for each time that it falls, as it may after a title.
const RISES_A_FALL: usize = 2;
/// One odd stamp alone could be a date or a length in a title.
const FEWEST_STAMPS: usize = 2;
/// Unknown stamps must lead this share of the lines of speech, and rise as often.
const STAMPED_SHARE: f64 = 0.75;
/// Past zero, a stamp has at least this many digits, which sets it apart from a speaker's number.
const FEWEST_STAMP_DIGITS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// The opening has no times. Any that come later are taken to be usual.
    Untimed,
    /// Padded clock times, such as `1:05`.
    Usual,
    /// Times in any padding, with any separators or units.
    Loose,
    /// Something leads each line and rises, but it can't be read as a time in the video.
    Unknown,
}

impl Notation {
    pub fn of(text: &str) -> Notation {
        let end = (0..=text.len().min(SAMPLE)).rfind(|&end| text.is_char_boundary(end));
        let sample = &text[..end.unwrap_or(0)];
        let times = times_in(sample);
        if is_loose(&times) {
            Notation::Loose
        } else if has_unknown_stamps(sample) {
            Notation::Unknown
        } else if times.len() > 1 {
            Notation::Usual
        } else {
            Notation::Untimed
        }
    }
}

struct SampledTime {
    time: Time,
    /// Only the loose notation reads it.
    is_odd: bool,
}

fn is_loose(times: &[SampledTime]) -> bool {
    let steps = || times.windows(2);
    let falls = steps().filter(|pair| pair[1].time < pair[0].time).count();
    // Odd numbers that don't carry the clock forward are something else, such as a list in a title.
    let odd_rises = steps().filter(|pair| pair[0].time < pair[1].time && pair[1].is_odd).count();
    let rises = steps().filter(|pair| pair[0].time < pair[1].time).count();
    let odd = times.iter().filter(|time| time.is_odd).count();
    odd >= FEWEST_STAMPS
        && rises > RISES_A_FALL * falls
        && odd_rises > 0
        && odd_rises * LOOSE_ONE_IN >= steps().len()
}

fn times_in(sample: &str) -> Vec<SampledTime> {
    let is_odd = |written: &str| {
        let is_usual =
            matches!(usual::precise(written), Some((_, ""))) && written.contains([':', ';']);
        !written.is_empty() && !is_usual && !loose::is_one_count(written)
    };
    let mut times: Vec<SampledTime> = Vec::new();
    for mut rest in sample.lines() {
        loop {
            if let Some(last) = times.last()
                && !last.is_odd
            {
                rest = label::skip(last.time, rest).unwrap_or(rest);
            }
            let Some(timing) = search::loose_time(rest) else { break };
            if let Some(time) = timing.start.time {
                let is_odd = is_odd(timing.start.written) || is_odd(timing.end.written);
                times.push(SampledTime { time, is_odd });
            }
            rest = timing.after;
        }
    }
    times
}

/// What leads `line` in the place of a time, such as a date and an hour, and the rest.
pub fn split_unknown_stamp(line: &str) -> Option<(&str, &str)> {
    let is_part = |word: &&str| {
        let could_be_cell = matches!(word.as_bytes(), [b'1'..=b'4'] | [b'1'..=b'4', b'1'..=b'4']);
        let is_name = word.ends_with(':');
        word.is_ascii()
            && !could_be_cell
            && !looks_like_shorthand(word)
            && (has_digit(word) || is_name || !word.contains(char::is_alphabetic))
    };
    let words = || line.split_whitespace().take_while(is_part);
    let first = words().find(|word| has_digit(word))?;
    let digits = first.bytes().filter(u8::is_ascii_digit).count();
    let from_digits = first.trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
    let is_usual = usual::clock(from_digits).or(usual::timecode(from_digits)).is_some();
    if digits < FEWEST_STAMP_DIGITS && first != "0" || is_usual {
        return None;
    }
    let last = words().last()?;
    Some(line.split_at(last.as_ptr().addr() - line.as_ptr().addr() + last.len()))
}

fn has_unknown_stamps(sample: &str) -> bool {
    // Shorthand has too many digits for this to be safe.
    if sample.is_ascii() {
        return false;
    }
    let numbers = |stamp: &str| -> Vec<u64> {
        let runs = stamp.split(|symbol: char| !symbol.is_ascii_digit());
        runs.filter_map(|digits| digits.parse().ok()).collect()
    };
    let stamps: Vec<Vec<u64>> =
        sample.lines().filter_map(split_unknown_stamp).map(|(stamp, _)| numbers(stamp)).collect();
    if stamps.len() < FEWEST_STAMPS {
        return false;
    }
    let spoken = sample.lines().filter(|line| line.contains(is_hangul)).count();
    let steps = || stamps.windows(2);
    let rises = steps().filter(|pair| pair[0] < pair[1]).count();
    // What counts up by one numbers the lines, and is no clock.
    let counts = steps().filter(|pair| {
        pair[0].first().map(|first| first.saturating_add(1)) == pair[1].first().copied()
    });
    let is_most = |part: usize, all: usize| part as f64 >= STAMPED_SHARE * all as f64;
    is_most(spoken, stamps.len())
        && is_most(stamps.len(), spoken)
        && is_most(rises, steps().len())
        && !is_most(counts.count(), steps().len())
}
