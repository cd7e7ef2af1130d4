//! Second thoughts about tests that bear on a whole subtree.
//!
//! Whether a cell or mark high in the tree was heard rightly shows only over the sentences below
//! it, long after a beam has had to choose. So each test is tried again with all of those in view.

use super::decode::Decoder;
use super::reading::{Action, Reading, Step, choices};
use crate::board::{Cell, cells_in};
use crate::deriving::repair::thresholds::{HOPELESS, LARGE_PART, SMALLEST_SUBTREE};
use crate::deriving::sentences::{Heard, Sentence};

#[derive(Clone, Copy)]
enum Change {
    OtherMark,
    /// The test's cell and this one change places throughout the subtree.
    Exchange(Cell),
}

impl Decoder<'_> {
    /// Makes the best change, if any helps, at each test from the root down.
    pub fn reconsider(&self, reading: &mut Reading) {
        for start in 0..reading.steps.len() {
            let Some(tested) = reading.steps[start].said().and_then(Sentence::cell) else {
                continue;
            };
            let (end, steps) = (reading.subtree(start).end, &mut reading.steps);
            let board = steps[start].path.board;
            if end - start < SMALLEST_SUBTREE {
                continue;
            }
            // A large subtree is held against the order of tests elsewhere, or it would be its
            // own precedent.
            let elsewhere = (end - start > steps.len() / LARGE_PART)
                .then(|| self.order.relearnt(choices(steps[..start].iter().chain(&steps[end..]))));
            let decoder = Decoder { order: elsewhere.as_ref().unwrap_or(self.order), ..*self };
            let subtree = &mut steps[start..end];
            let costs: Vec<f32> = subtree.iter().map(|step| decoder.cost(step)).collect();
            let extra = |change: Change| {
                let mut extra = 0.0;
                for (step, cost) in changed(subtree, change).zip(&costs) {
                    extra += decoder.cost(&step) - cost;
                    if extra > HOPELESS {
                        break;
                    }
                }
                (extra, change)
            };
            let exchanges = cells_in(board.free() & !tested.bit()).map(Change::Exchange);
            let best =
                exchanges.chain([Change::OtherMark]).map(extra).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, change)) = best.filter(|&(extra, _)| extra < -0.01) {
                let better: Vec<Step> = changed(subtree, change).collect();
                subtree.copy_from_slice(&better);
            }
        }
    }
}

impl Decoder<'_> {
    /// What the speaker's model makes of two cells changing places below the test at `start`,
    /// which is of one of them. What was heard is left aside.
    pub fn cost_of_exchange(&self, reading: &Reading, start: usize, other: Cell) -> f32 {
        let subtree = &reading.steps[reading.subtree(start)];
        let unheard = |step: Step| {
            self.cost(&Step { action: step.said().map_or(step.action, Action::Invent), ..step })
        };
        changed(subtree, Change::Exchange(other))
            .zip(subtree)
            .map(|(theirs, &ours)| unheard(theirs) - unheard(ours))
            .sum()
    }
}

impl Reading {
    /// Gives the test at `start` the other mark.
    pub fn flip(&mut self, start: usize) {
        let subtree = self.subtree(start);
        let flipped: Vec<Step> = changed(&self.steps[subtree.clone()], Change::OtherMark).collect();
        self.steps[subtree].copy_from_slice(&flipped);
    }

    /// With every mark as it was heard, since wrong weights have their way by changing marks.
    pub fn unbent(&self, heard: &[Heard]) -> Reading {
        let mut reading = self.clone();
        for (index, step) in self.steps.iter().enumerate() {
            if let Action::Take(Sentence::Test { mark, .. }) = step.action
                && heard[step.at].mark() == Some(mark.other())
            {
                reading.flip(index);
            }
        }
        reading
    }
}

/// `steps` start with the test that is changed.
fn changed(steps: &[Step], change: Change) -> impl Iterator<Item = Step> {
    let (mut path, tested) = (steps[0].path, steps[0].said().and_then(Sentence::cell));
    steps.iter().enumerate().map(move |(index, &step)| {
        let mut step = Step { path, ..step };
        if let Action::Take(Sentence::Test { cell, mark, .. })
        | Action::Invent(Sentence::Test { cell, mark, .. }) = &mut step.action
        {
            match (change, tested) {
                (Change::OtherMark, _) if index == 0 => *mark = mark.other(),
                (Change::Exchange(other), Some(tested)) if *cell == other => *cell = tested,
                (Change::Exchange(other), Some(tested)) if *cell == tested => *cell = other,
                _ => {}
            }
        }
        path = step.next().0;
        step
    })
}
