//! Rough weights from a reading that may be wrong in many places.

use super::leads::Leads;
use crate::board::{Board, CELLS, Cell, Mark};
use crate::deriving::repair::thresholds::OUTLIER;
use crate::deriving::sentences::{Heard, Sentence, ending};
use crate::deriving::weights::{Scale, signs};

/// A node of a reading, as it was heard.
#[derive(Clone, Copy)]
pub struct Observation {
    pub board: Board,
    /// None for a test.
    pub winner: Option<Mark>,
    /// How much it counts in a fit.
    pub weight: f32,
}

impl Observation {
    fn outlier(self) -> f32 {
        OUTLIER * ((self.board.marks() as f32 + 1.0) / 13.0).powi(3)
    }
}

/// The nodes that whole or rough weights fail on.
pub fn misfits<'a>(
    scale: &Scale,
    nodes: &'a [Observation],
) -> impl Iterator<Item = &'a Observation> + use<'a> {
    let leads = Leads::new(scale.clone());
    nodes.iter().filter(move |node| leads.certain_winner(node.board) != node.winner)
}

const NEWTON_STEPS: usize = 8;
/// A step that gains less is the last.
const SETTLED: f64 = 1.0;
/// How much of the gap between the best and the worst case is overlooked.
const LENIENCE: usize = CELLS;
/// The log-odds that are added to every leaf.
const BIAS: usize = CELLS + 1;
const UNKNOWNS: usize = CELLS + 2;

type Vector = [f64; UNKNOWNS];

/// A logistic model of nodes, in which a side's worst lead is the log-odds of its leaf. Two more
/// unknowns, which are 0 for the true weights, let it learn who wins before it can tell when.
#[derive(Clone, Copy, Debug)]
pub struct Rough(Vector);

impl Rough {
    /// A first guess, with no tree: whoever holds a heavy cell tends to win by it.
    pub fn from_text(heard: &[Heard]) -> Rough {
        let (mut sums, mut counts) = ([0.0; UNKNOWNS], [4.0; UNKNOWNS]);
        for sentence in heard.iter().filter_map(Heard::best) {
            if let Sentence::Test { cell, mark, winner: Some(winner), .. } = sentence {
                sums[cell.index()] += if mark == winner { 0.1 } else { -0.1 };
                counts[cell.index()] += 1.0;
            }
        }
        Rough(std::array::from_fn(|index| sums[index] / counts[index]))
    }

    pub fn scale(&self) -> Scale {
        Scale::new(std::array::from_fn(|index| self.0[index]))
    }

    pub fn with_weights(mut self, scale: &Scale) -> Rough {
        let mean = scale.weights.iter().sum::<f64>() / CELLS as f64;
        self.0[..CELLS].copy_from_slice(&scale.weights.map(|weight| weight - mean));
        self
    }

    /// With the weight of `cell` wherever in the range it fits best.
    pub fn with_best_weight(self, cell: Cell, nodes: &[Observation]) -> Rough {
        const STEPS: u32 = 16;
        let scale = self.scale();
        let at = |step: u32| {
            let mut rough = self;
            // It may well be the lightest or the heaviest by far.
            let share = 1.6 * f64::from(step) / f64::from(STEPS) - 0.3;
            rough.0[cell.index()] = scale.lightest() + share * scale.range();
            (rough.misfit(&Leads::new(rough.scale()), nodes), rough)
        };
        (1..=STEPS).map(at).fold(at(0), |a, b| if b.0 < a.0 { b } else { a }).1
    }

    /// The chances that X is certain, that O is, and that neither is.
    pub fn chances(&self, [x, o]: [f32; 2]) -> [f32; 3] {
        let shift = self.0[BIAS] as f32 - self.0[LENIENCE] as f32 * (x + o);
        // Most leads are far below 0, and need no exponential.
        let odds =
            |lead: f32| if lead + shift < -14.0 { 0.0 } else { (lead + shift).min(30.0).exp() };
        let (x, o) = (odds(x), odds(o));
        let share = (x + o + 1.0).recip();
        [x * share, o * share, share]
    }

    /// Improves it by Newton's method on a bounded loss. `spread` is how large the weights may grow without good
    /// cause, and so how sure of themselves they get.
    pub fn refit(mut self, nodes: &[Observation], spread: f64) -> Rough {
        let pull = std::array::from_fn(|index| match index {
            LENIENCE => 10.0,
            BIAS => 1.0,
            _ => spread.powi(-2),
        });
        let loss = |rough: &Rough| {
            let size: f64 = rough.0.iter().zip(pull).map(|(it, pull)| pull * it * it).sum();
            rough.misfit(&Leads::new(rough.scale()), nodes) + size / 2.0
        };
        let mut least = loss(&self);
        for _ in 0..NEWTON_STEPS {
            let direction = self.direction(nodes, &pull);
            let stepped = |length: f64| {
                let mut rough = self;
                add(&mut rough.0, length, &direction);
                (loss(&rough), rough)
            };
            // The loss has corners where two weights cross, so a whole step can overshoot.
            let better = [1.0, 0.4, 0.1].into_iter().map(stepped).find(|(after, _)| *after < least);
            let Some((after, better)) = better else { break };
            let gain = least - after;
            (least, self) = (after, better);
            if gain < SETTLED {
                break;
            }
        }
        self
    }

    pub(super) fn misfit(&self, leads: &Leads, nodes: &[Observation]) -> f64 {
        let misfit = |node: &Observation| {
            let chance = self.chances(leads.worst(node.board))[ending(node.winner)];
            -f64::from(node.weight * (chance + node.outlier()).ln())
        };
        nodes.iter().map(misfit).sum()
    }

    fn direction(&self, nodes: &[Observation], pull: &Vector) -> Vector {
        let leads = Leads::new(self.scale());
        let mut slope = std::array::from_fn(|index| -pull[index] * self.0[index]);
        let mut curve = [[0.0; UNKNOWNS]; UNKNOWNS];
        (0..UNKNOWNS).for_each(|index| curve[index][index] = pull[index]);
        for &node @ Observation { board, winner, weight } in nodes {
            let worst = leads.worst(board);
            let chances = self.chances(worst);
            let chance = chances[ending(winner)];
            // Nodes that are sure, or surely misread, pull too little to be worth the work.
            if !(1e-5..0.9999).contains(&chance) {
                continue;
            }
            let trust = f64::from(weight * chance / (chance + node.outlier()));
            let signs = Mark::BOTH.map(|mark| signs(leads.scale.worst_cells(board, mark)));
            for mark in Mark::BOTH
                .into_iter()
                .filter(|&it| chances[it as usize] > 1e-3 || winner == Some(it))
            {
                let chance = f64::from(chances[mark as usize]);
                let gradient: Vector = std::array::from_fn(|index| match index {
                    LENIENCE => -f64::from(worst[0] + worst[1]),
                    BIAS => 1.0,
                    _ => {
                        f64::from(signs[mark as usize][index])
                            - self.0[LENIENCE] * f64::from(signs[0][index] + signs[1][index])
                    }
                });
                add(&mut slope, trust * (f64::from(winner == Some(mark)) - chance), &gradient);
                let bend = trust * chance * (1.0 - chance);
                if bend > 1e-4 {
                    for (row, factor) in curve.iter_mut().zip(gradient) {
                        add(row, bend * factor, &gradient);
                    }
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
fn solve(mut matrix: [Vector; UNKNOWNS], mut right: Vector) -> Vector {
    for pivot in 0..UNKNOWNS {
        let pivot_row = matrix[pivot];
        for row in (0..UNKNOWNS).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot] / pivot_row[pivot];
            add(&mut matrix[row], factor, &pivot_row);
            right[row] += factor * right[pivot];
        }
    }
    std::array::from_fn(|index| right[index] / matrix[index][index])
}
