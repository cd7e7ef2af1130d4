//! Where something stood in the user's file, and when it was said.

use std::fmt;
use std::ops::Range;

/// A place in the user's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: u32,
    pub time: Option<Time>,
    /// Which sentence of the whole text, counted from 1. It is given if the line holds many.
    pub sentence: Option<u32>,
}

impl Place {
    pub fn new(line: u32, time: Option<Time>) -> Place {
        Place { line, time, sentence: None }
    }
}

/// A short quotation from the file, which is safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub place: Place,
    pub text: String,
    /// The bytes of `text` that it is quoted for.
    pub focus: Range<usize>,
}

/// A moment in the video.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub millis: u32,
}

impl Time {
    /// None if `seconds` is negative, too large or no number.
    pub(crate) fn from_seconds(seconds: f64) -> Option<Time> {
        let millis = (seconds * 1000.0).round();
        if !(0.0..=f64::from(u32::MAX)).contains(&millis) {
            return None;
        }
        Some(Time { millis: millis as u32 })
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.millis) / 1000.0
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.millis / 1000;
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
