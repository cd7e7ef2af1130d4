//! From rough weights to the small whole numbers that are near them.

use super::fit::{Observation, misfits};
use super::shifts::{groups, shifted};
use crate::board::{CELLS, Cell};
use crate::deriving::repair::thresholds::MISFIT;
use crate::deriving::weights::Scale;

/// Large weights are many, so each is less likely: fifteen free numbers of about this size.
pub fn complexity(scale: &Scale) -> f32 {
    let sum: f64 = scale.weights.iter().map(|weight| weight - scale.lightest() + 1.0).sum();
    (CELLS - 1) as f32 * sum.ln() as f32
}

/// The best of `others` and of `rough` at every size up to `heaviest`, rounded and then improved
/// step by step.
pub fn whole_weights(
    rough: &Scale,
    heaviest: usize,
    others: Option<Scale>,
    nodes: &[Observation],
) -> Scale {
    let (lightest, range) = (rough.lightest(), rough.range().max(1e-9));
    let rounded = |halves: usize| {
        Scale::new(
            rough.weights.map(|it| 1.0 + ((it - lightest) / range * halves as f64 / 2.0).round()),
        )
    };
    let mut best = cheapest((2..2 * heaviest).map(rounded).chain(others), nodes);
    loop {
        // Few steps move a lead by more than this.
        let is_close =
            |node: &Observation| best.worst_leads(node.board).iter().any(|lead| lead.abs() <= 4.0);
        let close: Vec<Observation> = nodes.iter().copied().filter(is_close).collect();
        let next = cheapest(steps(&best, nodes), &close);
        let next = cheapest([best.clone(), next].into_iter(), nodes);
        if next.weights == best.weights {
            return best;
        }
        best = next;
    }
}

/// One or two weights changed by one, or a whole group of them.
pub fn steps(scale: &Scale, nodes: &[Observation]) -> impl Iterator<Item = Scale> {
    let changes = || Cell::all().flat_map(|cell| [(cell.bit(), 1.0), (cell.bit(), -1.0)]);
    let pairs =
        changes().flat_map(move |a| changes().filter(move |b| a <= *b).map(move |b| [a, b]));
    let groups = groups(scale, nodes).into_iter().flat_map(|group| [(group, 1.0), (group, -1.0)]);
    let singles = changes().chain(groups).map(|change| [change, (0, 0.0)]);
    singles.chain(pairs).map(|[a, b]| shifted(&shifted(scale, a.0, a.1), b.0, b.1))
}

/// The first of the cheapest.
fn cheapest(scales: impl Iterator<Item = Scale>, nodes: &[Observation]) -> Scale {
    let (mut least, mut best) = (f32::INFINITY, None);
    for scale in scales {
        let complexity = complexity(&scale);
        // Counting stops once it is sure to lose.
        let too_many = ((least - complexity) / MISFIT + 2.0) as usize;
        let cost = MISFIT * misfits(&scale, nodes).take(too_many).count() as f32 + complexity;
        if cost < least || best.is_none() {
            (least, best) = (cost, Some(scale));
        }
    }
    best.expect("there are weights to choose from")
}
