//! A bound on work instead of on time, so that every machine gives the same answer.

use std::cell::Cell;

/// A unit is the work of carrying one guess one step, up to half a microsecond.
const UNITS: usize = 36_000_000;
const REPORT_EVERY: usize = UNITS / 200;

#[derive(Debug)]
pub struct OutOfWork;

pub struct Budget<'a> {
    spent: Cell<usize>,
    progress: &'a dyn Fn(f64),
}

impl<'a> Budget<'a> {
    pub fn new(progress: &'a dyn Fn(f64)) -> Budget<'a> {
        Budget { spent: Cell::new(0), progress }
    }

    pub fn spend(&self, units: usize) -> Result<(), OutOfWork> {
        let before = self.spent.get();
        let after = before + units;
        self.spent.set(after);
        if after > UNITS {
            return Err(OutOfWork);
        }
        if before / REPORT_EVERY != after / REPORT_EVERY {
            (self.progress)(after as f64 / UNITS as f64);
        }
        Ok(())
    }
}
