//! Made-up transcripts, from weights that are known.

mod clips;
mod garble;
mod grow;
mod mishear;
mod recogniser;

pub use clips::Errors;
use fastrand::Rng;
pub use grow::{First, Order, Style, grow};
pub use mishear::mishear;
pub use recogniser::recognise;

use crate::board::{Board, Cell, Mark, cells_in};
use crate::deriving::published;
use crate::deriving::sentences::Sentence;
use crate::deriving::tree::Tree;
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

/// Such weights, and a tree of them that opens with the published first rule.
pub fn draw_with_first_rule(style: Style, rng: &mut Rng) -> Result<(Weights, Tree), Problem> {
    /// The textbook trees have it about one time in forty.
    const DRAWS: usize = 2000;
    let Board { x, o } = published::FIRST_RULE;
    for _ in 0..DRAWS {
        // For so few cells to decide, X's must be the lightest and O's the heaviest.
        let mut sides = [x, !(x | o), o].map(|cells| cells_in(cells).collect::<Vec<Cell>>());
        sides.iter_mut().for_each(|cells| rng.shuffle(cells));
        let (mut numbers, mut weights) = (draw_weights(rng).0, Weights([0; 16]));
        numbers.sort_unstable();
        for (cell, number) in sides.concat().into_iter().zip(numbers) {
            weights.0[cell.index()] = number;
        }
        if weights.scale().certain_winner(published::FIRST_RULE) == Some(Mark::O) {
            let tree = grow(&weights, style, rng);
            if published::has_first_rule(tree.sentences()) {
                return Ok((weights, tree));
            }
        }
    }
    Err(Problem::new(format!(
        "none of {DRAWS} such trees opened with the published first rule; try --order gain"
    )))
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
pub fn write(sentences: &[Sentence], garbled: f64, errors: Errors, rng: &mut Rng) -> String {
    let mut clips = errors.clips();
    let mut line = |sentence: Sentence| {
        if rng.f64() < garbled {
            garble::garble(sentence, rng) + "\n"
        } else {
            format!("{sentence}\n")
        }
    };
    sentences.iter().map(|&said| clips.hear(said, &mut line)).collect()
}
