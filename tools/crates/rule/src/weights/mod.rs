//! The results of all full boards to the canonical weights, or to a proof that there are none.

mod boundary;
mod contradiction;
mod lp;
mod scale;

pub use boundary::narrowest_wins;
pub use contradiction::Contradiction;
pub use lp::{LinearProgram, Row, SolverFailure, cells_of, signs};
pub use scale::Scale;

use crate::board::{Board, CELLS, Cell, Mark, Results};

/// A weight for each cell, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Weights(pub [u32; CELLS]);

impl Weights {
    pub fn total(&self, mut cells: u16) -> i64 {
        let mut total = 0;
        while cells != 0 {
            total += i64::from(self.0[cells.trailing_zeros() as usize]);
            cells &= cells - 1;
        }
        total
    }

    /// By how much `cells` outweigh the rest of the board.
    pub fn lead(&self, cells: u16) -> i64 {
        self.total(cells) - self.total(!cells)
    }

    /// None for a draw.
    pub fn winner(&self, full: Board) -> Option<Mark> {
        match self.lead(full.x) {
            0 => None,
            lead => Some(if lead > 0 { Mark::X } else { Mark::O }),
        }
    }

    /// Checks every full board, in integers.
    pub fn give(&self, results: &Results) -> bool {
        // A board's total is that of its upper half plus that of its lower half.
        let [upper, lower]: [[i64; 256]; 2] =
            [0, 8].map(|shift| std::array::from_fn(|half| self.total((half as u16) << shift)));
        let all = self.total(u16::MAX);
        Board::all_full().all(|board| {
            let [upper_half, lower_half] = board.x.to_le_bytes().map(usize::from);
            let lead = 2 * (upper[upper_half] + lower[lower_half]) - all;
            lead != 0 && (lead > 0) == (results.winner(board) == Mark::X)
        })
    }

    /// Who wins each board under these weights, which must leave none drawn.
    pub fn results(&self) -> Results {
        Results::new(|board| if self.lead(board.x) > 0 { Mark::X } else { Mark::O })
    }

    pub fn scale(&self) -> Scale {
        Scale::new(self.0.map(f64::from))
    }
}

#[derive(Debug)]
pub enum NoWeights {
    Contradiction(Contradiction),
    Solver(SolverFailure),
}

impl From<SolverFailure> for NoWeights {
    fn from(failure: SolverFailure) -> NoWeights {
        NoWeights::Solver(failure)
    }
}

/// The integers ≥ 1 with the least sum that give `results`. They depend on nothing else.
pub fn solve(results: &Results) -> Result<Weights, NoWeights> {
    if let Some(contradiction) = Contradiction::by_swapping_marks(results) {
        return Err(NoWeights::Contradiction(contradiction));
    }
    match smallest(results)? {
        Some(weights) => Ok(weights),
        None => Err(NoWeights::Contradiction(Contradiction::find(results)?)),
    }
}

/// Quicker than `solve` where there are none, since it looks for no proof.
pub fn exist(results: &Results) -> bool {
    Contradiction::by_swapping_marks(results).is_none() && matches!(smallest(results), Ok(Some(_)))
}

fn smallest(results: &Results) -> Result<Option<Weights>, SolverFailure> {
    // A heavier cell is on the winning side more often, so the results reveal the order.
    let wins = boundary::wins_by_cell(results);
    let mut order: Vec<Cell> = Cell::all().collect();
    order.sort_by_key(|cell| wins[cell.index()]);

    // The unknowns are the steps from each weight to the next. They make the order a matter of
    // bounds, and with the order fixed, only the narrowest wins need rows.
    let mut program = LinearProgram { costs: [0.0; CELLS], least: [0.0; CELLS], rows: Vec::new() };
    for rank in 0..CELLS {
        program.costs[rank] = (CELLS - rank) as f64;
        let heavier = rank == 0 || wins[order[rank].index()] > wins[order[rank - 1].index()];
        program.least[rank] = f64::from(u8::from(heavier));
    }
    let neighbours: Vec<_> = order.windows(2).map(|pair| (pair[0], pair[1])).collect();
    // A step adds to the weight of its own cell and of all heavier ones.
    let in_steps = |cells: u16| -> Row {
        let signs = lp::signs(cells);
        let mut row = [0; CELLS];
        let mut above = 0;
        for rank in (0..CELLS).rev() {
            above += signs[order[rank].index()];
            row[rank] = above;
        }
        row
    };
    let rows: Vec<Row> = narrowest_wins(results, &neighbours).into_iter().map(in_steps).collect();

    let Some(steps) = program.solve_in_integers(&rows)? else { return Ok(None) };
    let mut weights = Weights([0; CELLS]);
    let mut weight = 0u32;
    for (cell, step) in order.iter().zip(steps) {
        weight = weight.saturating_add(step as u32);
        weights.0[cell.index()] = weight;
    }
    // The solver works in floats, so its answer counts only once integers confirm it.
    Ok(if weights.give(results) { Some(weights) } else { None })
}

#[cfg(test)]
mod tests;
