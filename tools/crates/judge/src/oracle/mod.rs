//! The game played backwards from its full boards. It knows nothing of weights or of the solver.

#[cfg(test)]
mod tests;

use kipagen_rule::board::{Board, Mark, Results};

/// How many boards play can reach.
pub const POSITIONS: usize = 10_165_779;

/// What is known of a position: HAVANA wins under best play, in every filling, in some filling.
const BEST_PLAY: u8 = 1;
const ALWAYS: u8 = 2;
const SOMETIMES: u8 = 4;

/// The number that each byte's binary digits spell in base 3.
const TERNARY: [usize; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] * 3 + byte % 2;
        byte += 1;
    }
    table
};

/// How many ways there are to mark two rows.
const HALVES: usize = 3usize.pow(8);

pub struct Oracle {
    /// By `index`.
    outcomes: Vec<u8>,
}

impl Oracle {
    pub fn new(results: &Results, havana: Mark) -> Oracle {
        let mut outcomes = vec![0; HALVES * HALVES];
        // A move raises the index, so each position finds all its successors done.
        for board in positions(havana).rev() {
            let mut free = board.free();
            if free == 0 {
                let havana_wins = results.winner(board) == havana;
                outcomes[index(board)] =
                    if havana_wins { BEST_PLAY | ALWAYS | SOMETIMES } else { 0 };
                continue;
            }
            let havana_moves = free.count_ones() % 2 == 0;
            let digit = if havana_moves == (havana == Mark::X) { 1 } else { 2 };
            let here = index(board);
            let mut any = 0;
            let mut all = u8::MAX;
            while free != 0 {
                let cell = free & free.wrapping_neg();
                let next = outcomes[here + digit * ternary(cell)];
                any |= next;
                all &= next;
                free ^= cell;
            }
            let chosen = if havana_moves { any } else { all };
            outcomes[here] = chosen & BEST_PLAY | all & ALWAYS | any & SOMETIMES;
        }
        Oracle { outcomes }
    }

    /// The judge's line for one of the `positions`.
    pub fn verdict(&self, board: Board) -> &'static str {
        let holds = |fact| self.outcomes[index(board)] & fact != 0;
        match board.free() {
            1.. if holds(ALWAYS) => "HAVANA DECLARES A WIN",
            1.. if !holds(SOMETIMES) => "KIPA DECLARES A WIN",
            _ if holds(BEST_PLAY) => "HAVANA WINS",
            _ => "KIPA WINS",
        }
    }
}

/// Every board that play can reach when `first` moves first, in rising order of `index`.
pub fn positions(first: Mark) -> impl DoubleEndedIterator<Item = Board> {
    let pairs = (0..256).flat_map(|x| (0..256).map(move |o| Board { x, o }));
    let mut halves: Vec<_> = pairs.filter(|half| half.x & half.o == 0).collect();
    halves.sort_by_key(|&half| index(half));
    let lead = move |half: Board| half.count(first) as i32 - half.count(first.other()) as i32;
    let tops: Vec<_> = halves.iter().map(|&top| (top, lead(top))).collect();
    halves.into_iter().flat_map(move |bottom| {
        // The top half must even out the bottom's lead, or leave `first` one mark ahead.
        let evening = -lead(bottom);
        let fitting = tops.iter().filter(|&&(_, lead)| lead == evening || lead == evening + 1);
        let join =
            |&(top, _): &(Board, i32)| Board { x: top.x | bottom.x << 8, o: top.o | bottom.o << 8 };
        fitting.map(join).collect::<Vec<_>>()
    })
}

/// The board as a number in base 3, with 1 for X and 2 for O.
fn index(board: Board) -> usize {
    ternary(board.x) + 2 * ternary(board.o)
}

fn ternary(cells: u16) -> usize {
    TERNARY[usize::from(cells & 0xff)] + TERNARY[usize::from(cells >> 8)] * HALVES
}
