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
        let (ours, theirs) = (&self.replaced, &other.replaced);
        ours != theirs && (ours.end <= theirs.start || theirs.end <= ours.start)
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
    let table = ScoreTable::new(said, heard, place.clone());
    let (fit, best) = table.ending_at(table.best_end());
    // An answer that fills its place has no second one.
    if said.len() >= place.len() {
        return vec![best];
    }
    let is_rival = |(other_fit, other): &(f32, Alignment)| {
        let is_inside = place.start <= other.replaced.start && other.replaced.end <= place.end;
        *other_fit > fit - TIE && is_inside && other.is_apart_from(&best)
    };
    let all = (0..=table.window.len()).map(|end| table.ending_at(end));
    let rivals = all.filter(is_rival).map(|(_, rival)| rival);
    [best.clone()].into_iter().chain(rivals).collect()
}

/// The best way to some entry of the table, with the sentences that its last step took.
#[derive(Clone, Copy)]
struct Way {
    score: f32,
    said: u8,
    heard: u8,
}

struct ScoreTable {
    place: Range<usize>,
    /// The heard sentences that the answer can reach.
    window: Range<usize>,
    /// By how many sentences of the answer are used up, and then how many of the window.
    rows: Vec<Vec<Way>>,
}

impl ScoreTable {
    fn new(said: &[Sentence], heard: &[Heard], place: Range<usize>) -> ScoreTable {
        let end = place.end.max(place.start + said.len());
        let window = place.start.saturating_sub(REACH)..heard.len().min(end + REACH);
        let mut table = ScoreTable { place, window, rows: Vec::new() };
        let start_at = |start: usize| Way { score: table.lateness(start), said: 0, heard: 0 };
        table.rows = vec![(table.window.start..=table.window.end).map(start_at).collect()];
        for index in 0..said.len() {
            table.rows.push(table.row_for(index, said, heard));
        }
        table
    }

    /// The ways that have used up the answer's sentence at `index`, and all before it.
    fn row_for(&self, index: usize, said: &[Sentence], heard: &[Heard]) -> Vec<Way> {
        let paired = |index: usize, at: usize| likeness(said[index], &heard[at]) + self.outside(at);
        let above = &self.rows[index];
        let mut row = vec![Way { score: above[0].score + LOST, said: 1, heard: 0 }];
        for (column, at) in self.window.clone().enumerate() {
            let mut best =
                Way { score: above[column].score + paired(index, at), said: 1, heard: 1 };
            let mut consider = |way: Way| {
                if way.score > best.score {
                    best = way;
                }
            };
            consider(Way { score: above[column + 1].score + LOST, said: 1, heard: 0 });
            let skipped = if heard[at].readings.is_empty() { UNREADABLE } else { NEVER_SAID };
            consider(Way {
                score: row[column].score + skipped + self.outside(at),
                said: 0,
                heard: 1,
            });
            if index > 0 && column > 0 {
                let crosswise = paired(index - 1, at) + paired(index, at - 1);
                let score = self.rows[index - 1][column - 1].score + crosswise + EXCHANGED;
                consider(Way { score, said: 2, heard: 2 });
            }
            row.push(best);
        }
        row
    }

    fn outside(&self, at: usize) -> f32 {
        if at + 1 < self.place.start || at > self.place.end { OUTSIDE } else { 0.0 }
    }

    fn lateness(&self, start: usize) -> f32 {
        LATE_START * start.abs_diff(self.place.start) as f32
    }

    /// The column at which the best alignment ends. Of equals, it is the first.
    fn best_end(&self) -> usize {
        let last = &self.rows[self.rows.len() - 1];
        let better =
            |best: usize, end: usize| if last[end].score > last[best].score { end } else { best };
        (0..last.len()).fold(0, better)
    }

    /// The alignment that ends at a column, and how well it fits wherever it starts.
    fn ending_at(&self, end: usize) -> (f32, Alignment) {
        let mut index = self.rows.len() - 1;
        let mut column = end;
        let mut pairs = vec![None; index];
        let score = self.rows[index][end].score;
        while index > 0 {
            let Way { said, heard, .. } = self.rows[index][column];
            index -= usize::from(said);
            column -= usize::from(heard);
            for offset in 0..usize::from(said.min(heard)) {
                pairs[index + offset] = Some(self.window.start + column + offset);
            }
        }
        let replaced = self.window.start + column..self.window.start + end;
        (score - self.lateness(replaced.start), Alignment { replaced, pairs })
    }
}
