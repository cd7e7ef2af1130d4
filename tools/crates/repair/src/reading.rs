//! A reading is one account of what was said, given what was heard: a list of steps.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{Board, CELLS, Cell, Mark};
use kipagen_rule::published::FIRST_RULE;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

use crate::path::TreePath;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// The next heard sentence was said as this.
    Take(Sentence),
    /// The next heard sentence was never said.
    Drop,
    /// This was said, and lost.
    Invent(Sentence),
    /// A whole subtree was said, and lost.
    Skip,
    /// The reading had lost its place, and goes on from this one. So one mistake doesn't shift all
    /// that follows.
    Resume(TreePath),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub action: Action,
    /// Where the reading stood before.
    pub path: TreePath,
    /// How many heard sentences lie before.
    pub at: usize,
}

/// A node below the root, as a reading shows it.
#[derive(Clone, Copy)]
pub struct SpokenNode {
    pub board: Board,
    pub parent: Board,
    /// None for a test.
    pub winner: Option<Mark>,
}

impl Step {
    pub fn next(&self) -> (TreePath, usize) {
        match self.action {
            Action::Take(said) => (self.path.after(said), self.at + 1),
            Action::Drop => (self.path, self.at + 1),
            Action::Invent(said) => (self.path.after(said), self.at),
            Action::Skip => (self.path.close(), self.at),
            Action::Resume(path) => (path, self.at),
        }
    }

    /// What the heard sentence stands for, if this step takes one.
    pub fn taken(&self) -> Option<Sentence> {
        if let Action::Take(said) = self.action { Some(said) } else { None }
    }

    /// Whether heard or lost.
    pub fn said(&self) -> Option<Sentence> {
        if let Action::Invent(said) = self.action { Some(said) } else { self.taken() }
    }

    pub fn cell(&self) -> Option<Cell> {
        self.said()?.cell()
    }

    /// Whether this uses up no heard sentence.
    pub fn is_loss(&self) -> bool {
        !matches!(self.action, Action::Take(_) | Action::Drop)
    }

    /// Whether this departs from the likeliest spelling of what was heard.
    pub fn is_edit(&self, heard: &[Heard]) -> bool {
        !self.taken().is_some_and(|said| heard[self.at].says(said))
    }

    /// The nodes that this step first shows to be a test or a leaf.
    pub fn nodes(&self) -> impl Iterator<Item = SpokenNode> + use<> {
        let board = self.path.board;
        let parent = self.path.parent();
        let here =
            |winner| (!self.path.opens_chain()).then_some(SpokenNode { board, parent, winner });
        let nodes = match self.action {
            Action::Take(said) | Action::Invent(said) => match said {
                Sentence::Test { cell, mark, winner, .. } => [
                    here(None),
                    Some(SpokenNode { board: board.with(cell, mark), parent: board, winner }),
                ],
                Sentence::Else { winner } => [here(Some(winner)), None],
            },
            Action::Skip => [here(None), None],
            Action::Drop | Action::Resume(_) => [None, None],
        };
        nodes.into_iter().flatten()
    }
}

/// The steps that `actions` make, from `path` and the heard sentence at `at` on.
pub fn replay(
    mut path: TreePath,
    mut at: usize,
    actions: impl Iterator<Item = Action>,
) -> impl Iterator<Item = Step> {
    actions.map(move |action| {
        let step = Step { action, path, at };
        (path, at) = step.next();
        step
    })
}

/// What a reading put in is no evidence, so its nodes are left out.
pub fn heard_nodes(steps: &[Step]) -> Vec<SpokenNode> {
    steps.iter().filter(|step| !step.is_loss()).flat_map(Step::nodes).collect()
}

/// The heard sentences before which something was lost, once for each step.
pub fn losses(steps: &[Step]) -> Vec<usize> {
    steps.iter().filter(|step| step.is_loss()).map(|step| step.at).collect()
}

/// The first sentences that were said, as many as the published first rule has.
pub fn opening(steps: &[Step]) -> impl Iterator<Item = Sentence> {
    steps.iter().filter_map(Step::said).take(FIRST_RULE.marks() as usize)
}

/// The steps from the test at `start` to the end of both its branches.
pub fn subtree(steps: &[Step], start: usize) -> Range<usize> {
    let top = steps[start].path;
    let is_below = |path: TreePath| path.board != top.board && top.leads_to(path);
    let below = steps[start + 1..].iter().take_while(|step| is_below(step.path));
    start..start + 1 + below.count()
}

/// For each cell, the cell that it is taken to be instead.
#[derive(Clone, Copy, PartialEq)]
pub struct Names(pub [Cell; CELLS]);

impl Names {
    pub fn unchanged() -> Names {
        Names(std::array::from_fn(|index| Cell(index as u8)))
    }

    /// Each of `cells` becomes the next, and the last the first.
    pub fn cycle(cells: &[Cell]) -> Names {
        let Names(mut names) = Names::unchanged();
        for (index, cell) in cells.iter().enumerate() {
            names[cell.index()] = cells[(index + 1) % cells.len()];
        }
        Names(names)
    }

    /// The names that carry `from` to `to`, if those are the same numbers.
    pub fn between(from: &Weights, to: &Weights) -> Option<Names> {
        let moved = Cell::all().filter(|cell| from.0[cell.index()] != to.0[cell.index()]);
        let mut names = Names::unchanged();
        let mut vacant: Vec<Cell> = moved.clone().collect();
        for cell in moved {
            let place =
                vacant.iter().position(|name| to.0[name.index()] == from.0[cell.index()])?;
            names.0[cell.index()] = vacant.remove(place);
        }
        Some(names)
    }

    pub fn of(&self, mut said: Sentence) -> Sentence {
        if let Sentence::Test { cell, .. } = &mut said {
            *cell = self.0[cell.index()];
        }
        said
    }

    /// The set of cells that get another name.
    pub fn moved(&self) -> u16 {
        Cell::all().filter(|&cell| self.0[cell.index()] != cell).map(Cell::bit).sum()
    }

    /// Each cell's value goes with it to its new name.
    pub fn carry<T: Copy>(&self, values: [T; CELLS]) -> [T; CELLS] {
        let mut carried = values;
        for (name, value) in self.0.iter().zip(values) {
            carried[name.index()] = value;
        }
        carried
    }
}

/// A change to a test and all that is below it.
#[derive(Clone, Copy)]
pub enum Change {
    OtherMark,
    Rename(Names),
}

impl Change {
    /// `steps` start with that test.
    pub fn apply(self, steps: &[Step]) -> impl Iterator<Item = Step> {
        let top = steps[0].path;
        let tested = steps[0].cell();
        let change = move |cell: Cell, mark: Mark, is_first: bool| match self {
            Change::Rename(names) => (names.0[cell.index()], mark),
            Change::OtherMark => (cell, if is_first { mark.other() } else { mark }),
        };
        let changed = move |(index, &Step { mut action, .. }): (usize, &Step)| {
            match &mut action {
                Action::Take(Sentence::Test { cell, mark, .. })
                | Action::Invent(Sentence::Test { cell, mark, .. }) => {
                    (*cell, *mark) = change(*cell, *mark, index == 0);
                }
                // What follows a jump out of the subtree is not changed, so nor is its target.
                Action::Resume(path) if top.leads_to(*path) => {
                    *path = path.changed(&|cell, mark| change(cell, mark, Some(cell) == tested));
                }
                _ => {}
            }
            action
        };
        replay(top, steps[0].at, steps.iter().enumerate().map(changed))
    }

    /// Changes the test at `start` of a whole reading.
    pub fn make(self, steps: &mut [Step], start: usize) {
        let subtree = subtree(steps, start);
        let changed: Vec<Step> = self.apply(&steps[subtree.clone()]).collect();
        steps[subtree].copy_from_slice(&changed);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use kipagen_rule::board::cells_in;
    use kipagen_rule::sentence::Opener;

    use super::*;

    /// With so few, a reading often comes to a board in two orders.
    fn few_free_cells(path: TreePath) -> Vec<Cell> {
        cells_in(path.board.free() & 0b1111).collect()
    }

    /// Now and then it jumps to a branch that it has had before it.
    fn wandering(rng: &mut Rng) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        let mut path = TreePath::default();
        let mut at = 0;
        while steps.len() < 60 {
            let mark = Mark::BOTH[rng.usize(..2)];
            let action = match (rng.choice(&steps), rng.choice(few_free_cells(path))) {
                (Some(earlier), _) if path.finished || rng.u8(..4) == 0 => {
                    let branches = Vec::from_iter(earlier.path.branches());
                    Action::Resume(rng.choice(branches).unwrap_or_default())
                }
                (_, Some(cell)) => {
                    let winner = rng.bool().then_some(mark);
                    Action::Take(Sentence::Test { opener: Opener::Unspoken, cell, mark, winner })
                }
                (_, None) => Action::Take(Sentence::Else { winner: mark }),
            };
            steps.push(Step { action, path, at });
            (path, at) = steps[steps.len() - 1].next();
        }
        steps
    }

    #[test]
    fn after_any_change_the_steps_still_join_and_test_no_cell_twice() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let steps = wandering(&mut rng);
            for (start, step) in steps.iter().enumerate() {
                let Some(tested) = step.cell() else { continue };
                let other = rng.choice(few_free_cells(step.path)).unwrap();
                for change in [Change::OtherMark, Change::Rename(Names::cycle(&[tested, other]))] {
                    let mut changed = steps.clone();
                    change.make(&mut changed, start);
                    for pair in changed.windows(2) {
                        assert_eq!(pair[0].next(), (pair[1].path, pair[1].at));
                        assert_eq!(
                            pair[1].cell().and_then(|cell| pair[1].path.board.get(cell)),
                            None
                        );
                    }
                }
            }
        }
    }
}
