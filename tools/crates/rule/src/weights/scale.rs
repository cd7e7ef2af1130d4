//! How a partly filled board can still turn out, under weights that need not be integers.

use crate::board::{Board, CELLS, Cell, MARKS_EACH, Mark, Results};

/// Leads smaller than this are rounding noise, and count as a draw.
const NOISE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Scale {
    pub weights: [f64; CELLS],
    lightest_first: [Cell; CELLS],
}

impl Scale {
    pub fn new(weights: [f64; CELLS]) -> Scale {
        let mut lightest_first: [Cell; CELLS] = std::array::from_fn(|index| Cell(index as u8));
        lightest_first.sort_by(|a, b| weights[a.index()].total_cmp(&weights[b.index()]));
        Scale { weights, lightest_first }
    }

    pub fn lightest(&self) -> f64 {
        self.weights[self.lightest_first[0].index()]
    }

    /// From the lightest weight to the heaviest.
    #[inline]
    pub fn range(&self) -> f64 {
        self.weights[self.lightest_first[CELLS - 1].index()] - self.lightest()
    }

    /// The cells in `cells`, lightest first.
    pub fn sorted(&self, cells: u16) -> impl DoubleEndedIterator<Item = Cell> {
        self.lightest_first.into_iter().filter(move |cell| cells & cell.bit() != 0)
    }

    /// The eight cells that `mark` ends with at worst: its own and the lightest free ones.
    #[inline]
    pub fn worst_cells(&self, board: Board, mark: Mark) -> u16 {
        let missing = MARKS_EACH.saturating_sub(board.count(mark)) as usize;
        self.sorted(board.free())
            .take(missing)
            .fold(board.cells_of(mark), |cells, cell| cells | cell.bit())
    }

    /// By how much `cells` outweigh the rest of the board.
    #[inline]
    pub fn lead(&self, cells: u16) -> f64 {
        let sign = |index: usize| f64::from(cells >> index & 1) * 2.0 - 1.0;
        self.weights.iter().enumerate().map(|(index, weight)| weight * sign(index)).sum()
    }

    /// The leads of X and of O with their worst cells. One pass, since the repair asks very often.
    #[inline]
    pub fn worst_leads(&self, board: Board) -> [f64; 2] {
        // `lightest[n]` is the total of the n lightest free cells.
        let mut lightest = [0.0; CELLS + 2];
        let mut free = 0;
        let mut lead = 0.0;
        for cell in self.lightest_first {
            let weight = self.weights[cell.index()];
            lead += weight * (f64::from(board.x >> cell.0 & 1) - f64::from(board.o >> cell.0 & 1));
            lightest[free + 1] = lightest[free] + weight;
            free += usize::from(board.free() >> cell.0 & 1);
        }
        let gain = |mark| {
            2.0 * lightest[(MARKS_EACH.saturating_sub(board.count(mark)) as usize).min(free)]
                - lightest[free]
        };
        [gain(Mark::X) + lead, gain(Mark::O) - lead]
    }

    pub fn gives(&self, results: &Results) -> bool {
        Board::all_full().all(|board| self.certain_winner(board) == Some(results.winner(board)))
    }

    /// The moves from `board` on, if `first` made the first of the game. Each takes the heaviest
    /// free cell, which is best play.
    pub fn best_play(&self, board: Board, first: Mark) -> impl Iterator<Item = (Cell, Mark)> {
        let movers = [first, first.other()].into_iter().cycle().skip(board.marks() as usize);
        self.sorted(board.free()).rev().zip(movers)
    }

    /// Who wins however the board is filled, if anyone does.
    #[inline]
    pub fn certain_winner(&self, board: Board) -> Option<Mark> {
        let mut leads = Mark::BOTH.into_iter().zip(self.worst_leads(board));
        leads.find(|&(_, lead)| lead > NOISE).map(|(mark, _)| mark)
    }
}
