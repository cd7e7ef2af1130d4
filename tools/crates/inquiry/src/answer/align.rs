//! Matching the sentences of an answer with the heard ones.
//!
//! People start listening early and stop late, and the recogniser may have lost any of it. So this
//! is an edit distance in which both ends of the heard text are free.

use std::ops::Range;

use kipagen_captions::sentences::{Heard, Slot};
use kipagen_rule::sentence::Sentence;

/// Sentences on each side of its place that an answer may reach.
const REACH: usize = 4;

// Scores are rough log-odds that two sentences are the same one.

/// For each slot, where the two agree and where they differ. Numbers are often misheard.
const WORDS: [(f32, f32); 5] = [(0.5, -0.5), (1.2, -1.0), (1.2, -1.0), (0.7, -2.0), (1.0, -2.0)];
/// Both are 아니라면, or only one is.
const ELSES: (f32, f32) = (2.0, -5.0);
const LOST: f32 = -0.7;
const NEVER_SAID: f32 = -2.0;
/// Two neighbours were typed in the wrong order.
const EXCHANGED: f32 = -3.0;
const UNREADABLE: f32 = -0.3;
/// More than one sentence outside the place.
const OUTSIDE: f32 = -1.5;
/// For each sentence between the start of the place and that of the answer. It only breaks ties.
const LATE_START: f32 = -0.05;
/// Scores that are closer than this are equally good. It is less than any one word is worth.
const TIE: f32 = 1.0;

#[derive(Clone)]
pub struct Alignment {
    /// The heard sentences that the answer replaces.
    pub replaced: Range<usize>,
    /// For each sentence of the answer, the heard one in its place, if any.
    pub pairs: Vec<Option<usize>>,
}

impl Alignment {
    /// Of one sentence that replaces one other, or none.
    pub fn single(replaced: Range<usize>) -> Alignment {
        Alignment { pairs: vec![replaced.clone().next()], replaced }
    }

    fn is_apart_from(&self, other: &Alignment) -> bool {
        let (a, b) = (&self.replaced, &other.replaced);
        a != b && (a.end <= b.start || b.end <= a.start)
    }
}

/// An earlier answer may have slipped, so what the recogniser wrote there counts too.
fn likeness(said: Sentence, heard: &Heard) -> f32 {
    let recognised =
        heard.recognised.as_deref().map_or(f32::MIN, |written| likeness(said, written));
    let word = |slot: Slot| {
        let (word, (same, other)) = (heard.words[slot as usize], WORDS[slot as usize]);
        match slot.value(said) {
            Some(value) if !word.may_be(value) => other,
            Some(_) if word.fits.is_power_of_two() => same,
            _ => 0.0,
        }
    };
    let kind = match (said.cell().is_none(), heard.is_else()) {
        (true, true) => ELSES.0,
        (false, false) => 0.0,
        _ => ELSES.1,
    };
    recognised.max(kind + Slot::ALL.into_iter().map(word).sum::<f32>())
}

/// The best alignment, then any elsewhere in the place that are as good.
pub fn align(said: &[Sentence], heard: &[Heard], place: Range<usize>) -> Vec<Alignment> {
    let window = place.start.saturating_sub(REACH)
        ..heard.len().min(place.end.max(place.start + said.len()) + REACH);
    let outside = |at: usize| if at + 1 < place.start || at > place.end { OUTSIDE } else { 0.0 };
    let lateness = |start: usize| LATE_START * start.abs_diff(place.start) as f32;
    let paired = |index: usize, at: usize| likeness(said[index], &heard[at]) + outside(at);

    // The best score for so many of `said` and of the window, and how many of each its last step took.
    let starts = (window.start..=window.end).map(|start| (lateness(start), (0u8, 0u8)));
    let mut table = vec![starts.collect::<Vec<_>>()];
    for index in 0..said.len() {
        let mut row = vec![(table[index][0].0 + LOST, (1, 0))];
        for (column, at) in window.clone().enumerate() {
            let skipped = if heard[at].readings.is_empty() { UNREADABLE } else { NEVER_SAID };
            let ways = [
                (table[index][column].0 + paired(index, at), (1, 1)),
                (table[index][column + 1].0 + LOST, (1, 0)),
                (row[column].0 + skipped + outside(at), (0, 1)),
            ];
            let exchange = (index > 0 && column > 0).then(|| {
                let crosswise = paired(index - 1, at) + paired(index, at - 1);
                (table[index - 1][column - 1].0 + crosswise + EXCHANGED, (2, 2))
            });
            row.extend(
                ways.into_iter().chain(exchange).reduce(|a, b| if b.0 > a.0 { b } else { a }),
            );
        }
        table.push(row);
    }

    // The alignment that ends at a column, and how well it fits wherever it starts.
    let last = &table[said.len()];
    let ending_at = |end: usize| {
        let (mut index, mut column, mut pairs) = (said.len(), end, vec![None; said.len()]);
        while index > 0 {
            let (down, across) = table[index][column].1;
            index -= usize::from(down);
            column -= usize::from(across);
            for offset in 0..usize::from(down.min(across)) {
                pairs[index + offset] = Some(window.start + column + offset);
            }
        }
        let replaced = window.start + column..window.start + end;
        (last[end].0 - lateness(replaced.start), Alignment { replaced, pairs })
    };
    let end =
        (0..last.len()).fold(0, |best, end| if last[end].0 > last[best].0 { end } else { best });
    let (fit, best) = ending_at(end);
    // An answer that fills its place has no second one.
    if said.len() >= place.len() {
        return vec![best];
    }
    let is_rival = |(other_fit, other): &(f32, Alignment)| {
        let is_inside = place.start <= other.replaced.start && other.replaced.end <= place.end;
        *other_fit > fit - TIE && is_inside && other.is_apart_from(&best)
    };
    let rivals = (0..last.len()).map(ending_at).filter(is_rival).map(|(_, rival)| rival);
    [best.clone()].into_iter().chain(rivals).collect()
}
