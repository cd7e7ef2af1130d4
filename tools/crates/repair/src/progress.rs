//! Telling the caller how far the search has come.

use std::sync::{Mutex, PoisonError};

/// Is told a share from 0 to 1, which only rises.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// The share is a half after so many readings, which is about what an hour with few faults takes.
const READINGS_TO_HALF: f64 = 12.0;
/// Finding the cost of a guess takes about this share of the time of a reading.
const PRICING: f64 = 0.2;

/// The two things that a search spends its time on.
#[derive(Clone, Copy)]
pub enum Work {
    Reading,
    Pricing,
}

/// No one knows how much work a text will need. So the share moves with each piece of work, and
/// ever more slowly, without reaching 1.
pub struct Progress<'a> {
    report: OnProgress<'a>,
    readings: Mutex<f64>,
}

impl<'a> Progress<'a> {
    pub fn new(report: OnProgress<'a>) -> Progress<'a> {
        Progress { report, readings: Mutex::new(0.0) }
    }

    pub fn note(&self, work: Work) {
        // The lock is held while reporting, so that two threads can't report out of order.
        let mut readings = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
        *readings += match work {
            Work::Reading => 1.0,
            Work::Pricing => PRICING,
        };
        (self.report)(*readings / (*readings + READINGS_TO_HALF));
    }
}
