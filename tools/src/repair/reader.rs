//! Reading and fitting in turn, each making the other better.

use std::ops::Range;

use super::belief::Belief;
use super::budget::{Budget, OutOfWork};
use super::ear::Ear;
use super::habits::Habits;
use super::path::Path;
use super::reading::{Reading, Step};
use super::search::{Effort, Search};
use super::{fit, plausible};
use crate::sentences::Heard;
use crate::weights::Scale;

/// For each round, the share of nodes that may defy the weights, and the spread of the next fit.
const SCHEDULE: [(f64, f64); ROUNDS] =
    [(0.1, 0.5), (0.03, 1.0), (0.01, 2.0), (3e-3, 4.0), (1e-3, 8.0), (1e-4, 16.0)];
pub const ROUNDS: usize = 6;

const FIRST_FAULT_RATE: f32 = 0.1;
/// A reading that has gone astray must not make faults cheap for the next.
const MAX_FAULT_RATE: f32 = 0.25;
const FIRST_REDUNDANCY: f64 = 0.05;
/// Never 0: the tree need not be minimal.
const LEAST_REDUNDANCY: f64 = 0.005;
/// The work of a fit, in the budget's units.
const WORK_PER_STEP: usize = 30;

/// What has been learnt about one transcript.
pub struct Reader<'a> {
    pub ear: Ear<'a>,
    pub reading: Reading,
    pub scale: Scale,
    /// Steps that every rough reading is made to start with.
    opening: Vec<Step>,
    habits: Habits,
    redundancy: f64,
    budget: &'a Budget<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(heard: &'a [Heard], opening: Vec<Step>, budget: &'a Budget<'a>) -> Reader<'a> {
        Reader {
            ear: Ear::new(heard, FIRST_FAULT_RATE),
            reading: Reading::default(),
            scale: fit::from_text(heard),
            opening,
            habits: Habits::from_text(heard),
            redundancy: FIRST_REDUNDANCY,
            budget,
        }
    }

    /// Makes the weights less rough.
    pub fn learn(&mut self, rounds: Range<usize>, effort: Effort) -> Result<(), OutOfWork> {
        for &(outliers, spread) in &SCHEDULE[rounds] {
            self.read(&Belief::new(self.scale.clone(), self.redundancy, Some(outliers)), effort)?;
            self.budget.spend(WORK_PER_STEP * self.reading.steps.len())?;
            self.scale = fit::refit(self.scale.clone(), &self.reading, self.ear.heard, spread);
        }
        Ok(())
    }

    /// Reads so that every leaf is certain under the present weights.
    pub fn read_exactly(&mut self, effort: Effort) -> Result<Belief, OutOfWork> {
        self.opening.clear();
        let belief = Belief::new(self.scale.clone(), self.redundancy, None);
        self.read(&belief, effort)?;
        Ok(belief)
    }

    pub fn search<'b>(&'b self, belief: &'b Belief) -> Search<'b> {
        Search { ear: &self.ear, habits: &self.habits, belief, budget: self.budget }
    }

    fn read(&mut self, belief: &Belief, effort: Effort) -> Result<(), OutOfWork> {
        let heard = self.ear.heard;
        let (path, at) = self.opening.last().map_or((Path::default(), 0), Step::next);
        self.reading = self.search(belief).read(path, at..heard.len(), effort)?;
        self.reading.steps.splice(0..0, self.opening.iter().copied());

        self.habits = Habits::from_reading(&self.reading, heard);
        self.ear.expect(
            plausible::rate(&plausible::faults(&self.reading, &self.ear)).min(MAX_FAULT_RATE),
        );
        let nodes = self.reading.steps.iter().flat_map(Step::nodes);
        let certain: Vec<_> =
            nodes.filter(|&(board, _)| belief.scale.certain_winner(board).is_some()).collect();
        let tests = certain.iter().filter(|(_, winner)| winner.is_none()).count();
        self.redundancy = (tests as f64 / (1 + certain.len()) as f64).max(LEAST_REDUNDANCY);
        Ok(())
    }
}
