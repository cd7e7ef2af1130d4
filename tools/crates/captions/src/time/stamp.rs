//! What stands in the place of a time, whether or not it can be read.

use crate::place::Time;

#[derive(Clone, Copy, Default)]
pub struct Stamp<'a> {
    /// Empty if the time is missing.
    pub written: &'a str,
    pub time: Option<Time>,
}

impl<'a> Stamp<'a> {
    pub fn new(written: &'a str, seconds: Option<f64>) -> Stamp<'a> {
        Stamp { written, time: seconds.and_then(Time::from_seconds) }
    }
}

/// A line, cut at a time or a range of times.
pub struct Timing<'a> {
    pub before: &'a str,
    pub start: Stamp<'a>,
    pub end: Stamp<'a>,
    pub after: &'a str,
}
