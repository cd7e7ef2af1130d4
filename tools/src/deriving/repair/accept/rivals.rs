//! The search for other numbers that explain the text nearly as well.

use std::ops::Range;

use rayon::prelude::*;

use super::evidence::Evidence;
use super::settle::Settled;
use crate::board::{CELLS, Cell, Results};
use crate::deriving::repair::search::{Effort, Step};
use crate::deriving::repair::speaker::{
    Leads, Observation, Outcomes, complexity, steps, whole_weights,
};
use crate::deriving::repair::thresholds::{
    HEAVIEST_ROUNDED, HOPELESS, MARGIN, MISFIT, REREAD_AFTER, REREAD_BEFORE, RIVALS_REREAD, WIDTH,
};
use crate::deriving::weights::{Scale, SolverFailure, narrowest_wins};

const EFFORT: Effort = Effort { width: WIDTH, allowance: 0, lost_opening: false };

pub struct Rival {
    pub scale: Scale,
    /// How much worse it explains the text, counting the size of its weights.
    pub behind: f32,
    /// The steps where the two part. None do if the sentences that would are missing.
    pub disputed: Vec<Step>,
}

/// A rival that the solver could not decide on must not pass for one that does not exist.
pub fn closest(settled: &Settled) -> Result<Option<Rival>, SolverFailure> {
    let (ours, nodes) = (settled.weights.scale(), settled.nodes());
    let results = settled.weights.results();
    let leads = Leads::new(ours.clone());
    let promise = |scale: Scale| {
        let theirs = Leads::new(scale);
        let fits =
            |leads: &Leads, node: &Observation| leads.certain_winner(node.board) == node.winner;
        let vote = |node| f32::from(fits(&leads, node)) - f32::from(fits(&theirs, node));
        (MISFIT * nodes.iter().map(vote).sum::<f32>() + complexity(&theirs.scale), theirs.scale)
    };
    let scales: Vec<Scale> =
        neighbours(settled, &nodes, &results)?.into_iter().chain(steps(&ours, &nodes)).collect();
    let mut ranked: Vec<(f32, Scale)> = scales.into_par_iter().map(promise).collect();
    ranked.retain(|(cost, _)| *cost < complexity(&ours) + HOPELESS);
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let others = ranked.into_iter().map(|(_, scale)| scale).filter(|scale| !scale.gives(&results));
    let others: Vec<Scale> = others.take(RIVALS_REREAD).collect();
    let rivals: Vec<Rival> = others.into_par_iter().map(|scale| reread(settled, scale)).collect();
    Ok(rivals.into_iter().min_by(|a, b| a.behind.total_cmp(&b.behind)))
}

/// Any other rule gives one of the narrowest wins to the other side. For each of those, the
/// smallest weights that do so and keep the rest of the evidence.
fn neighbours(
    settled: &Settled,
    nodes: &[Observation],
    results: &Results,
) -> Result<Vec<Scale>, SolverFailure> {
    let weights = settled.weights;
    let mut evidence = Evidence::new(nodes, &weights.scale());
    evidence.smallest()?;
    let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)));
    let lighter: Vec<_> =
        pairs.filter(|(a, b)| weights.0[a.index()] < weights.0[b.index()]).collect();
    // Past this sum, weights are too complex to come close even if they save a fault.
    let ceiling =
        weights.total(u16::MAX) as f64 * f64::from((MARGIN + MISFIT) / (CELLS - 1) as f32).exp();
    let against = |cells| evidence.smallest_against(cells, ceiling);
    let scales: Vec<_> = narrowest_wins(results, &lighter).into_par_iter().map(against).collect();
    scales.into_iter().filter_map(Result::transpose).collect()
}

/// Reads again under `scale`, but only around the sentences that it sees differently.
fn reread(settled: &Settled, scale: Scale) -> Rival {
    let Settled { estimate, weights, redundancy } = settled;
    let (ours, steps) = (weights.scale(), &estimate.reading.steps);
    let differs = |step: &&Step| {
        step.nodes().any(|(board, _)| scale.certain_winner(board) != ours.certain_winner(board))
    };
    let disputed: Vec<Step> = steps.iter().filter(differs).copied().collect();
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for step in &disputed {
        let next = step.at.saturating_sub(REREAD_BEFORE)
            ..(step.at + REREAD_AFTER).min(estimate.text.heard.len());
        match stretches.last_mut() {
            Some(last) if last.end >= next.start => last.end = next.end,
            _ => stretches.push(next),
        }
    }
    let mut behind = complexity(&scale) - complexity(&ours);
    let outcomes = [&ours, &scale].map(|scale| Outcomes::exact(scale, *redundancy));
    for stretch in stretches {
        let guide = &steps[steps.partition_point(|step| step.at < stretch.start)..];
        let cost = |outcomes| {
            estimate.decoder(outcomes).decode(guide, stretch.clone(), EFFORT, None).0.cost
        };
        behind += cost(&outcomes[1]) - cost(&outcomes[0]);
        if behind > HOPELESS {
            break;
        }
    }
    Rival { scale, behind, disputed }
}

/// With `cell` as far on the other side of the median, which is what its other mark comes to.
fn reflected(scale: &Scale, cell: Cell) -> Scale {
    let mut weights = scale.weights;
    let median = scale.sorted(!cell.bit()).nth(CELLS / 2 - 1).unwrap_or(cell);
    weights[cell.index()] = 2.0 * weights[median.index()] - weights[cell.index()];
    Scale::new(weights)
}

/// The rule with the other mark in its first test, which has no mirror image to confirm it.
pub fn other_root_mark(settled: &Settled) -> Option<Rival> {
    let Settled { estimate, weights, redundancy } = settled;
    let root = estimate.reading.steps.iter().position(|step| step.said().is_some())?;
    let step = estimate.reading.steps[root];
    let (mut flipped, ours) = (estimate.reading.clone(), weights.scale());
    flipped.flip(root);
    let nodes = flipped.observations(estimate.text.heard);
    let scale =
        whole_weights(&reflected(&ours, step.said()?.cell()?), HEAVIEST_ROUNDED, None, &nodes);
    let cost = |reading, scale| {
        estimate.cost_of(reading, &Outcomes::exact(scale, *redundancy)) + complexity(scale)
    };
    let behind = cost(&flipped, &scale) - cost(&estimate.reading, &ours);
    (!scale.gives(&weights.results())).then(|| Rival { scale, behind, disputed: vec![step] })
}
