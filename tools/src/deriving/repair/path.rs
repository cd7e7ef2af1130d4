//! Where a reading stands in the tree.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::board::Board;
use crate::deriving::sentences::Sentence;

/// The tests from the root to the node that is to be spoken next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    /// What those tests have settled.
    pub board: Board,
    /// The cells tested, four bits each, the latest lowest.
    cells: u64,
    /// A bit for each, set while the test's other branch is still to be spoken.
    pending: u16,
    /// A hash of the boards of those branches.
    waiting: u32,
    /// The outermost chain is closed.
    pub finished: bool,
}

impl Path {
    /// Whether the next sentence has to open with 만일.
    pub fn opens_chain(self) -> bool {
        self.pending & 1 == 1 || self.board == Board::default()
    }

    /// The board before the latest test.
    pub fn parent(self) -> Board {
        self.board.only(!self.latest())
    }

    /// The same for paths that have the same nodes left to speak, in whatever order they came here.
    pub fn future(self) -> (Board, u32, bool) {
        (self.board, self.waiting, self.finished)
    }

    pub fn after(self, sentence: Sentence) -> Path {
        let Sentence::Test { cell, mark, winner, .. } = sentence else { return self.close() };
        let inside = Path {
            board: self.board.with(cell, mark),
            cells: self.cells << 4 | u64::from(cell.0),
            pending: self.pending << 1 | 1,
            waiting: self.waiting ^ hash(self.board.with(cell, mark.other())),
            finished: false,
        };
        if winner.is_some() { inside.close() } else { inside }
    }

    /// Leaves this node, and all below it, for the nearest branch that is still to be spoken.
    pub fn close(self) -> Path {
        if self.pending == 0 {
            return Path { finished: true, ..Path::default() };
        }
        self.resume(self.pending.trailing_zeros() as u8, true)
    }

    /// Forgets the last `tests` tests, and goes on with a chain below the one before them: in the
    /// branch that the path was in, or with `other` in the other one.
    pub fn resume(self, tests: u8, other: bool) -> Path {
        let path = (0..tests).fold(self, |path, _| path.back()).without_other_branch();
        Path { board: if other { path.other_branch() } else { path.board }, ..path }
    }

    /// Whether the test before the last `tests` tests has a branch that is still to be spoken.
    pub fn is_pending(self, tests: u8) -> bool {
        self.pending >> tests & 1 == 1
    }

    fn latest(self) -> u16 {
        1 << (self.cells & 15)
    }

    fn other_branch(self) -> Board {
        Board { x: self.board.x ^ self.latest(), o: self.board.o ^ self.latest() }
    }

    fn without_other_branch(self) -> Path {
        let branch = if self.is_pending(0) { hash(self.other_branch()) } else { 0 };
        Path { pending: self.pending & !1, waiting: self.waiting ^ branch, ..self }
    }

    /// Forgets the latest test.
    fn back(self) -> Path {
        let Path { cells, pending, .. } = self;
        let board = self.parent();
        Path { board, cells: cells >> 4, pending: pending >> 1, ..self.without_other_branch() }
    }
}

fn hash(board: Board) -> u32 {
    FxBuildHasher.hash_one(board) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deriving::tree::tests::shorthand;

    #[test]
    fn closing_a_chain_returns_to_the_other_branch_of_its_test() {
        let after = |text| shorthand(text).into_iter().fold(Path::default(), Path::after);
        assert_eq!(after("11X 12OX 13X").board.to_string(), "XXX./..../..../....");
        assert!(after("11X 12OX 13X").opens_chain());
        assert_eq!(after("11X 12OX 13XO X"), after("11XO"));
        assert_eq!(after("11XO").board.to_string(), "O.../..../..../....");
        assert!(!after("11XO").opens_chain());
        assert!(after("11X 12OX O X").finished);
    }

    #[test]
    fn the_order_of_finished_tests_makes_no_difference_to_what_is_left() {
        let left = |text| shorthand(text).into_iter().fold(Path::default(), Path::after).future();
        assert_eq!(left("11X 12XO 13XO"), left("11X 13XO 12XO"));
        assert_ne!(left("11X 12X"), left("12X 11X"));
    }
}
