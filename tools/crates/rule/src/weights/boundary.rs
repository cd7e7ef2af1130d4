//! What the results tell about the weights before anything is solved.

use crate::board::{Board, CELLS, Cell, Mark, Results};

/// X's cells on each board that X wins.
pub fn winning_sets(results: &Results) -> impl Iterator<Item = u16> {
    Board::all_full().filter(|&board| results.winner(board) == Mark::X).map(|board| board.x)
}

/// How many winning sets hold each cell.
pub fn wins_by_cell(results: &Results) -> [u16; CELLS] {
    // Counting by half boards first takes two additions a board instead of sixteen.
    let mut by_half = [[0; 256]; 2];
    for board in Board::all_full() {
        for (counts, half) in by_half.iter_mut().zip(board.x.to_le_bytes()) {
            counts[usize::from(half)] += u16::from(results.winner(board) == Mark::X);
        }
    }
    std::array::from_fn(|index| {
        let holding = (0..256).filter(|half| half >> (index % 8) & 1 == 1);
        holding.map(|half| by_half[index / 8][half]).sum()
    })
}

/// The winning sets that would lose if they gave up the heavier cell of any one of the
/// `(lighter, heavier)` pairs for the lighter. If weights keep the pairs in order and let these sets
/// win, they let every winning set win. The results must swap with the marks.
pub fn narrowest_wins(results: &Results, pairs: &[(Cell, Cell)]) -> Vec<u16> {
    let mut sets: Vec<u16> = winning_sets(results).collect();
    // Each pair removes a good share, and testing without branches is the quicker way.
    for &(lighter, heavier) in pairs {
        let both = lighter.bit() | heavier.bit();
        let mut kept = 0;
        for index in 0..sets.len() {
            let cells = sets[index];
            // A set that can't make this trade must stay. Its opponent's cells are tested instead,
            // since those always lose.
            let traded = if cells & both == heavier.bit() { cells ^ both } else { !cells };
            sets[kept] = cells;
            kept += usize::from(results.winner(Board::full(traded)) == Mark::O);
        }
        sets.truncate(kept);
    }
    sets
}
