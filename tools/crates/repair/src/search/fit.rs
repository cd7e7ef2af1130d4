//! Rough weights from a reading that may be wrong in many places.

use kipagen_captions::sentences::ending;
use kipagen_rule::board::{CELLS, Cell, Mark};
use kipagen_rule::weights::{Scale, signs};

use crate::model::Habits;
use crate::model::outcome::{Outcomes, certainty};
use crate::reading::Node;

/// From the lightest rough weight to the heaviest, at most. Surer ones would bend the next reading
/// to their own errors.
pub const ROUGH_RANGE: f64 = 15.0;

type Vector = [f64; CELLS];

/// Weights that call a game too early have many redundant tests. If those were dear, a fit would
/// settle for weights that never call it.
fn lenient() -> Habits {
    Habits { redundancy: 0.2, outliers: 0.05, ..Habits::default() }
}

pub fn cost(scale: &Scale, nodes: &[Node]) -> f32 {
    Outcomes::new(scale, &lenient()).cost(nodes)
}

pub fn with_range(scale: &Scale, range: f64) -> Scale {
    let factor = range / scale.range().max(1e-9);
    Scale::new(scale.weights.map(|weight| (weight - scale.lightest()) * factor))
}

/// Improves `scale` by the method of Berndt, Hall, Hall and Hausman.
pub fn refit(mut scale: Scale, nodes: &[Node]) -> Scale {
    let mut least = cost(&scale, nodes);
    for _ in 0..12 {
        let direction = direction(&scale, nodes);
        let stepped = |length: f64| {
            let mut weights = scale.weights;
            add(&mut weights, length, &direction);
            let stepped = Scale::new(weights);
            let stepped = with_range(&stepped, stepped.range().min(ROUGH_RANGE));
            (cost(&stepped, nodes), stepped)
        };
        // The cost has corners where two weights cross, so a whole step can overshoot.
        let tried = [3.0, 1.0, 0.3].into_iter().map(stepped);
        let Some((after, better)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        if after > least - 0.5 {
            break;
        }
        (least, scale) = (after, better);
    }
    scale
}

/// With the weight of `cell` wherever it fits best. It may be the lightest or the heaviest by far.
pub fn with_best_weight(scale: &Scale, cell: Cell, nodes: &[Node]) -> Scale {
    let at = |tenths: i32| {
        let mut weights = scale.weights;
        weights[cell.index()] = scale.lightest() + f64::from(tenths) / 10.0 * scale.range();
        let scale = Scale::new(weights);
        (cost(&scale, nodes), scale)
    };
    (-2..=13).map(at).fold(at(-3), |a, b| if b.0 < a.0 { b } else { a }).1
}

fn direction(scale: &Scale, nodes: &[Node]) -> Vector {
    let outcomes = Outcomes::new(scale, &lenient());
    let mut slope = [0.0; CELLS];
    // The diagonal keeps the weights that nothing measures where they are.
    let mut curve: [Vector; CELLS] =
        std::array::from_fn(|row| std::array::from_fn(|it| f64::from(u8::from(it == row)) * 0.3));
    for node in nodes {
        let boards = [node.board, node.parent];
        let leads = boards.map(|board| outcomes.leads.worst(board));
        let chance = |[own, parent]: [[f32; 2]; 2]| {
            outcomes.chances(node.board, certainty(own), certainty(parent))[ending(node.winner)]
        };
        let (before, mut gradient) = (chance(leads).max(1e-9), [0.0; CELLS]);
        for (which, mark) in [0, 1].into_iter().flat_map(|it| Mark::BOTH.map(|mark| (it, mark))) {
            let mut nudged = leads;
            nudged[which][mark as usize] += 0.01;
            let rate = f64::from((chance(nudged) / before - 1.0) / 0.01);
            if rate.abs() > 0.003 {
                add(
                    &mut gradient,
                    rate,
                    &signs(scale.worst_cells(boards[which], mark)).map(f64::from),
                );
            }
        }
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
