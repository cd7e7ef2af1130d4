//! The same numbers on other cells.

use super::settle::Settled;
use crate::board::{Cell, cells_in};
use crate::deriving::repair::channel::{Mentions, Names, Repeat, Text, same_names};
use crate::deriving::repair::doubts::{Doubt, Spot};
use crate::deriving::repair::search::{Reading, Step, renamed};
use crate::deriving::repair::speaker::Outcomes;
use crate::deriving::repair::thresholds::{DOUBT_MARGIN, EARLY, RARELY_NAMED, SLIP};
use crate::deriving::sentences::Sentence;

/// Other names for the cells that explain their mentions nearly as well, and change the rule.
pub fn doubts(settled: &Settled) -> Vec<Doubt> {
    let (reading, text) = (&settled.estimate.reading, settled.estimate.text);
    let scale = settled.weights.scale();
    let mentions = Mentions::new(text, &reading.usage(text.heard.len()));
    let ours = mentions.fit(&same_names()).0;
    let doubt = |names: Names| {
        let moved = Cell::all().filter(|cell| names[cell.index()] != *cell).map(Cell::bit).sum();
        let margin = mentions.fit(&names).0 - ours - saved_by_sparing_answers(settled, moved);
        let margin =
            if is_named_by_strays(reading, text, moved) { margin.min(0.0) } else { margin };
        if margin >= DOUBT_MARGIN || renamed(&scale, &names).weights == scale.weights {
            return None;
        }
        let spot = |step: &Step| Some(Spot::of(step).or_cell(names[step.said()?.cell()?.index()]));
        let spots = reading.tests_of(moved).filter_map(spot);
        Some(Doubt::of_names(
            moved,
            spots.filter(|spot| !spot.is_answered(text.heard)).collect(),
            margin,
        ))
    };
    mentions.renamings().into_iter().filter_map(doubt).collect()
}

/// Whether an early test of one of `cells` was lost, and only a few late mentions tell them apart.
/// Those may all be faults that the reading has put down to a cell that the rule never names.
fn is_named_by_strays(reading: &Reading, text: &Text, cells: u16) -> bool {
    // A double that was read as something else may only stand where a sentence was lost.
    let is_double = |at: usize| text.repeats[at..].iter().take(2).any(|&it| it != Repeat::None);
    let is_lost = |step: &&Step| step.is_loss() || step.is_edit(text.heard) && is_double(step.at);
    let is_early = |step: &Step| step.path.board.marks() <= EARLY;
    let (lost, heard): (Vec<&Step>, Vec<&Step>) = reading.tests_of(cells).partition(is_lost);
    lost.into_iter().any(is_early)
        && heard.len() <= RARELY_NAMED
        && !heard.into_iter().any(is_early)
}

/// An exchange of two cells need not overrule an answer that names one. If their weights are
/// close, the speaker may just have tested them in the other order there.
fn saved_by_sparing_answers(Settled { estimate, weights, redundancy }: &Settled, pair: u16) -> f32 {
    let (reading, heard) = (&estimate.reading, estimate.text.heard);
    let is_of_pair =
        |step: &Step| step.said().and_then(Sentence::cell).is_some_and(|it| pair & it.bit() != 0);
    let is_answer = |step: &&Step| is_of_pair(step) && Spot::of(step).is_answered(heard);
    if pair.count_ones() != 2 || !reading.steps.iter().any(|step| is_answer(&step)) {
        return 0.0;
    }
    let outcomes = Outcomes::exact(&weights.scale(), *redundancy);
    let saved = |(start, step): (usize, &Step)| {
        let cell = step
            .said()?
            .cell()
            .filter(|_| is_of_pair(step) && step.path.board.free() & pair == pair)?;
        let answers = reading.steps[reading.subtree(start)].iter().filter(is_answer).count();
        let other = cells_in(pair & !cell.bit()).next().filter(|_| answers > 0)?;
        let exchange = estimate.decoder(&outcomes).cost_of_exchange(reading, start, other);
        Some((-SLIP.ln() * answers as f32 - exchange).max(0.0))
    };
    reading.steps.iter().enumerate().filter_map(saved).sum()
}
