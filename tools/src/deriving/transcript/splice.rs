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
    /// A later answer replaces whatever it overlaps, and each sentence keeps what it replaced.
    pub fn answer(&mut self, answers: Vec<Answer>) -> Result<(), Problem> {
        let mut heard = if answers.is_empty() { Vec::new() } else { self.hearing.heard.clone() };
        for (number, answer) in answers.iter().enumerate() {
            let place = self.find(answer, &heard)?;
            let (replaced, pairs) = align(&answer.sentences, &heard, place);
            let mut end = replaced.start.checked_sub(1).map_or(0, |before| heard[before].span.end);
            let mut answered = Vec::new();
            for ((&said, &is_unsure), pair) in
                answer.sentences.iter().zip(&answer.is_unsure).zip(pairs)
            {
                let old = pair.map(|at| &heard[at]);
                let span = old.map_or(end..end, |old| old.span.clone());
                end = span.end;
                let (recognised, earlier) = match old {
                    Some(old) if old.answer.is_some() => (
                        old.recognised.clone(),
                        old.earlier.iter().copied().chain(old.best()).collect(),
                    ),
                    _ => (old.cloned().map(Box::new), Vec::new()),
                };
                answered.push(Heard {
                    answer: Some(number),
                    instead_of: recognised.as_ref().and_then(|it| it.best()?.cell()),
                    recognised,
                    earlier,
                    is_unsure,
                    ..Heard::new(span, Some(said))
                });
            }
            heard.splice(replaced, answered);
        }
        (self.answers, self.answered) = (answers, heard);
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

/// An earlier answer may have slipped, so what the recogniser wrote there counts too.
fn likeness(said: Sentence, heard: &Heard) -> f32 {
    let recognised = heard.recognised.as_deref().map_or(f32::MIN, |it| likeness(said, it));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deriving::sentences::in_shorthand;

    fn answered(text: &str, answers: &[&str]) -> Transcript {
        let mut transcript = Transcript::read(text.replace(' ', "\n").as_bytes()).unwrap();
        transcript.answer(answers.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
        transcript
    }

    #[test]
    fn a_sentence_keeps_every_hearing_of_it() {
        let answers = ["1-3=11X 22XO 33OO", "2=23XO", "2=23XO?"];
        let transcript = answered("11X 21XO 33OO X O", &answers);
        let [first, second] = [0, 1].map(|at| &transcript.heard()[at]);
        assert_eq!(in_shorthand(&second.earlier), "22XO 23XO");
        assert_eq!(in_shorthand(&[second.recognised.as_ref().unwrap().best().unwrap()]), "21XO");
        assert!(second.is_unsure && second.answer == Some(2));
        assert!(!first.is_unsure && first.earlier.is_empty());
    }
}
