//! One account of what was said, given what was heard.

use super::path::Path;
use crate::board::{Board, Mark};
use crate::sentences::{Heard, Opener, Sentence};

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
    /// The next heard sentence closes a chain whose opening this reading has missed, so many tests
    /// ago. That gives no tree, but keeps one mistake from shifting all that follows.
    Rewind(u8),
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
            Action::Rewind(tests) => (self.path.back(tests), self.at + 1),
            Action::Skip => (self.path.close(), self.at),
        }
    }

    /// Whether this departs from the likeliest spelling of what was heard.
    pub fn is_edit(&self, heard: &[Heard]) -> bool {
        let Action::Take(said) = self.action else { return true };
        let mut shorthand = said;
        if let Sentence::Test { opener, .. } = &mut shorthand {
            *opener = Opener::Unspoken;
        }
        !heard[self.at].best().is_some_and(|best| [said, shorthand].contains(&best))
    }

    /// The nodes that this step speaks of: a leaf with its winner, a test with none.
    pub fn nodes(&self) -> impl Iterator<Item = (Board, Option<Mark>)> + use<> {
        let board = self.path.board;
        let nodes = match self.action {
            Action::Take(said) | Action::Invent(said) => match said {
                Sentence::Test { cell, mark, winner, .. } => {
                    [Some((board, None)), winner.map(|_| (board.with(cell, mark), winner))]
                }
                Sentence::Else { winner } => [Some((board, Some(winner))), None],
            },
            Action::Drop | Action::Skip | Action::Rewind(_) => [None, None],
        };
        nodes.into_iter().flatten()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub steps: Vec<Step>,
    /// How unlikely it is, as a natural logarithm.
    pub cost: f32,
}
