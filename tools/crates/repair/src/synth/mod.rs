//! Made-up transcripts, from weights that are known.

mod clips;
mod garble;
mod mishear;
mod recogniser;

use std::fmt;

pub use clips::Errors;
use fastrand::Rng;
use kipagen_rule::board::{Board, CELLS, Cell, Mark, cells_in};
use kipagen_rule::grow::{Style, draw_weights, grow};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;
pub use mishear::mishear;
pub use recogniser::recognise;

/// The textbook trees have the published first rule about one time in forty.
const DRAWS: usize = 2000;

/// No tree of the style that was asked for opened with the published first rule.
#[derive(Debug)]
pub struct NoFirstRule;

impl fmt::Display for NoFirstRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "none of {DRAWS} such trees opened with the published first rule; try --order gain"
        )
    }
}

/// Weights as the setter drew them, and a tree of them that opens with the published first rule.
pub fn draw_with_first_rule(style: Style, rng: &mut Rng) -> Result<(Weights, Tree), NoFirstRule> {
    let Board { x, o } = published::FIRST_RULE;
    for _ in 0..DRAWS {
        // For so few cells to decide, X's must be the lightest and O's the heaviest.
        let mut sides = [x, !(x | o), o].map(|cells| cells_in(cells).collect::<Vec<Cell>>());
        for cells in &mut sides {
            rng.shuffle(cells);
        }
        let mut numbers = draw_weights(rng).0;
        let mut weights = Weights([0; CELLS]);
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
    Err(NoFirstRule)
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
