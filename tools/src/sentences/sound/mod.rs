//! Matching by sound: finds the sentences in text that is not spelt as the grammar spells them.
//!
//! Text becomes sounds (`phones`), which are aligned with the grammar (`lattice`). The cheapest
//! path cuts them into sentences, fragments and filler, and paths near it give other readings.

mod costs;
mod draft;
mod grammar;
mod lattice;
mod paths;
mod phones;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::lattice::Aligner;
pub use self::phones::Phone;

use self::costs::PER_NAT;
use self::draft::Draft;
use self::lattice::WINDOW;
use self::paths::{Paths, Stretch};
use self::phones::Edge;
use super::{Heard, Hearing, Reading};

/// A sentence that starts this near the end of a window is left to the next one.
const OVERLAP: usize = 192;

enum Kind {
    Sentence(Vec<Reading>),
    Fragment,
    Filler,
}

/// Adds what `phones` say to `hearing`.
pub fn listen(aligner: &Aligner, phones: &[Phone], hearing: &mut Hearing) {
    let (mut done, mut in_filler, mut in_fragment) = (0, false, false);
    while done < phones.len() {
        let window = &phones[done..phones.len().min(done + WINDOW)];
        let sure = if done + WINDOW < phones.len() { WINDOW - OVERLAP } else { window.len() };
        let paths = Paths { aligner, phones: window, lattice: aligner.align(window) };
        let stretches = paths.best();
        for (index, stretch) in
            stretches.iter().enumerate().take_while(|(_, it)| it.sounds.start < sure)
        {
            let Range { start, end } = stretch.sounds;
            let end = if stretch.draft.is_some() { end } else { end.min(sure) };
            done += end - start;
            if start == end {
                continue;
            }
            // Neighbours can share a syllable, as in 라며나니고.
            let taken = hearing.heard.last().map_or(0, |last| last.span.end);
            let span = taken.max(window[start].start as usize)..window[end - 1].end as usize;
            let kind = judge(&paths, &stretches, index);
            let (was_filler, was_fragment) = (in_filler, in_fragment);
            in_filler = matches!(kind, Kind::Filler);
            in_fragment = matches!(kind, Kind::Fragment);
            match (kind, hearing.heard.last_mut()) {
                (Kind::Filler, _) => hearing.skipped += usize::from(!was_filler),
                (Kind::Fragment, Some(last)) if was_fragment => last.span.end = span.end,
                (Kind::Fragment, _) => {
                    hearing.heard.push(Heard { span, readings: Vec::new(), exact: false })
                }
                (Kind::Sentence(readings), _) => {
                    hearing.skipped += stretch.interruptions;
                    hearing.heard.push(Heard { span, readings, exact: false });
                }
            }
        }
    }
}

fn judge(paths: &Paths, stretches: &[Stretch], index: usize) -> Kind {
    let stretch = &stretches[index];
    let Some(draft) = stretch.draft else { return Kind::Filler };
    // The more it is mixed with other talk, the better it must be spelt to be more than chance.
    let is_alone = stands_alone(paths.phones, stretches, index);
    let percent = match (draft.is_distinctive(), is_alone, stretch.interruptions == 0) {
        (true, true, true) => 70,
        (true, true, false) | (true, false, true) => 35,
        (true, false, false) => 25,
        (false, true, true) => 25,
        (false, ..) => return Kind::Filler,
    };
    if stretch.mismatch * 100 > stretch.as_filler * percent {
        return Kind::Filler;
    }
    if draft.sentences().is_empty() {
        return Kind::Fragment;
    }
    let trailing = stretches.get(index + 1).filter(|next| next.draft.is_none());
    let ends = [stretch.sounds.end, trailing.unwrap_or(stretch).sounds.end];
    let readings = readings(draft, paths.close_drafts(stretch.sounds.start, ends));
    if readings.is_empty() { Kind::Fragment } else { Kind::Sentence(readings) }
}

/// Whether a few words of the rules make up most of their line, unlike the 4행 4열 of a title.
fn stands_alone(phones: &[Phone], stretches: &[Stretch], index: usize) -> bool {
    let filler = |index: usize| {
        let stretch = stretches.get(index).filter(|it| it.draft.is_none());
        stretch.map_or(0..0, |it| it.sounds.clone())
    };
    let runs_on = |position: usize| phones.get(position).is_some_and(|it| it.edge != Edge::Line);
    let before = filler(index.wrapping_sub(1)).rev().take_while(|&it| runs_on(it + 1)).count();
    let after = filler(index + 1).take_while(|&it| runs_on(it)).count();
    (before + after) * 2 < stretches[index].sounds.len()
}

fn readings(best: Draft, mut drafts: Vec<(Draft, costs::Cost)>) -> Vec<Reading> {
    drafts.sort_by_key(|&(_, cost)| cost);
    let mut readings: Vec<Reading> = Vec::new();
    // With or without its opener it is the same sentence, so that is no doubt.
    for (draft, cost) in drafts.into_iter().filter(|(it, _)| {
        it.opener.is_some() == best.opener.is_some() || it.is_else || best.is_else
    }) {
        for sentence in draft.sentences() {
            if readings.iter().all(|reading| reading.sentence != sentence) {
                readings.push(Reading { sentence, cost: cost as f32 / PER_NAT });
            }
        }
    }
    readings
}
