//! What the results tell about the weights before anything is solved.

use crate::board::{Board, CELLS, Cell, Mark, Results};

/// X's cells on each board that X wins.
pub fn winning_sets(results: &Results) -> impl Iterator<Item = u16> {
    Board::all_full().filter(|&board| results.winner(board) == Mark::X).map(|board| board.x)
}

/// How many winning sets hold each cell.
pub fn wins_by_cell(results: &Results) -> [u16; CELLS] {
    let mut wins = [0; CELLS];
    for cells in winning_sets(results) {
        for (index, count) in wins.iter_mut().enumerate() {
            *count += cells >> index & 1;
        }
    }
    wins
}

/// The winning sets that lose after any one trade down, given `(lighter, heavier)` pairs.
/// Weights that keep those pairs in order and let these sets win let every winning set win.
pub fn narrowest_wins(results: &Results, pairs: &[(Cell, Cell)]) -> Vec<u16> {
    let survives = |cells: u16, &(lighter, heavier): &(Cell, Cell)| {
        let both = lighter.bit() | heavier.bit();
        cells & both == heavier.bit() && results.winner(Board::full(cells ^ both)) == Mark::X
    };
    winning_sets(results).filter(|&cells| !pairs.iter().any(|pair| survives(cells, pair))).collect()
}
