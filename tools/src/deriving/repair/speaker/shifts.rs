//! Weights that differ in the gap between one group of cells and all the others.
//!
//! Wrong marks in a reading shrink such a gap, and only a few early leaves measure it. Once those
//! count as misread, the rest of the reading bends to suit, and no small step leads back.

use super::fit::{Observation, Rough, misfits};
use super::leads::Leads;
use crate::board::{CELLS, Cell};
use crate::deriving::repair::thresholds::{EARLY, LATE_SAMPLE, MOST_SHIFT, SHIFT_SHARES};
use crate::deriving::weights::Scale;

fn is_early(node: &Observation) -> bool {
    node.board.marks() <= EARLY
}

/// The heaviest cells, those tested first, and those tested last, in every number.
pub fn groups(scale: &Scale, nodes: &[Observation]) -> Vec<u16> {
    let by_weight: Vec<Cell> = scale.sorted(u16::MAX).collect();
    let mut by_order = by_weight.clone();
    by_order
        .sort_by_cached_key(|&cell| nodes.iter().filter(|it| it.board.get(cell).is_some()).count());
    let last =
        |cells: &[Cell], rank: usize| cells[rank..].iter().map(|cell| cell.bit()).sum::<u16>();
    let at_rank = |rank| [last(&by_weight, rank), last(&by_order, rank), !last(&by_order, rank)];
    (1..CELLS).flat_map(at_rank).collect()
}

pub fn shifted(scale: &Scale, group: u16, by: f64) -> Scale {
    Scale::new(std::array::from_fn(|index| {
        scale.weights[index] + by * f64::from(group >> index & 1)
    }))
}

/// The best shift of rough weights, which may be none.
pub fn leap(rough: Rough, nodes: &[Observation]) -> Rough {
    let scale = rough.scale();
    let (mut sample, late): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| is_early(node));
    sample.extend(late.into_iter().step_by(LATE_SAMPLE));
    let shift = |group, share| rough.with_weights(&shifted(&scale, group, share * scale.range()));
    let others =
        groups(&scale, nodes).into_iter().flat_map(|group| SHIFT_SHARES.map(|it| shift(group, it)));
    let misfit = |rough: Rough| (rough.misfit(&Leads::new(rough.scale()), &sample), rough);
    others.map(misfit).fold(misfit(rough), |a, b| if b.0 < a.0 { b } else { a }).1
}

/// The shift of whole weights that best explains the early nodes, if any does better than none.
pub fn better_shift(scale: &Scale, nodes: &[Observation]) -> Option<Scale> {
    let early: Vec<Observation> = nodes.iter().copied().filter(is_early).collect();
    // The marks of lost tests were chosen to suit these very weights, so they count for less yet.
    let misfit = |scale: &Scale| misfits(scale, &early).map(|it| it.weight.powi(2)).sum::<f32>();
    let ours = Some(misfit(scale)).filter(|&misfit| misfit > 0.0)?;
    let groups = groups(scale, nodes);
    let others = (1..=MOST_SHIFT)
        .flat_map(|by| groups.iter().map(move |&it| shifted(scale, it, f64::from(by))));
    let (theirs, best) = others.map(|it| (misfit(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (theirs < ours).then_some(best)
}
