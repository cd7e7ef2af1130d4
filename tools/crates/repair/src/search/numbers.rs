//! Whole weights that may suit a reading: roundings of rough ones, and neighbours of whole ones.

use std::cmp::Ordering;

use kipagen_rule::board::{Board, CELLS, Cell, Mark, Results};
use kipagen_rule::weights::{self, Scale, SolverFailure, Weights, narrowest_wins};

use super::fit;
use super::leaves::HeardLeaves;
use crate::model::{Leads, complexity};
use crate::reading::SpokenNode;

/// What a node that defies the weights costs until the text is read again: a common fault.
const MISFIT: f32 = 3.0;
/// The smallest weights that reverse a win are sought only up to so many nats behind, which is just
/// past the margin of a doubt. Their cost is known well, and each takes a linear program.
const HOPELESS_REVERSAL: f32 = 10.0;
/// The search rounds to no larger weight. It is twice the setter's largest, and finer roundings than
/// that only fit the errors of the rough weights.
pub const HEAVIEST_TRIED: u32 = 64;

/// A quick estimate of the cost. Counting stops once it is sure to be over `ceiling`.
pub fn promise(scale: &Scale, nodes: &[SpokenNode], ceiling: f32) -> f32 {
    let leads = Leads::new(scale);
    let complexity = complexity(scale);
    let misfits = nodes.iter().filter(|node| leads.certain_winner(node.board) != node.winner);
    let too_many = ((ceiling - complexity) / MISFIT + 2.0) as usize;
    MISFIT * misfits.take(too_many).count() as f32 + complexity
}

/// The smallest weights that give the same winners. Boards that `scale` leaves drawn go to whoever
/// holds the first cell, as some weights give too.
pub fn canonical(scale: &Scale) -> Option<Weights> {
    let leads = Leads::new(scale);
    let tie = |board: Board| Mark::BOTH[usize::from(board.o & 1)];
    weights::solve(&Results::new(|board| leads.certain_winner(board).unwrap_or(tie(board)))).ok()
}

/// The best rounding of `rough` to at most `heaviest`, improved step by step.
pub fn rounded(rough: &Scale, heaviest: u32, nodes: &[SpokenNode]) -> Scale {
    let (_, best) = cheapest((f32::INFINITY, rough.clone()), roundings(rough, heaviest), nodes);
    improved(best, nodes)
}

/// Goes to the most promising neighbour until there is none.
pub fn improved(scale: Scale, nodes: &[SpokenNode]) -> Scale {
    let mut best = (promise(&scale, nodes, f32::INFINITY), scale);
    loop {
        let next = cheapest(best.clone(), neighbours(&best.1), nodes);
        if next.0 == best.0 {
            return best.1;
        }
        best = next;
    }
}

fn cheapest(
    first: (f32, Scale),
    others: impl Iterator<Item = Scale>,
    nodes: &[SpokenNode],
) -> (f32, Scale) {
    others.fold(first, |best, other| {
        let cost = promise(&other, nodes, best.0);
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

/// The smallest weights that keep the leaves which `weights` guarantee. Then, since any other rule
/// gives one of the narrowest wins to the other side, the smallest that do that for each.
pub fn smallest(weights: &Weights, nodes: &[SpokenNode]) -> Result<Vec<Scale>, SolverFailure> {
    let mut leaves = HeardLeaves::new(nodes, &weights.scale());
    let mut scales = Vec::from_iter(leaves.smallest()?);
    let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)));
    // Unnamed cells of equal weight are interchangeable. They are given an order all the same, since
    // without one there would be thousands of narrowest wins.
    let unnamed = nodes.iter().fold(u16::MAX, |cells, node| cells & node.board.free());
    let is_lighter = |&(a, b): &(Cell, Cell)| match weights.0[a.index()].cmp(&weights.0[b.index()])
    {
        Ordering::Equal => a.0 < b.0 && (a.bit() | b.bit()) & !unnamed == 0,
        order => order == Ordering::Less,
    };
    let lighter: Vec<_> = pairs.filter(is_lighter).collect();
    for cells in narrowest_wins(&weights.results(), &lighter) {
        // A whole rule gives each win twice, once to each mark, and both are not misheard.
        let heard @ 0..2 = leaves.leaves_for(cells) else { continue };
        // Past this sum, weights are too complex to come close.
        let spare = HOPELESS_REVERSAL - MISFIT * heard as f32;
        let ceiling = weights.total(u16::MAX) as f64 * f64::from(spare / (CELLS - 1) as f32).exp();
        scales.extend(leaves.smallest_against(cells, ceiling)?);
    }
    Ok(scales)
}
