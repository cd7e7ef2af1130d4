//! Other ways in which the transcript may have begun.
//!
//! The first tests bear on every node, and little else names their cells. If one is misheard or
//! lost, the fit bends the weights to suit the mistake and later readings confirm it. So each
//! likely mistake there gets a fresh start of its own.

use super::reading::{Action, Reading, Step};
use crate::board::{CELLS, Cell, Mark};
use crate::sentences::{Heard, Opener, Sentence};

/// How many of the first tests are doubted.
const LEVELS: usize = 3;
/// How many of the least-named cells are tried in their place.
const RARE_CELLS: usize = 2;

/// The first tests of `reading`, changed in one way each.
pub fn variants(reading: &Reading, heard: &[Heard]) -> Vec<Vec<Step>> {
    let mut named = [0; CELLS];
    for cell in heard.iter().filter_map(|heard| heard.best()?.cell()) {
        named[cell.index()] += 1;
    }
    let opens = |cell, mark| Sentence::Test { opener: Opener::If, cell, mark, winner: None };
    let descent = reading
        .steps
        .iter()
        .take_while(|step| step.path.board.marks() < LEVELS as u32 && step.path.opens_chain());
    let tested: u16 = descent.clone().last().map_or(0, |step| !step.next().0.board.free());
    let mut rare: Vec<Cell> = Cell::all().filter(|cell| tested & cell.bit() == 0).collect();
    rare.sort_by_key(|cell| named[cell.index()]);
    rare.truncate(RARE_CELLS);

    let mut variants = Vec::new();
    for (index, step) in descent.enumerate().filter(|(_, step)| step.action != Action::Drop) {
        let mut actions: Vec<Action> = rare
            .iter()
            .flat_map(|&cell| Mark::BOTH.map(|mark| Action::Invent(opens(cell, mark))))
            .collect();
        if let Action::Take(Sentence::Test { cell, mark, winner: None, .. }) = step.action {
            actions.push(Action::Take(opens(cell, mark.other())));
            actions.extend(rare.iter().map(|&cell| Action::Take(opens(cell, mark))));
        }
        let variant = |action| [&reading.steps[..index], &[Step { action, ..*step }]].concat();
        variants.extend(actions.into_iter().map(variant));
    }
    variants
}
