//! Matching by sound: finds the sentences in text that is not spelt as the grammar spells them.
//!
//! Text becomes sounds (`phones`), which are aligned with the grammar (`lattice`). The cheapest
//! path cuts them into sentences, fragments and filler, and paths near it give other readings.

mod costs;
mod filler;
mod grammar;
mod lattice;
mod partial;
mod path_end;
mod paths;
mod phones;
mod stretch;

use std::ops::Range;

use self::costs::{Cost, PER_NAT};
pub use self::lattice::Aligner;
use self::partial::Partial;
use self::path_end::WINDOW;
use self::paths::Paths;
pub use self::phones::Phone;
use self::stretch::{Stretch, stands_alone};
use super::heard::{Heard, Hearing};
use super::words::{Candidate, words};

/// A sentence that starts this near the end of a window is left to the next one.
const OVERLAP: usize = 192;
/// A test with a weak ending may be open instead. That is listed as a doubt, at two fifths the odds.
const OPEN_AFTER_ALL: Cost = 9;

#[derive(Clone, Copy, PartialEq)]
enum StretchKind {
    Sentence,
    /// It is part of a rule, but too little to read.
    Fragment,
    Filler,
}

pub fn listen(aligner: &Aligner, phones: &[Phone]) -> Hearing {
    let mut hearing = Hearing::default();
    let mut done = 0;
    let mut last_kind = None;
    while done < phones.len() {
        let window = &phones[done..phones.len().min(done + WINDOW)];
        let sure = if done + WINDOW < phones.len() { WINDOW - OVERLAP } else { window.len() };
        let paths = Paths::new(aligner, window);
        let stretches = paths.best();
        let settled = stretches.iter().take_while(|stretch| stretch.sounds.start < sure);
        for (index, stretch) in settled.enumerate() {
            let Range { start, end } = stretch.sounds;
            let end = if stretch.partial.is_some() { end } else { end.min(sure) };
            done += end - start;
            if start == end {
                continue;
            }
            // Neighbours can share a syllable, as in 라며나니고.
            let taken = hearing.heard.last().map_or(0, |last| last.span.end);
            let span = taken.max(window[start].start as usize)..window[end - 1].end as usize;
            let (kind, readings) =
                classify(&paths, stretch, stands_alone(window, &stretches, index));
            let goes_on = last_kind.replace(kind) == Some(kind);
            match (kind, hearing.heard.last_mut()) {
                (StretchKind::Filler, _) => hearing.skipped += usize::from(!goes_on),
                (StretchKind::Fragment, Some(last)) if goes_on => {
                    *last = Heard::new(last.span.start..span.end, None);
                }
                (StretchKind::Fragment, _) => {
                    let words = stretch.partial.unwrap_or_default().words(stretch.spellings);
                    hearing.heard.push(Heard { words, ..Heard::new(span, None) });
                }
                (StretchKind::Sentence, _) => {
                    hearing.skipped += stretch.interruptions;
                    let words = words(&readings, stretch.spellings);
                    hearing.heard.push(Heard { readings, words, ..Heard::new(span, None) });
                }
            }
        }
    }
    hearing
}

/// What a stretch is, and its readings if it is a sentence.
fn classify(paths: &Paths, stretch: &Stretch, is_alone: bool) -> (StretchKind, Vec<Candidate>) {
    let Some(partial) = stretch.partial else { return (StretchKind::Filler, Vec::new()) };
    if !stretch.is_convincing(stretch.evidence(), is_alone) {
        return (StretchKind::Filler, Vec::new());
    }
    if partial.sentences().is_empty() {
        return (StretchKind::Fragment, Vec::new());
    }
    let mut partials = paths.close_partials(stretch.sounds.clone());
    if stretch.has_weak_ending && !partials.is_empty() {
        partials.push((partial.without_ending(), OPEN_AFTER_ALL));
    }
    let readings = readings(partial, partials);
    let kind = if readings.is_empty() { StretchKind::Fragment } else { StretchKind::Sentence };
    (kind, readings)
}

fn readings(best: Partial, mut partials: Vec<(Partial, Cost)>) -> Vec<Candidate> {
    // With or without its opener it is the same sentence, so that is no doubt.
    partials.retain(|(partial, _)| partial.opens() == best.opens());
    partials.sort_by_key(|&(_, cost)| cost);
    let mut readings: Vec<Candidate> = Vec::new();
    let mut least = None;
    for (partial, cost) in partials {
        for sentence in partial.sentences() {
            if readings.iter().all(|reading| reading.sentence != sentence) {
                let cost = cost - *least.get_or_insert(cost);
                readings.push(Candidate { sentence, cost: cost as f32 / PER_NAT });
            }
        }
    }
    readings
}
