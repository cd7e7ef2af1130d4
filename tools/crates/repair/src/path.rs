//! Where a reading stands in the tree.

use std::hash::BuildHasher;

use kipagen_rule::board::{Board, Cell, Mark};
use kipagen_rule::sentence::Sentence;
use rustc_hash::FxBuildHasher;

/// The tests from the root to the node that is to be spoken next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TreePath {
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

impl TreePath {
    /// Whether the next sentence has to open with 만일.
    pub fn opens_chain(self) -> bool {
        self.pending & 1 == 1 || self.board == Board::default()
    }

    /// Whether no winner has been named yet.
    pub fn is_opening(self) -> bool {
        self.pending.trailing_ones() == self.board.marks()
    }

    /// The board before the latest test.
    pub fn parent(self) -> Board {
        self.board.only(!self.latest().0.bit())
    }

    /// Whether `later` is this path with further tests, or none. Their boards alone can't tell, since
    /// a reading that has lost its place may come to a board in another order.
    pub fn leads_to(self, later: TreePath) -> bool {
        if !self.board.leads_to(later.board) {
            return false;
        }
        let further = later.board.marks() - self.board.marks();
        later.cells.unbounded_shr(4 * further) == self.cells
            && later.pending.unbounded_shr(further) == self.pending
    }

    /// A key that paths share if they have the same nodes left to speak, in whatever order they
    /// came here. Its lower half is a hash.
    pub fn future(self) -> u64 {
        let Board { x, o } = self.board;
        let waiting = if self.finished { u32::MAX } else { self.waiting };
        u64::from(x) << 48 | u64::from(o) << 32 | u64::from(waiting)
    }

    pub fn after(self, sentence: Sentence) -> TreePath {
        let Sentence::Test { cell, mark, winner, .. } = sentence else { return self.close() };
        let inside = self.enter(cell, mark, true);
        if winner.is_some() { inside.close() } else { inside }
    }

    /// Leaves this node, and all below it, for the nearest branch that is still to be spoken.
    pub fn close(self) -> TreePath {
        if self.pending == 0 {
            return TreePath { finished: true, ..TreePath::default() };
        }
        let path = (0..self.pending.trailing_zeros()).fold(self, |path, _| path.back());
        let (cell, mark) = path.latest();
        path.back().enter(cell, mark.other(), false)
    }

    /// This node, and then each branch that is still to be spoken.
    pub fn branches(self) -> impl Iterator<Item = TreePath> + Clone {
        std::iter::successors(Some(self), |path| Some(path.close()))
            .take_while(|path| !path.finished)
    }

    /// The path with each test's cell and mark put through `change`.
    pub fn changed(self, change: &impl Fn(Cell, Mark) -> (Cell, Mark)) -> TreePath {
        if self.board == Board::default() {
            return self;
        }
        let (cell, mark) = self.latest();
        let (cell, mark) = change(cell, mark);
        self.back().changed(change).enter(cell, mark, self.opens_chain())
    }

    fn enter(self, cell: Cell, mark: Mark, is_first_branch: bool) -> TreePath {
        let other = if is_first_branch { hash(self.board.with(cell, mark.other())) } else { 0 };
        TreePath {
            board: self.board.with(cell, mark),
            cells: self.cells << 4 | u64::from(cell.0),
            pending: self.pending << 1 | u16::from(is_first_branch),
            waiting: self.waiting ^ other,
            finished: false,
        }
    }

    fn latest(self) -> (Cell, Mark) {
        let cell = Cell(self.cells as u8 & 15);
        (cell, if self.board.x & cell.bit() != 0 { Mark::X } else { Mark::O })
    }

    /// Forgets the latest test.
    fn back(self) -> TreePath {
        let (cell, mark) = self.latest();
        let board = self.parent();
        let other = if self.opens_chain() { hash(board.with(cell, mark.other())) } else { 0 };
        TreePath {
            board,
            cells: self.cells >> 4,
            pending: self.pending >> 1,
            waiting: self.waiting ^ other,
            finished: false,
        }
    }
}

fn hash(board: Board) -> u32 {
    FxBuildHasher.hash_one(board) as u32
}

#[cfg(test)]
mod tests {
    use kipagen_rule::testing::shorthand;

    use super::*;

    #[test]
    fn closing_a_chain_returns_to_the_other_branch_of_its_test() {
        let after = |text| shorthand(text).into_iter().fold(TreePath::default(), TreePath::after);
        assert_eq!(after("11X 12OX 13X").board.to_string(), "XXX./..../..../....");
        assert!(after("11X 12OX 13X").opens_chain());
        assert_eq!(after("11X 12OX 13XO X"), after("11XO"));
        assert_eq!(after("11XO").board.to_string(), "O.../..../..../....");
        assert!(!after("11XO").opens_chain());
        assert!(after("11X 12OX O X").finished);
    }

    #[test]
    fn the_order_of_finished_tests_makes_no_difference_to_what_is_left() {
        let left =
            |text| shorthand(text).into_iter().fold(TreePath::default(), TreePath::after).future();
        assert_eq!(left("11X 12XO 13XO"), left("11X 13XO 12XO"));
        assert_ne!(left("11X 12X"), left("12X 11X"));
    }
}
