//! The same numbers on other cells. With any names for its cells a reading is as good a tree, so
//! only how their mentions sound can tell.

use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use rayon::prelude::*;

use super::guess::{Guess, mentions};
use crate::model::{Habits, channel, listener};
use crate::reading::{Names, Step, opening};
use crate::text::HeardText;

/// About so many cells are named only near the root of a rule.
pub const RARE_CELLS: usize = 6;
/// A renaming that gains fewer nats is not worth another pass over all the others.
const LEAST_GAIN: f32 = 0.1;
/// Tuning the habits for other names seldom gains so many nats that they come close after all.
const HOPELESS_NAMES: f32 = 20.0;
/// Two cells are confused if more than this share of their mentions are heard as the other. With
/// fewer, a reading can't bend the rest to suit the wrong order.
const LEAST_CONFUSION: f32 = 0.05;

pub fn rarest_first(steps: &[Step]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.sort_by_cached_key(|&cell| steps.iter().filter(|step| step.cell() == Some(cell)).count());
    cells
}

/// Two cells exchanged, or three of the rare ones rotated.
pub fn renamings(steps: &[Step]) -> Vec<Names> {
    let cells = rarest_first(steps);
    let mut renamings = Vec::new();
    for (rank, &cell) in cells.iter().enumerate() {
        for (rarer_rank, &rarer) in cells[..rank].iter().enumerate() {
            renamings.push(Names::cycle(&[cell, rarer]));
            if rank < RARE_CELLS {
                for &rarest in &cells[..rarer_rank] {
                    renamings.push(Names::cycle(&[cell, rarer, rarest]));
                    renamings.push(Names::cycle(&[cell, rarest, rarer]));
                }
            }
        }
    }
    renamings
}

/// The names that explain the mentions best, however far they are from the present ones.
/// `pull` is taken off the cost for each test of the opening that is then one of the first rule.
pub fn likeliest(text: &HeardText, steps: &[Step], habits: &Habits, pull: f32) -> Names {
    let cost = |names: &Names| {
        let published = opening(steps).filter(|&said| published::is_of_first_rule(names.of(said)));
        mentions(text, steps, names, habits) - pull * published.count() as f32
    };
    let renamings = renamings(steps);
    let mut names = Names::unchanged();
    let mut least = cost(&names);
    let mut unchanged = 0;
    for renaming in renamings.iter().cycle() {
        let other = Names(renaming.0.map(|cell| names.0[cell.index()]));
        let other_cost = cost(&other);
        if other_cost < least - LEAST_GAIN {
            names = other;
            least = other_cost;
            unchanged = 0;
        } else {
            unchanged += 1;
        }
        if unchanged == renamings.len() {
            break;
        }
    }
    names
}

/// Exchanges of two neighbours in `sorted` that are often heard as each other, the worst first.
pub fn confused(text: &HeardText, steps: &[Step], sorted: &[Cell]) -> Vec<Names> {
    let mut heard_as = [[0.0f32; CELLS]; CELLS];
    for step in steps {
        let heard = text.heard[step.at].best().and_then(Sentence::cell);
        // A test that is put in where the clock has no gap may be the heard one, under its true name.
        let is_unheard = step.is_loss() && text.clock.boundaries[step.at].gap > 0;
        if !is_unheard && let (Some(said), Some(heard)) = (step.cell(), heard) {
            heard_as[said.index()][heard.index()] += 1.0;
        }
    }
    let share = |&[a, b]: &[Cell; 2]| {
        let [a, b] = [a.index(), b.index()];
        let crossed = heard_as[a][b] + heard_as[b][a];
        // One crossing may be any fault.
        (crossed - 1.0) / (crossed + heard_as[a][a] + heard_as[b][b] + 1.0)
    };
    let mut pairs: Vec<[Cell; 2]> = sorted.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    pairs.retain(|pair| share(pair) > LEAST_CONFUSION);
    pairs.sort_by(|a, b| share(b).total_cmp(&share(a)));
    pairs.iter().map(|pair| Names::cycle(pair)).collect()
}

/// The renamings of a guess that are not hopeless.
pub fn near(text: &HeardText, guess: &Guess) -> Vec<Names> {
    let by_text = |names: &Names| channel::cost(text, &guess.steps, names, &guess.habits);
    let by_answers = |names: &Names| listener::cost(text.heard, &guess.steps, names);
    let own_by_answers = by_answers(&Names::unchanged());
    let ceiling = by_text(&Names::unchanged()) + HOPELESS_NAMES;
    // A listener may slip in the same way every time, so answers rule nothing out here.
    let cost = |names: &Names| by_text(names) + (by_answers(names) - own_by_answers).min(0.0);
    renamings(&guess.steps).into_par_iter().filter(|names| cost(names) < ceiling).collect()
}
