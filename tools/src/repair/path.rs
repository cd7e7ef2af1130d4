//! Where a reading stands in the tree.

use crate::board::{Board, Cell, MARKS_EACH, Mark};
use crate::sentences::Sentence;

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

    pub fn last_cell(self) -> Option<Cell> {
        (self.board != Board::default()).then_some(Cell(self.cells as u8 & 15))
    }

    /// With eight of a mark placed, there is nothing left to ask.
    pub fn can_test(self) -> bool {
        Mark::BOTH.iter().all(|&mark| self.board.count(mark) < MARKS_EACH)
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
    pub fn close(mut self) -> Path {
        if self.pending == 0 {
            return Path { finished: true, ..Path::default() };
        }
        self = self.back(self.chain_length());
        let last = 1 << (self.cells & 15);
        self.board = Board { x: self.board.x ^ last, o: self.board.o ^ last };
        self.pending ^= 1;
        self
    }

    /// How many tests the innermost open chain has had.
    pub fn chain_length(self) -> u8 {
        self.pending.trailing_zeros().min(self.board.marks()) as u8
    }

    /// Forgets the last `tests` tests.
    pub fn back(mut self, tests: u8) -> Path {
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
    use crate::tree::tests::shorthand;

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
