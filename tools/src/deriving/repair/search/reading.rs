//! One account of what was said, given what was heard.

use std::ops::Range;

use super::path::Path;
use crate::board::{Board, Cell, Mark};
use crate::deriving::repair::channel::{Names, Usage};
use crate::deriving::repair::speaker::{Choice, Observation};
use crate::deriving::repair::thresholds::BELOW_LOSS;
use crate::deriving::sentences::{Heard, Sentence};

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
    /// The next heard sentence closes a chain, and shows that the reading had lost its place. It
    /// goes on as [`Path::resume`] says, so that one mistake doesn't shift all that follows.
    Resume { winner: Mark, tests: u8, other: bool },
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub action: Action,
    /// Where the reading stood before.
    pub path: Path,
    /// How many heard sentences lie before.
    pub at: usize,
}

impl Step {
    pub fn next(&self) -> (Path, usize) {
        match self.action {
            Action::Take(said) => (self.path.after(said), self.at + 1),
            Action::Drop => (self.path, self.at + 1),
            Action::Invent(said) => (self.path.after(said), self.at),
            Action::Skip => (self.path.close(), self.at),
            Action::Resume { tests, other, .. } => (self.path.resume(tests, other), self.at + 1),
        }
    }

    /// What the heard sentence stands for, if this step takes one.
    pub fn taken(&self) -> Option<Sentence> {
        match self.action {
            Action::Take(said) => Some(said),
            Action::Resume { winner, .. } => Some(Sentence::Else { winner }),
            Action::Drop | Action::Invent(_) | Action::Skip => None,
        }
    }

    /// Whether heard or lost.
    pub fn said(&self) -> Option<Sentence> {
        if let Action::Invent(said) = self.action { Some(said) } else { self.taken() }
    }

    pub fn is_loss(&self) -> bool {
        matches!(self.action, Action::Invent(_) | Action::Skip)
    }

    /// Whether this departs from the likeliest spelling of what was heard.
    pub fn is_edit(&self, heard: &[Heard]) -> bool {
        !self.taken().is_some_and(|said| heard[self.at].says(said))
    }

    /// The nodes that this step speaks of: a leaf with its winner, a test with none.
    pub fn nodes(&self) -> impl Iterator<Item = (Board, Option<Mark>)> + use<> {
        let board = self.path.board;
        let nodes = match self.said() {
            Some(Sentence::Test { cell, mark, winner, .. }) => {
                [Some((board, None)), winner.map(|_| (board.with(cell, mark), winner))]
            }
            Some(Sentence::Else { winner }) => [Some((board, Some(winner))), None],
            None => [None, None],
        };
        nodes.into_iter().flatten()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub steps: Vec<Step>,
    /// The cost of the text, over all the readings that the decoder kept.
    pub cost: f32,
}

impl Reading {
    pub fn replay(mut path: Path, mut at: usize, actions: Vec<Action>, cost: f32) -> Reading {
        let step = |action| {
            let step = Step { action, path, at };
            (path, at) = step.next();
            step
        };
        Reading { steps: actions.into_iter().map(step).collect(), cost }
    }

    pub fn renamed(&self, names: &Names) -> Reading {
        let rename = |step: &Step| {
            let mut action = step.action;
            if let Action::Take(Sentence::Test { cell, .. })
            | Action::Invent(Sentence::Test { cell, .. }) = &mut action
            {
                *cell = names[cell.index()];
            }
            action
        };
        Reading::replay(Path::default(), 0, self.steps.iter().map(rename).collect(), self.cost)
    }

    pub fn usage(&self, heard: usize) -> Usage {
        let mut usage = Usage::none(heard);
        for step in &self.steps {
            usage.said[step.at] = step.taken();
            usage.follows_loss[step.at] |= step.is_loss();
            if let Some(cell) = step.said().and_then(Sentence::cell) {
                for other in Cell::all() {
                    let is_above = step.path.board.get(other).is_some();
                    usage.above[cell.index()][other.index()] += if is_above { 1 } else { -1 };
                }
            }
        }
        usage
    }

    /// The nodes of the heard sentences, with the marks and winners of leaves as they were heard: ones that earlier
    /// weights put in would only confirm those weights.
    pub fn observations(&self, heard: &[Heard]) -> Vec<Observation> {
        let (mut nodes, mut lost_cells) = (Vec::new(), 0);
        for step in &self.steps {
            lost_cells &= !step.path.board.free();
            if step.is_loss() {
                lost_cells |= step.said().and_then(Sentence::cell).map_or(0, Cell::bit);
                continue;
            }
            let weight = if lost_cells == 0 { 1.0 } else { BELOW_LOSS };
            let board = step.path.board;
            let leaf = match step.taken() {
                Some(Sentence::Test { cell, mark, .. }) => {
                    nodes.push(Observation { board, winner: None, weight });
                    board.with(cell, heard[step.at].mark().unwrap_or(mark))
                }
                Some(Sentence::Else { .. }) => board,
                None => continue,
            };
            let winner = heard[step.at].best().and_then(Sentence::winner);
            nodes.extend(winner.map(|_| Observation { board: leaf, winner, weight }));
        }
        nodes
    }

    /// The steps from the test at `start` to the end of both its branches.
    pub fn subtree(&self, start: usize) -> Range<usize> {
        let depth = self.steps[start].path.board.marks();
        let below = self.steps[start + 1..].iter().take_while(|it| it.path.board.marks() > depth);
        start..start + 1 + below.count()
    }

    /// The steps that test one of `cells`.
    pub fn tests_of(&self, cells: u16) -> impl Iterator<Item = &Step> {
        let is_one = move |cell: Cell| cells & cell.bit() != 0;
        self.steps
            .iter()
            .filter(move |step| step.said().and_then(Sentence::cell).is_some_and(is_one))
    }
}

/// Lost tests are left out: they were put in by the order, and would only confirm it.
pub fn choices<'a>(steps: impl Iterator<Item = &'a Step>) -> impl Iterator<Item = Choice> {
    let mut heard_cells = 0;
    steps.filter_map(move |step| {
        let (cell, free) = (step.said()?.cell()?, step.path.board.free());
        let above = heard_cells & !free;
        heard_cells = above | if step.is_loss() { 0 } else { cell.bit() };
        (!step.is_loss()).then_some(Choice { cell, above, free: Some(free) })
    })
}
