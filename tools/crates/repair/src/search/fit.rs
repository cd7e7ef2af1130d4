//! Rough weights from a reading that may be wrong in many places.

use kipagen_captions::sentences::ending;
use kipagen_rule::board::{CELLS, Cell, Mark};
use kipagen_rule::weights::{Scale, signs};

use super::evidence::TreeEvidence;
use crate::model::Habits;
use crate::model::outcome::{Outcomes, certainty};

/// From the lightest rough weight to the heaviest, at most. Surer ones would bend the next reading
/// to their own errors.
pub const ROUGH_RANGE: f64 = 15.0;

/// Weights that call a game too early have many redundant tests. If those were dear, a fit would
/// prefer weights that never call it. So their odds are taken to be at least these.
const LENIENT_REDUNDANCY: f32 = 0.25;
/// A reading under rough weights has about this share of its nodes out of place.
const LENIENT_OUTLIERS: f32 = 0.05;

/// The next reading changes the nodes anyway, so a fit takes at most so many steps.
const MOST_STEPS: usize = 12;
/// It stops at a step that gains fewer nats.
const LEAST_GAIN: f32 = 0.5;
/// The multiples of a step that are tried. The cost has corners where two weights cross, so the
/// step itself can be too long or too short.
const STEP_LENGTHS: [f64; 3] = [3.0, 1.0, 0.3];
/// Added to each weight's curvature, which keeps the weights that nothing measures where they are.
const DAMPING: f64 = 0.3;
/// Slopes are measured by changing a lead by this, which is small against its error of about 1.
const NUDGE: f32 = 0.01;
/// A smaller slope is mostly an error of rounding, and is not worth finding its cells.
const LEAST_SLOPE: f64 = 0.003;
/// Keeps an impossible node, or weights that are all equal, from a division by zero.
const TINY: f64 = 1e-9;
/// Where one weight is tried, in tenths of the range above the lightest. It may be the lightest or
/// the heaviest by far.
const PLACES: std::ops::RangeInclusive<i32> = -3..=13;

type Vector = [f64; CELLS];

fn lenient(evidence: &TreeEvidence) -> Habits {
    let redundancy = evidence.redundancy.max(LENIENT_REDUNDANCY);
    Habits { redundancy, outliers: LENIENT_OUTLIERS, ..Habits::default() }
}

pub fn cost(scale: &Scale, evidence: &TreeEvidence) -> f32 {
    Outcomes::new(scale, &lenient(evidence)).cost(&evidence.nodes)
}

/// Shifted and stretched, so that the lightest is 0 and the heaviest is `range`.
pub fn with_range(scale: &Scale, range: f64) -> Scale {
    let factor = range / scale.range().max(TINY);
    Scale::new(scale.weights.map(|weight| (weight - scale.lightest()) * factor))
}

/// Improves `scale` by the method of Berndt, Hall, Hall and Hausman.
pub fn refit(mut scale: Scale, evidence: &TreeEvidence) -> Scale {
    let mut least = cost(&scale, evidence);
    for _ in 0..MOST_STEPS {
        let direction = direction(&scale, evidence);
        let stepped = |length: f64| {
            let mut weights = scale.weights;
            add(&mut weights, length, &direction);
            let stepped = Scale::new(weights);
            let stepped = with_range(&stepped, stepped.range().min(ROUGH_RANGE));
            (cost(&stepped, evidence), stepped)
        };
        let tried = STEP_LENGTHS.into_iter().map(stepped);
        let Some((after, better)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        if after > least - LEAST_GAIN {
            break;
        }
        least = after;
        scale = better;
    }
    scale
}

/// With the weight of `cell` wherever it fits best.
pub fn with_best_weight(scale: &Scale, cell: Cell, evidence: &TreeEvidence) -> Scale {
    let at = |tenths: i32| {
        let mut weights = scale.weights;
        weights[cell.index()] = scale.lightest() + f64::from(tenths) / 10.0 * scale.range();
        let scale = Scale::new(weights);
        (cost(&scale, evidence), scale)
    };
    let best = PLACES.map(at).min_by(|a, b| a.0.total_cmp(&b.0));
    best.expect("there are places").1
}

fn direction(scale: &Scale, evidence: &TreeEvidence) -> Vector {
    let outcomes = Outcomes::new(scale, &lenient(evidence));
    let mut slope = [0.0; CELLS];
    let mut curve = [[0.0; CELLS]; CELLS];
    for (index, row) in curve.iter_mut().enumerate() {
        row[index] = DAMPING;
    }
    for node in &evidence.nodes {
        let boards = [node.board, node.parent];
        let leads = boards.map(|board| outcomes.leads.worst(board));
        let chance = |[own, parent]: [[f32; 2]; 2]| {
            outcomes.chances(node.board, certainty(own), certainty(parent))[ending(node.winner)]
        };
        let before = chance(leads).max(TINY as f32);
        let mut gradient = [0.0; CELLS];
        for (which, board) in boards.into_iter().enumerate() {
            for mark in Mark::BOTH {
                let mut nudged = leads;
                nudged[which][mark as usize] += NUDGE;
                let rate = f64::from((chance(nudged) / before - 1.0) / NUDGE);
                if rate.abs() > LEAST_SLOPE {
                    add(&mut gradient, rate, &signs(scale.worst_cells(board, mark)).map(f64::from));
                }
            }
        }
        // Every lead bears on every weight, so one of them shows whether the node tells anything.
        if gradient[0] != 0.0 {
            add(&mut slope, 1.0, &gradient);
            curve.iter_mut().zip(gradient).for_each(|(row, factor)| add(row, factor, &gradient));
        }
    }
    solve(curve, slope)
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
