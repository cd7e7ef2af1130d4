//! Rough weights from a reading that may be wrong in many places.

use super::belief::{chances, slot};
use super::reading::{Action, Reading};
use crate::board::{Board, CELLS, Mark};
use crate::sentences::{Heard, Sentence};
use crate::weights::{Scale, signs};

type Vector = [f64; CELLS];

const NEWTON_STEPS: usize = 8;
/// A node that the weights find less likely than this counts as misread, and pulls little.
const OUTLIER: f64 = 0.03;

/// A first guess, with no tree: whoever holds a heavy cell tends to win by it.
pub fn from_text(heard: &[Heard]) -> Scale {
    let (mut sums, mut counts) = ([0.0; CELLS], [4.0; CELLS]);
    for sentence in heard.iter().filter_map(Heard::best) {
        if let Sentence::Test { cell, mark, winner: Some(winner), .. } = sentence {
            sums[cell.index()] += if mark == winner { 0.1 } else { -0.1 };
            counts[cell.index()] += 1.0;
        }
    }
    Scale::new(std::array::from_fn(|index| sums[index] / counts[index]))
}

/// Improves `scale` by Newton's method on a bounded logistic loss. `spread` is how large the
/// weights may grow without good cause, and so how sure of themselves they get.
pub fn refit(mut scale: Scale, reading: &Reading, heard: &[Heard], spread: f64) -> Scale {
    let fit = Fit { nodes: observed(reading, heard), pull: spread.powi(-2) };
    let mut loss = fit.loss(&scale);
    for _ in 0..NEWTON_STEPS {
        let direction = fit.direction(&scale);
        let stepped = |length: f64| {
            let mut weights = scale.weights;
            add(&mut weights, length, &direction);
            let scale = Scale::new(weights);
            (fit.loss(&scale), scale)
        };
        // The loss has corners where two weights cross, so a whole step can overshoot.
        match [1.0, 0.4, 0.1].into_iter().map(stepped).find(|(after, _)| *after < loss) {
            Some(better) => (loss, scale) = better,
            None => break,
        }
    }
    scale
}

/// The reading's nodes, with winners as they were heard: ones that earlier weights put in would
/// only confirm those weights.
fn observed(reading: &Reading, heard: &[Heard]) -> Vec<(Board, Option<Mark>)> {
    let mut nodes = Vec::new();
    for step in reading.steps.iter().filter(|step| matches!(step.action, Action::Take(_))) {
        let heard_winner = heard[step.at].best().and_then(Sentence::winner);
        let as_heard = |(board, winner): (Board, Option<Mark>)| match winner {
            Some(_) => Some((board, Some(heard_winner?))),
            None => Some((board, None)),
        };
        nodes.extend(step.nodes().filter_map(as_heard));
    }
    nodes
}

struct Fit {
    nodes: Vec<(Board, Option<Mark>)>,
    /// How hard each weight is pulled towards zero.
    pull: f64,
}

impl Fit {
    fn loss(&self, scale: &Scale) -> f64 {
        let misfit = |&(board, winner): &(Board, Option<Mark>)| {
            -(chances(scale, board)[slot(winner)] + OUTLIER).ln()
        };
        let size: f64 = scale.weights.iter().map(|weight| weight * weight).sum();
        self.nodes.iter().map(misfit).sum::<f64>() + self.pull * size / 2.0
    }

    fn direction(&self, scale: &Scale) -> Vector {
        let mut slope = scale.weights.map(|weight| -self.pull * weight);
        let mut curve = [[0.0; CELLS]; CELLS];
        (0..CELLS).for_each(|index| curve[index][index] = self.pull);
        for &(board, winner) in &self.nodes {
            let chances = chances(scale, board);
            let trust = chances[slot(winner)] / (chances[slot(winner)] + OUTLIER);
            for mark in Mark::BOTH {
                let chance = chances[slot(Some(mark))];
                let signs = signs(scale.worst_cells(board, mark)).map(f64::from);
                add(&mut slope, trust * (f64::from(winner == Some(mark)) - chance), &signs);
                let bend = trust * chance * (1.0 - chance);
                if bend > 1e-4 {
                    curve
                        .iter_mut()
                        .zip(signs)
                        .for_each(|(row, sign)| add(row, bend * sign, &signs));
                }
            }
        }
        solve(curve, slope)
    }
}

fn add(sum: &mut Vector, factor: f64, term: &Vector) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no pivot needs choosing.
fn solve(mut matrix: [Vector; CELLS], mut right: Vector) -> Vector {
    for pivot in 0..CELLS {
        let pivot_row = matrix[pivot];
        for row in (0..CELLS).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot] / pivot_row[pivot];
            add(&mut matrix[row], factor, &pivot_row);
            right[row] += factor * right[pivot];
        }
    }
    std::array::from_fn(|index| right[index] / matrix[index][index])
}
