//! Where something stood in the user's file, and when it was said.

use std::fmt;

/// A place in the user's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: u32,
    pub time: Option<Time>,
    /// Counted from 1 over the whole text. It is given where a line holds too many to be a place.
    pub sentence: Option<u32>,
}

impl Place {
    pub fn new(line: u32, time: Option<Time>) -> Place {
        Place { line, time, sentence: None }
    }
}

/// A moment in the video.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub millis: u32,
}

impl Time {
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
