//! Whether a reading's edits look like mishearing, or like text that belongs to no such rule.

use std::ops::Range;

use crate::board::Cell;
use crate::deriving::repair::Cause;
use crate::deriving::repair::channel::Repeat;
use crate::deriving::repair::search::{Action, Estimate, Step};
use crate::deriving::repair::speaker::groups;
use crate::deriving::repair::thresholds::*;
use crate::deriving::sentences::{Heard, Opener, Sentence, Slot};
use crate::deriving::weights::Scale;

/// Whether the sentences follow each other at all as a rule's do. Shuffled ones don't.
pub fn nests(heard: &[Heard]) -> bool {
    // By whether the sentence before is open, then whether this one opens a chain.
    let mut counts = [[0.0f32; 2]; 2];
    for (before, next) in heard.windows(2).filter_map(|pair| pair[0].best().zip(pair[1].best())) {
        if let Sentence::Test { opener: opener @ (Opener::If | Opener::ElseIf), .. } = next {
            counts[usize::from(before.winner().is_none())][usize::from(opener == Opener::If)] +=
                1.0;
        }
    }
    let [elsewhere, after_open] = counts.map(|[goes_on, opens]| opens / (goes_on + opens).max(1.0));
    // A recogniser that always writes the same opener shows nothing either.
    counts[1].iter().sum::<f32>() < FEWEST_CHAINS
        || !(0.1..0.9).contains(&elsewhere)
        || after_open - elsewhere >= LEAST_NESTING
}

/// Whether the reading departs from the text here in a way that is neither plain to see, as loops
/// and the clock's gaps are, nor the recogniser's usual way with a word.
fn is_fault(estimate: &Estimate, scale: &Scale, step: &Step) -> bool {
    let Estimate { text, channel, .. } = estimate;
    let heard = &text.heard[step.at];
    match step.action {
        Action::Take(said) => {
            let is_changed = |slot: Slot| {
                slot.value(said).is_some_and(|value| !heard.words[slot as usize].may_be(value))
            };
            is_changed(Slot::Mark)
                || is_changed(Slot::Ending)
                || step.is_edit(text.heard) && channel.emissions[step.at].of(said) < UNUSUAL
                || step.nodes().any(|(board, winner)| {
                    winner.is_some() && scale.certain_winner(board) != winner
                })
        }
        Action::Drop => !heard.readings.is_empty() && text.repeats[step.at] != Repeat::Loop,
        Action::Invent(_) | Action::Skip => text.clock.boundaries[step.at].gap == 0,
        Action::Resume { .. } => true,
    }
}

/// For each heard sentence, whether a fault is laid at it.
pub fn faults(estimate: &Estimate, scale: &Scale) -> Vec<bool> {
    let mut faults = vec![false; estimate.text.heard.len()];
    for step in &estimate.reading.steps {
        faults[step.at] |= is_fault(estimate, scale, step);
    }
    faults
}

pub fn rate(faults: &[bool]) -> f32 {
    (1 + faults.iter().filter(|&&fault| fault).count()) as f32 / (2 + faults.len()) as f32
}

/// What is wrong with a reading under `scale`, if anything, and the heard sentences that show it.
pub fn flaw(estimate: &Estimate, scale: &Scale) -> Option<(Cause, Vec<usize>)> {
    let faults = faults(estimate, scale);
    if rate(&faults) > MOST_FAULTS {
        return Some((Cause::TooPoor, Vec::new()));
    }
    let (stretch, surprise) = burst(&faults, rate(&faults).max(0.02));
    if surprise > MOST_BURST {
        return Some((Cause::Stretch(stretch.clone()), vec![stretch.start]));
    }
    if undecided_wins(estimate, scale) > MOST_UNDECIDED {
        return Some((Cause::Uneven, Vec::new()));
    }
    // Each step that ends in a leaf, and the cells that its winner has at best.
    let mut leaves: Vec<(&Step, u16)> = Vec::new();
    for step in estimate.reading.steps.iter().filter(|step| step.taken().is_some()) {
        if let Some((board, Some(winner))) = step.nodes().last() {
            leaves.push((step, !scale.worst_cells(board, winner.other())));
        }
    }
    let crowd = |is_in: &dyn Fn(usize) -> bool| {
        let (inside, outside): (Vec<_>, Vec<_>) = (0..leaves.len()).partition(|&it| is_in(it));
        let places =
            |part: Vec<usize>| part.into_iter().map(|it| leaves[it].0.at).collect::<Vec<_>>();
        crowded_faults(&places(inside), &places(outside), &faults)
    };
    let mut leads: Vec<f64> = leaves.iter().map(|leaf| scale.lead(leaf.1)).collect();
    leads.sort_by(f64::total_cmp);
    let close = leads.get(leads.len() / CLOSEST_PART).copied().unwrap_or(0.0);
    if let Some(places) = crowd(&|leaf| scale.lead(leaves[leaf].1) <= close) {
        return Some((Cause::CloseGames(places.len()), places));
    }
    // If a group's weights are off against the rest, faults crowd where one side has more of it.
    let is_off = |group: u16| {
        let is_uneven = |leaf: usize| {
            (2 * (leaves[leaf].1 & group).count_ones()).abs_diff(group.count_ones()) > 1
        };
        crowd(&is_uneven).is_some()
    };
    let is_misread = |cell: Cell| {
        crowd(&|leaf| leaves[leaf].0.said().and_then(Sentence::cell) == Some(cell)).is_some()
    };
    let nodes = estimate.reading.observations(estimate.text.heard);
    (groups(scale, &nodes).into_iter().any(is_off) || Cell::all().any(is_misread))
        .then(|| (Cause::Uneven, Vec::new()))
}

/// How often a winner was heard where `scale` has none yet, and no heard sentence goes on from there.
/// Weights that are too coarse for the narrow wins leave many. At a gap, the winner may be a later
/// sentence's.
fn undecided_wins(Estimate { reading, text, .. }: &Estimate, scale: &Scale) -> usize {
    let is_undecided = |(index, step): &(usize, &Step)| {
        let Some(Sentence::Test { cell, mark, winner, .. }) = step.taken() else { return false };
        let is_lost = reading.steps.get(index + 1).is_some_and(Step::is_loss);
        text.heard[step.at].best().and_then(Sentence::winner).is_some()
            && scale.certain_winner(step.path.board.with(cell, mark)).is_none()
            && (winner.is_some() || is_lost)
            && !text.borders_gap(step.at)
    };
    reading.steps.iter().enumerate().filter(is_undecided).count()
}

/// The faults `inside`, if those are too many to be chance.
fn crowded_faults(inside: &[usize], outside: &[usize], faults: &[bool]) -> Option<Vec<usize>> {
    let found: Vec<usize> = inside.iter().copied().filter(|&at| faults[at]).collect();
    let elsewhere = outside.iter().filter(|&&at| faults[at]).count();
    let rate = (found.len() + elsewhere) as f32 / (inside.len() + outside.len()) as f32;
    // The log-likelihood ratio of two Poisson rates to one.
    let term = |count: usize, of: usize| {
        count as f32 * (count.max(1) as f32 / (rate * of.max(1) as f32)).ln()
    };
    let surprise = term(found.len(), inside.len()) + term(elsewhere, outside.len());
    (found.len() >= FEWEST_CROWDED
        && found.len() as f32 > rate * inside.len() as f32
        && surprise > MOST_CROWDING)
        .then_some(found)
}

/// The stretch that a much higher rate of faults explains best, and by how many nats.
fn burst(faults: &[bool], usual: f32) -> (Range<usize>, f32) {
    let high = 2.0 * usual + 0.1;
    let (mut best, mut start, mut surprise) = ((0..faults.len(), 0.0), 0, 0.0);
    for (at, &fault) in faults.iter().enumerate() {
        surprise += if fault { high / usual } else { (1.0 - high) / (1.0 - usual) }.ln();
        if surprise <= 0.0 {
            (start, surprise) = (at + 1, 0.0);
        } else if surprise > best.1 {
            best = (start..at + 1, surprise);
        }
    }
    best
}
