//! Where a reading stands in the tree.

use crate::board::Board;
use crate::deriving::sentences::Sentence;

/// The tests from the root to the node that is to be spoken next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path {
    /// What those tests have settled.
    pub board: Board,
    /// The cells tested, four bits each, the latest lowest.
    cells: u64,
    /// A bit for each, set while the test's other branch is still to be spoken.
    pending: u16,
    /// The outermost chain is closed.
    pub finished: bool,
}

impl Path {
    /// Whether the next sentence has to open with 만일.
    pub fn opens_chain(self) -> bool {
        self.pending & 1 == 1 || self.board == Board::default()
    }

    pub fn after(self, sentence: Sentence) -> Path {
        let Sentence::Test { cell, mark, winner, .. } = sentence else { return self.close() };
        let inside = Path {
            board: self.board.with(cell, mark),
            cells: self.cells << 4 | u64::from(cell.0),
            pending: self.pending << 1 | 1,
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
        let Path { board, cells, pending, .. } = self.back(tests);
        let last = u16::from(other) << (cells & 15);
        let board = Board { x: board.x ^ last, o: board.o ^ last };
        Path { board, cells, pending: pending & !1, finished: false }
    }

    /// Whether the test before the last `tests` tests has a branch that is still to be spoken.
    pub fn is_pending(self, tests: u8) -> bool {
        self.pending >> tests & 1 == 1
    }

    /// Forgets the last `tests` tests.
    fn back(mut self, tests: u8) -> Path {
        for _ in 0..tests {
            self.board = self.board.only(!(1 << (self.cells & 15)));
            self.cells >>= 4;
            self.pending >>= 1;
        }
        self
    }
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
}
