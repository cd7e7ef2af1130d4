//! What the setter has published about the real rule (editorial.md in github.com/ghudegy/2023).
//! It is the only outside evidence of the real weights to be had offline.

use rustc_hash::FxHashSet;

use crate::board::{Board, CELLS, Cell, Mark};
use crate::sentence::Sentence;
use crate::weights::Weights;

/// Sentences, distinct sentences and nodes.
pub const SIZE: [usize; 3] = [1249, 107, 2023];
pub const HEAVIEST: u32 = 32;
/// With X on 1행 1열, 2행 3열 and 4행 1열, and O on 4행 2열, O has won.
pub const FIRST_RULE: Board = Board {
    x: Cell::at(1, 1).bit() | Cell::at(2, 3).bit() | Cell::at(4, 1).bit(),
    o: Cell::at(4, 2).bit(),
};

#[inline]
pub fn is_of_first_rule(sentence: Sentence) -> bool {
    matches!(sentence, Sentence::Test { cell, mark, .. } if FIRST_RULE.get(cell) == Some(mark))
}

/// Whether `sentence` can be the first rule's next one, once those before have settled `board`.
#[inline]
pub fn follows_first_rule(board: Board, sentence: Sentence) -> bool {
    let is_last = board.marks() + 1 == FIRST_RULE.marks();
    let winner = if is_last { Some(Mark::O) } else { None };
    is_of_first_rule(sentence) && sentence.winner() == winner
}

/// Whether `sentences` open with the first rule. Its four tests may be spoken in any order.
pub fn has_first_rule(sentences: &[Sentence]) -> bool {
    let mut board = Board::default();
    for &sentence in sentences {
        let Sentence::Test { cell, mark, winner, .. } = sentence else { break };
        board = board.with(cell, mark);
        if winner.is_some() {
            return board == FIRST_RULE && winner == Some(Mark::O);
        }
    }
    false
}

/// Distinct, from 1 to 32, with an odd sum. Canonical weights are shifted, which keeps all three.
pub fn could_be_drawn(weights: &Weights) -> bool {
    let distinct: FxHashSet<u32> = weights.0.into_iter().collect();
    distinct.len() == CELLS
        && weights.0.iter().all(|&weight| weight <= HEAVIEST)
        && weights.total(u16::MAX) % 2 == 1
}

/// Whether a rule that opens with `sentences` has the first rule and the kind of weights.
pub fn is_like_real(sentences: &[Sentence], weights: &Weights) -> bool {
    has_first_rule(sentences) && could_be_drawn(weights)
}
