//! Made-up transcripts, from weights that are known.

mod garble;
mod grow;
mod mishear;
mod recogniser;

use fastrand::Rng;
pub use grow::{First, Order, Style, grow, grow_from};
pub use mishear::mishear;
pub use recogniser::recognise;

use crate::board::Board;
use crate::deriving::sentences::Sentence;
use crate::deriving::weights::Weights;
use crate::problem::Problem;

/// Weights as the setter drew them: 16 distinct integers from 1 to 32 with an odd sum.
pub fn draw_weights(rng: &mut Rng) -> Weights {
    let mut pool: Vec<u32> = (1..=32).collect();
    loop {
        rng.shuffle(&mut pool);
        let weights = Weights(std::array::from_fn(|index| pool[index]));
        if weights.total(u16::MAX) % 2 == 1 {
            return weights;
        }
    }
}

/// A tree can be grown only from weights that leave no board drawn.
pub fn check_draws(weights: &Weights) -> Result<(), Problem> {
    match Board::all_full().find(|&board| weights.winner(board).is_none()) {
        None => Ok(()),
        Some(board) => Err(Problem::new(format!(
            "these weights leave the board {board} drawn; weights with an odd sum never draw"
        ))),
    }
}

/// A sentence a line, with a share of them spelt as a speech recogniser might.
pub fn write(sentences: &[Sentence], garbled: f64, rng: &mut Rng) -> String {
    let line = |&sentence: &Sentence| {
        if rng.f64() < garbled {
            garble::garble(sentence, rng) + "\n"
        } else {
            format!("{sentence}\n")
        }
    };
    sentences.iter().map(line).collect()
}
