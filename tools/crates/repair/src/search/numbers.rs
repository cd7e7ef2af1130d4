//! Whole weights that may suit a reading: roundings of rough ones, and neighbours of whole ones.

use kipagen_rule::board::{Board, CELLS, Mark, Results};
use kipagen_rule::weights::{self, Scale, Weights};

use super::evidence::TreeEvidence;
use super::fit;
use crate::model::{Leads, complexity};

/// What a node that defies the weights costs until the text is read again: a common fault.
pub const MISFIT: f32 = 3.0;
/// The search rounds to no larger weight. It is twice the setter's largest, and finer roundings than
/// that only fit the errors of the rough weights.
pub const HEAVIEST_TRIED: u32 = 64;

/// A quick estimate of the cost. Counting stops once it is sure to be over `ceiling`.
pub fn promise(scale: &Scale, evidence: &TreeEvidence, ceiling: f32) -> f32 {
    let leads = Leads::new(scale);
    let redundant_test = (1.0 + evidence.redundancy.recip()).ln().min(MISFIT);
    let mut cost = complexity(scale);
    for node in &evidence.nodes {
        if leads.certain_winner(node.board) != node.winner {
            cost += if node.winner.is_some() { MISFIT } else { redundant_test };
            if cost > ceiling {
                break;
            }
        }
    }
    cost
}

/// The smallest weights that give the same winners. Boards that `scale` leaves drawn go to whoever
/// holds the first cell, as some weights give too.
pub fn canonical(scale: &Scale) -> Option<Weights> {
    let leads = Leads::new(scale);
    let tie = |board: Board| Mark::BOTH[usize::from(board.o & 1)];
    weights::solve(&Results::new(|board| leads.certain_winner(board).unwrap_or(tie(board)))).ok()
}

/// The best rounding of `rough` to at most `heaviest`, improved step by step.
pub fn rounded(rough: &Scale, heaviest: u32, evidence: &TreeEvidence) -> Scale {
    let (_, best) = cheapest((f32::INFINITY, rough.clone()), roundings(rough, heaviest), evidence);
    improved(best, evidence)
}

/// Goes to the most promising neighbour until there is none.
pub fn improved(scale: Scale, evidence: &TreeEvidence) -> Scale {
    let mut best = (promise(&scale, evidence, f32::INFINITY), scale);
    loop {
        let next = cheapest(best.clone(), neighbours(&best.1), evidence);
        if next.0 == best.0 {
            return best.1;
        }
        best = next;
    }
}

fn cheapest(
    first: (f32, Scale),
    others: impl Iterator<Item = Scale>,
    evidence: &TreeEvidence,
) -> (f32, Scale) {
    others.fold(first, |best, other| {
        let cost = promise(&other, evidence, best.0);
        if cost < best.0 { (cost, other) } else { best }
    })
}

/// `rough` rounded at every size up to `heaviest`, each with an odd sum, which leaves no board drawn.
pub fn roundings(rough: &Scale, heaviest: u32) -> impl Iterator<Item = Scale> {
    (2..=2 * (heaviest - 1)).map(|halves| {
        let exact =
            fit::with_range(rough, f64::from(halves) / 2.0).weights.map(|weight| weight + 1.0);
        let mut weights = exact.map(f64::round);
        let error = |index: usize| exact[index] - exact[index].round();
        let worst = (0..CELLS).max_by(|&a, &b| error(a).abs().total_cmp(&error(b).abs()));
        let is_even = weights.iter().sum::<f64>() % 2.0 == 0.0;
        if is_even && let Some(worst) = worst {
            weights[worst] += error(worst).signum();
        }
        Scale::new(weights)
    })
}

/// Two changes by one, which keep the sum odd.
pub fn neighbours(scale: &Scale) -> impl Iterator<Item = Scale> + use<> {
    let weights = scale.weights;
    let changes = || (0..CELLS).flat_map(|index| [(index, 1.0), (index, -1.0)]);
    let pairs =
        changes().flat_map(move |a| changes().filter(move |b| a <= *b).map(move |b| [a, b]));
    pairs.map(move |pair| {
        let mut weights = weights;
        for (index, by) in pair {
            weights[index] += by;
        }
        Scale::new(weights)
    })
}
