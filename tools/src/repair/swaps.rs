//! Rivals in which two cells have each other's weights.
//!
//! Cells near the root are named so seldom that a fault or two can exchange them throughout. Such
//! a rival reads the text with the two names exchanged just as we read the text itself.

use super::budget::OutOfWork;
use super::ear::Ear;
use super::path::Path;
use super::reading::{Action, Reading};
use super::rivals::{HOPELESS, Rival, closest, pairs};
use super::search::{Effort, Search};
use crate::board::{Cell, Results};
use crate::sentences::Sentence;
use crate::weights::Scale;

/// How many of the closest are read again in full.
const REREAD: usize = 2;
const EFFORT: Effort = Effort { width: 16, retries: 2 };

pub fn closest_swap(
    search: Search,
    reading: &Reading,
    results: &Results,
) -> Result<Option<Rival>, OutOfWork> {
    let swaps = pairs().filter(|(a, b)| a < b).map(|pair| (pair, estimate(search, reading, pair)));
    let mut swaps: Vec<_> =
        swaps.filter(|(_, rival)| rival.behind < HOPELESS && !rival.scale.gives(results)).collect();
    swaps.sort_by(|a, b| a.1.behind.total_cmp(&b.1.behind));

    let heard = search.ear.heard;
    let cost = |ear: &Ear| {
        Ok(Search { ear, ..search }.read(Path::default(), 0..heard.len(), EFFORT)?.cost)
    };
    let ours = if swaps.is_empty() { 0.0 } else { cost(search.ear)? };
    for (pair, rival) in swaps.iter_mut().take(REREAD) {
        let mut exchanged = heard.to_vec();
        for reading in exchanged.iter_mut().flat_map(|heard| &mut heard.readings) {
            reading.sentence = exchange(reading.sentence, *pair);
        }
        let theirs =
            cost(&Ear { heard: &exchanged, echoes: search.ear.echoes.clone(), ..*search.ear })?;
        rival.behind = rival.behind.min(theirs - ours);
    }
    Ok(closest(swaps.into_iter().map(|(_, rival)| rival)))
}

/// What it costs to keep our reading, with the two cells exchanged in it.
fn estimate(search: Search, reading: &Reading, pair: (Cell, Cell)) -> Rival {
    let mut weights = search.belief.scale.weights;
    weights.swap(pair.0.index(), pair.1.index());
    let (mut behind, mut first) = (0.0, None);
    for step in &reading.steps {
        if let Action::Take(said) | Action::Invent(said) = step.action
            && exchange(said, pair) != said
        {
            first.get_or_insert(step.at);
            if step.action == Action::Take(said) {
                behind +=
                    search.ear.take(step.at, exchange(said, pair)) - search.ear.take(step.at, said);
            }
        }
    }
    let at = first.unwrap_or(0);
    Rival { scale: Scale::new(weights), behind, stretch: at..at + 1 }
}

fn exchange(mut sentence: Sentence, (a, b): (Cell, Cell)) -> Sentence {
    if let Sentence::Test { cell, .. } = &mut sentence
        && [a, b].contains(cell)
    {
        *cell = if *cell == a { b } else { a };
    }
    sentence
}
