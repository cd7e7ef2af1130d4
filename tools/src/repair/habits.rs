//! Which cell the speaker tends to test next. This tells much of the tree's shape with no weights.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::path::Path;
use super::reading::{Action, Reading};
use crate::board::{CELLS, Cell};
use crate::sentences::{Heard, Sentence};

/// The share of tests that follow no habit.
const WHIM: f32 = 0.02;

type PerCell = [f32; CELLS];

#[derive(Default)]
pub struct Habits {
    /// How often each cell was tested straight after each other one.
    after_cell: [PerCell; CELLS],
    /// How often each cell was tested when just these cells were free.
    among_free: FxHashMap<u16, PerCell>,
    known_costs: RefCell<FxHashMap<(u16, Option<Cell>), PerCell>>,
}

impl Habits {
    /// Two tests in a row are always parent and child, so this needs no tree.
    pub fn from_text(heard: &[Heard]) -> Habits {
        let cell = |heard: &Heard| heard.best()?.cell();
        let mut habits = Habits::default();
        for (last, next) in heard.windows(2).filter_map(|pair| cell(&pair[0]).zip(cell(&pair[1]))) {
            habits.after_cell[last.index()][next.index()] += 1.0;
        }
        habits
    }

    pub fn from_reading(reading: &Reading, heard: &[Heard]) -> Habits {
        let mut habits = Habits::from_text(heard);
        for step in reading.steps.iter().filter(|step| !step.is_edit(heard)) {
            if let Action::Take(Sentence::Test { cell, .. }) = step.action {
                habits.among_free.entry(step.path.board.free()).or_default()[cell.index()] += 1.0;
            }
        }
        habits
    }

    /// The cost of testing each cell next; infinite for those already tested.
    pub fn costs(&self, path: Path) -> PerCell {
        let (free, last) = (path.board.free(), path.last_cell());
        *self.known_costs.borrow_mut().entry((free, last)).or_insert_with(|| {
            let even: PerCell = std::array::from_fn(|index| {
                f32::from(free >> index & 1) / free.count_ones() as f32
            });
            let mut chances = even;
            let counts =
                [last.map(|last| &self.after_cell[last.index()]), self.among_free.get(&free)];
            for counts in counts.into_iter().flatten() {
                chances = refine(chances, counts);
            }
            std::array::from_fn(|index| -((1.0 - WHIM) * chances[index] + WHIM * even[index]).ln())
        })
    }
}

/// Blends counts into rougher chances. One is taken off each count, so that a sentence is never
/// its own precedent, and the more cells were seen, the more the rougher chances keep.
fn refine(rough: PerCell, counts: &PerCell) -> PerCell {
    let possible = |index: usize| if rough[index] > 0.0 { counts[index] } else { 0.0 };
    let precedents: PerCell = std::array::from_fn(|index| (possible(index) - 1.0).max(0.0));
    let doubt = 1.0 + (0..CELLS).filter(|&index| possible(index) > 0.0).count() as f32;
    let total = precedents.iter().sum::<f32>() + doubt;
    std::array::from_fn(|index| (precedents[index] + doubt * rough[index]) / total)
}
