//! Putting an answer in the place of what the recogniser wrote.
//!
//! People start listening early and stop late, and the recogniser may have lost any of it, so the
//! answer is aligned with the text near its place.

use std::ops::Range;

use super::Transcript;
use super::answers::{Answer, At};
use crate::deriving::captions::Stream;
use crate::deriving::sentences::{Heard, Sentence, Slot};
use crate::problem::Problem;

/// Sentences on each side of its place that an answer may reach.
const REACH: usize = 4;
/// A place may be this many sentences long, so that aligning stays quick.
const MAX_PLACE: usize = 4000;

// Scores are rough log-odds that two sentences are the same one.

/// For each slot, where the two agree and where they differ. Numbers are often misheard.
const WORDS: [(f32, f32); 5] = [(0.5, -0.5), (1.2, -1.0), (1.2, -1.0), (0.7, -2.0), (1.0, -2.0)];
/// Both are 아니라면, or only one is.
const ELSES: (f32, f32) = (2.0, -5.0);
const LOST: f32 = -0.7;
const NEVER_SAID: f32 = -2.0;
const UNREADABLE: f32 = -0.3;
/// More than one sentence outside the place.
const OUTSIDE: f32 = -1.5;
/// For each sentence between the start of the place and that of the answer. It only breaks ties.
const LATE_START: f32 = -0.05;

impl Transcript {
    /// An answer for the very place of an earlier one corrects it.
    pub fn answer(&mut self, answers: Vec<Answer>) -> Result<(), Problem> {
        let is_final =
            |index: usize| answers[index + 1..].iter().all(|it| it.at != answers[index].at);
        let kept: Vec<Answer> =
            (0..answers.len()).filter(|&it| is_final(it)).map(|it| answers[it].clone()).collect();
        let mut heard = if kept.is_empty() { Vec::new() } else { self.hearing.heard.clone() };
        for (number, answer) in kept.iter().enumerate() {
            let place = self.find(answer, &heard)?;
            let (replaced, pairs) = align(&answer.sentences, &heard, place);
            let mut end = replaced.start.checked_sub(1).map_or(0, |before| heard[before].span.end);
            let mut answered = Vec::new();
            for (&said, pair) in answer.sentences.iter().zip(pairs) {
                let old = pair.map(|at| &heard[at]);
                if let Some(old) = old.filter(|old| !is_same(said, old))
                    && let Some(earlier) = old.answer
                {
                    return Err(contradiction(&kept[earlier], old, answer, said));
                }
                let span = old.map_or(end..end, |old| old.span.clone());
                end = span.end;
                let instead_of = old.and_then(|old| old.instead_of.or(old.best()?.cell()));
                answered.push(Heard {
                    answer: Some(number),
                    instead_of,
                    ..Heard::new(span, Some(said))
                });
            }
            heard.splice(replaced, answered);
        }
        (self.answers, self.answered) = (kept, heard);
        Ok(())
    }

    /// The sentences of `heard` that lie at the answer's place.
    fn find(&self, answer: &Answer, heard: &[Heard]) -> Result<Range<usize>, Problem> {
        let cues = self.stream.cues();
        let position = |heard: &Heard| match answer.at {
            At::Seconds(_) => Stream::seconds_at(&cues, heard.span.start.midpoint(heard.span.end)),
            At::Lines(_) => f64::from(
                self.stream.place(heard.span.end.saturating_sub(1).max(heard.span.start)).line,
            ),
            At::Sentences(_) => self.number(heard.span.start) as f64,
        };
        let (At::Seconds(range) | At::Lines(range) | At::Sentences(range)) = &answer.at;
        let (from, to) = (f64::from(*range.start()), f64::from(*range.end()));
        let refusal = |cause: &str| {
            Err(Problem::new(format!("the answer for {} has no place: {cause}", answer.at)))
        };
        let (is_timed, last) =
            (matches!(answer.at, At::Seconds(_)), heard.last().map_or(0.0, position));
        if is_timed && cues.is_empty() {
            return refusal(
                "the transcript has no times, so give a line (812) or a sentence (s640)",
            );
        }
        // The end of the video may be what was lost.
        if from > last + if is_timed { 60.0 } else { 2.0 } {
            return refusal("the transcript ends before that");
        }
        let start = heard.iter().position(|it| position(it) >= from).unwrap_or(heard.len());
        let length =
            heard[start..].iter().take(MAX_PLACE + 1).take_while(|it| position(it) <= to).count();
        if length > MAX_PLACE {
            return refusal(&format!(
                "that is over the limit of {MAX_PLACE} sentences, so give a sentence (s640)"
            ));
        }
        // One time or line is where the answer starts.
        let length = if from == to { length.max(answer.sentences.len()) } else { length };
        Ok(start..heard.len().min(start + length))
    }
}

fn is_same(said: Sentence, heard: &Heard) -> bool {
    let fits =
        |slot: Slot| slot.value(said).is_none_or(|value| heard.words[slot as usize].may_be(value));
    Slot::ALL.into_iter().all(fits) && said.cell().is_none() == heard.is_else()
}

fn likeness(said: Sentence, heard: &Heard) -> f32 {
    let word = |slot: Slot| {
        let (word, (same, other)) = (heard.words[slot as usize], WORDS[slot as usize]);
        match slot.value(said) {
            Some(value) if !word.may_be(value) => other,
            Some(_) if word.fits.is_power_of_two() => same,
            _ => 0.0,
        }
    };
    Slot::ALL.into_iter().map(word).sum::<f32>()
        + match (said.cell().is_none(), heard.is_else()) {
            (true, true) => ELSES.0,
            (false, false) => 0.0,
            _ => ELSES.1,
        }
}

/// The stretch of `heard` that `said` replaces, and for each of its sentences the heard one that it
/// is, if any. This is an edit distance in which both ends of `heard` are free.
fn align(
    said: &[Sentence],
    heard: &[Heard],
    place: Range<usize>,
) -> (Range<usize>, Vec<Option<usize>>) {
    let window = place.start.saturating_sub(REACH)
        ..heard.len().min(place.end.max(place.start + said.len()) + REACH);
    let outside = |at: usize| if at + 1 < place.start || at > place.end { OUTSIDE } else { 0.0 };
    // The best score for so many of `said` and of the window, and how many of each its last step took.
    let start = |taken: usize| {
        (LATE_START * (window.start + taken).abs_diff(place.start) as f32, (0u8, 0u8))
    };
    let mut table = vec![(0..=window.len()).map(start).collect::<Vec<_>>()];
    for (index, &sentence) in said.iter().enumerate() {
        let mut row = vec![(table[index][0].0 + LOST, (1, 0))];
        for (column, at) in window.clone().enumerate() {
            let skipped = if heard[at].readings.is_empty() { UNREADABLE } else { NEVER_SAID };
            let ways = [
                (table[index][column].0 + likeness(sentence, &heard[at]) + outside(at), (1, 1)),
                (table[index][column + 1].0 + LOST, (1, 0)),
                (row[column].0 + skipped + outside(at), (0, 1)),
            ];
            row.extend(ways.into_iter().reduce(|a, b| if b.0 > a.0 { b } else { a }));
        }
        table.push(row);
    }
    let last = &table[said.len()];
    let end = (0..last.len()).fold(0, |best, it| if last[it].0 > last[best].0 { it } else { best });
    let (mut index, mut column, mut pairs) = (said.len(), end, vec![None; said.len()]);
    while index > 0 {
        let (down, across) = table[index][column].1;
        (index, column) = (index - usize::from(down), column - usize::from(across));
        if (down, across) == (1, 1) {
            pairs[index] = Some(window.start + column);
        }
    }
    (window.start + column..window.start + end, pairs)
}

fn contradiction(earlier: &Answer, old: &Heard, later: &Answer, said: Sentence) -> Problem {
    let old = old.best().map_or(String::new(), |it| it.to_string());
    Problem::new(format!("the answers for {} and {} contradict each other", earlier.at, later.at))
        .note(format!("the first has \"{old}\" where the second has \"{said}\""))
        .help("listen again, and give the one that was wrong anew, with the same place")
}
