//! The same numbers on other cells. With any names for its cells a reading is as good a tree, so
//! only how their mentions sound can tell.

use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

use super::HOPELESS;
use super::guess::{Guess, mentions};
use crate::model::{Habits, channel, listener};
use crate::reading::{Change, Names, Step};
use crate::text::Text;

/// About so many cells are named only near the root of a rule.
pub const RARE_CELLS: usize = 6;

pub fn rarest_first(steps: &[Step]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.sort_by_cached_key(|&cell| steps.iter().filter(|step| step.cell() == Some(cell)).count());
    cells
}

/// Two cells exchanged, or three of the rare ones rotated.
pub fn renamings(steps: &[Step]) -> Vec<Names> {
    let cells = rarest_first(steps);
    let mut renamings = Vec::new();
    for (a, b) in (0..CELLS).flat_map(|a| (0..a).map(move |b| (a, b))) {
        renamings.push(Names::cycle(&[cells[a], cells[b]]));
        for c in (0..b).filter(|_| a < RARE_CELLS) {
            renamings
                .extend([[a, b, c], [a, c, b]].map(|it| Names::cycle(&it.map(|it| cells[it]))));
        }
    }
    renamings
}

/// The names that explain the mentions best, however far they are from the present ones.
/// `pull` is taken off the cost for each test of the opening that is then one of the first rule.
pub fn likeliest(text: &Text, steps: &[Step], habits: &Habits, pull: f32) -> Names {
    let cost = |names: &Names| {
        let opening = steps.iter().filter_map(Step::said).take(4).map(|it| names.of(it));
        mentions(text, steps, names, habits)
            - pull * opening.filter(|&it| published::is_of_first_rule(it)).count() as f32
    };
    let renamings = renamings(steps);
    let mut names = Names::cycle(&[]);
    let (mut least, mut unchanged) = (cost(&names), 0);
    for renaming in renamings.iter().cycle() {
        let other = Names(renaming.0.map(|cell| names.0[cell.index()]));
        let cost = cost(&other);
        (names, least, unchanged) =
            if cost < least - 0.1 { (other, cost, 0) } else { (names, least, unchanged + 1) };
        if unchanged == renamings.len() {
            break;
        }
    }
    names
}

/// Exchanges of two neighbours in `sorted` that are often heard as each other, the worst first.
pub fn confused(text: &Text, steps: &[Step], sorted: &[Cell]) -> Vec<Names> {
    let mut heard_as = [[0.0f32; CELLS]; CELLS];
    for step in steps {
        let heard = text.heard[step.at].best().and_then(Sentence::cell);
        // A test that is put in where the clock has no gap may be the heard one, under its true name.
        let is_unheard = step.is_loss() && text.clock.boundaries[step.at].gap > 0;
        if let Some((said, heard)) = step.cell().zip(heard).filter(|_| !is_unheard) {
            heard_as[said.index()][heard.index()] += 1.0;
        }
    }
    let share = |&[a, b]: &[Cell; 2]| {
        let [a, b] = [a.index(), b.index()];
        let crossed = heard_as[a][b] + heard_as[b][a];
        (crossed - 1.0) / (crossed + heard_as[a][a] + heard_as[b][b] + 1.0)
    };
    let mut pairs: Vec<[Cell; 2]> = sorted.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    pairs.retain(|pair| share(pair) > 0.05);
    pairs.sort_by(|a, b| share(b).total_cmp(&share(a)));
    pairs.iter().map(|pair| Names::cycle(pair)).collect()
}

impl Guess {
    pub fn renamed(&self, text: &Text, names: Names) -> Guess {
        let steps = Change::Rename(names).apply(&self.steps).collect();
        Guess::new(text, Weights(names.carry(self.weights.0)), steps, self.habits)
    }

    /// The renamings that are not hopeless.
    pub fn other_names(&self, text: &Text) -> impl Iterator<Item = Names> {
        let by_text = |names: &Names| channel::cost(text, &self.steps, names, &self.habits);
        let by_answers = |names: &Names| listener::cost(text.heard, &self.steps, names);
        let own_by_answers = by_answers(&Names::cycle(&[]));
        let ceiling = by_text(&Names::cycle(&[])) + HOPELESS / 2.0;
        // A listener may slip in the same way every time, so answers rule nothing out here.
        let cost =
            move |names: &Names| by_text(names) + (by_answers(names) - own_by_answers).min(0.0);
        renamings(&self.steps).into_iter().filter(move |names| cost(names) < ceiling)
    }
}
