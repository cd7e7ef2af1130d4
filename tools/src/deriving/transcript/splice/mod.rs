//! Putting answers in the place of what the recogniser wrote.

mod align;
#[cfg(test)]
mod tests;

use std::ops::Range;

use kipagen_captions::Stream;
use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::{Sentence, in_shorthand};

use self::align::{Alignment, align};
use super::answers::{Answer, At};
use super::questions::wording;
use super::{Method, Question, Refusal, Transcript};
use crate::messages::{Text, text};
use crate::problem::{Label, Problem};

/// A place may be this many sentences long, so that aligning stays quick.
const MAX_PLACE: usize = 4000;

impl Transcript {
    /// Starts again from what the recogniser wrote. The result tells the user of each answer that
    /// changes an earlier one.
    pub fn answer(&mut self, answers: Vec<Answer>) -> Result<Vec<Text>, Box<Refusal>> {
        self.answers.clear();
        let mut notes = Vec::new();
        for (number, answer) in answers.iter().enumerate() {
            let place = self.find(answer)?;
            match self.add_answer(answer.clone(), None) {
                Ok(more) => notes.extend(more),
                // One that has no sure place gives way to a later one for that passage.
                Err(_) if answers[number + 1..].iter().any(|it| self.reaches(it, &place)) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(notes)
    }

    /// Replaces whatever `answer` overlaps. `open` are the questions that the answers so far leave;
    /// if they are not given, they are worked out when needed. A refusal changes nothing.
    pub fn add_answer(
        &mut self,
        answer: Answer,
        open: Option<&[Question]>,
    ) -> Result<Vec<Text>, Box<Refusal>> {
        let alignment = self.locate(&answer, open)?;
        let (answered, notes) =
            (self.sentences(&answer, &alignment), self.changes(&answer, &alignment));
        let rest = |part: &[Heard]| -> Vec<Heard> {
            let kept = |heard: &Heard| {
                if self.is_restated(heard, &answer) {
                    heard.recognised.as_deref().cloned()
                } else {
                    Some(heard.clone())
                }
            };
            part.iter().filter_map(kept).collect()
        };
        let Range { start, end } = alignment.replaced;
        self.answered =
            [rest(&self.heard()[..start]), answered, rest(&self.heard()[end..])].concat();
        self.answers.push(answer);
        Ok(notes)
    }

    /// Whether `heard` is from an earlier answer for the very same place. Then `later` replaces it
    /// wherever it went, unless `later` is only a short reply.
    fn is_restated(&self, heard: &Heard, later: &Answer) -> bool {
        later.sentences.len() > 1 && heard.answer.is_some_and(|it| self.answers[it].at == later.at)
    }

    fn locate(
        &self,
        answer: &Answer,
        open: Option<&[Question]>,
    ) -> Result<Alignment, Box<Refusal>> {
        let (place, said) = (self.find(answer)?, &answer.sentences[..]);
        let mut fits = align(said, self.heard(), place.clone());
        let is_short = said.len() == 1 && fits[0].replaced != place;
        if !is_short && fits.len() == 1 {
            return Ok(fits.remove(0));
        }
        let questions = open.map_or_else(|| self.open_questions(), <[_]>::to_vec);
        let own = questions.iter().find(|question| question.at == answer.at.to_string());
        let is_written = |at: usize| self.heard()[at].best().is_some_and(|it| is_same(it, said[0]));
        match own.and_then(|question| self.in_brackets(question, &place)) {
            // Where something was lost, a sentence that the passage has is not the lost one.
            Some(asked) if is_short && !(asked.is_empty() && place.clone().any(is_written)) => {
                return Ok(Alignment::single(asked));
            }
            // Unlike a time, a line is exact.
            None if is_short
                && own.is_none()
                && place.len() == 1
                && !matches!(answer.at, At::Seconds(_)) =>
            {
                return Ok(Alignment::single(place));
            }
            _ => {}
        }
        let asked: Vec<_> =
            questions.iter().filter_map(|it| self.in_brackets(it, &place)).collect();
        let is_asked = |Alignment { replaced, .. }: &&Alignment| {
            asked.iter().any(|it| replaced == it || replaced.contains(&it.start) && !it.is_empty())
        };
        match (&fits[..], &fits.iter().filter(is_asked).collect::<Vec<_>>()[..]) {
            ([only], _) | (_, &[only]) => Ok(only.clone()),
            _ => {
                let questions = vec![own.cloned().unwrap_or_else(|| self.ask_again(answer, place))];
                let problem = self.two_places(answer, &fits[..2]);
                Err(Box::new(Refusal { questions, ..problem.into() }))
            }
        }
    }

    fn open_questions(&self) -> Vec<Question> {
        self.derive(Method::default()).map_or_else(|it| it.questions, |(rules, _)| rules.questions)
    }

    /// The heard sentence that a question shows in brackets, if its passage lies near `place`. The
    /// range is empty where the brackets stand for a loss.
    fn in_brackets(&self, question: &Question, place: &Range<usize>) -> Option<Range<usize>> {
        fn words(text: &str) -> Vec<&str> {
            text.split([' ', '[', ']', '…']).filter(|word| !word.is_empty()).collect()
        }
        let shown = words(&question.heard);
        let (before, rest) = question.heard.split_once('[')?;
        let (offset, length) = (words(before).len(), words(rest.split_once(']')?.0).len());
        let is_passage = |&start: &usize| {
            let passage = self.heard().get(start..start + shown.len());
            passage
                .is_some_and(|passage| passage.iter().map(Heard::brief).eq(shown.iter().copied()))
        };
        let starts = place.start.saturating_sub(shown.len())..=place.end;
        let start = starts.filter(is_passage).min_by_key(|&start| {
            self.place(self.heard()[start].span.start).line.abs_diff(question.line)
        })?;
        Some(start + offset..start + offset + length)
    }

    /// The question for the passage of the answer that gave the heard sentence at `at`.
    pub(super) fn ask_anew(&self, at: usize) -> Option<Question> {
        let answer = &self.answers[self.heard()[at].answer?];
        let place = self.find(answer).ok().filter(|it| !it.is_empty()).unwrap_or(at..at + 1);
        Some(self.ask_again(answer, place))
    }

    /// The question for all of an answer's place, which must hold a sentence.
    fn ask_again(&self, answer: &Answer, place: Range<usize>) -> Question {
        let (at, passage) = (answer.at.to_string(), &self.heard()[place]);
        let heard = passage.iter().map(Heard::brief).collect::<Vec<_>>().join(" ");
        let seconds = match &answer.at {
            At::Seconds(seconds) => Some((*seconds.start(), *seconds.end())),
            At::Lines(_) | At::Sentences(_) => None,
        };
        let (start, end) = seconds.unzip();
        let line = self.place(passage[0].span.start).line;
        let ask = wording(&Text::from(&at), &heard, &Text::default()).to_string();
        Question { at, start, end, line, ask, heard, choices: Vec::new() }
    }

    fn two_places(&self, answer: &Answer, fits: &[Alignment]) -> Problem {
        let label = |fit: &Alignment| {
            let span = self.heard()[fit.replaced.start.min(self.heard().len() - 1)].span.clone();
            Label {
                place: self.place(span.start),
                ..Label::new(self.stream.excerpt(span), text!("could-start-here"))
            }
        };
        let problem =
            Problem::new(text!("two-places", at = &answer.at)).help(text!("give-neighbours"));
        fits.iter().map(label).fold(problem, Problem::label)
    }

    /// The sentences of the answer, each with all that was heard in its place before.
    fn sentences(&self, answer: &Answer, alignment: &Alignment) -> Vec<Heard> {
        let (heard, replaced) = (self.heard(), &alignment.replaced);
        let mut end = replaced.start.checked_sub(1).map_or(0, |before| heard[before].span.end);
        let recognised = self.recognised(answer, alignment, end);
        let sentence = |(index, recognised): (usize, Option<&Heard>)| {
            let span = recognised.map_or(end..end, |it| it.span.clone());
            end = span.end;
            let old = alignment.pairs[index].map(|at| &heard[at]).filter(|it| it.answer.is_some());
            Heard {
                answer: Some(self.answers.len()),
                recognised: recognised.cloned().map(Box::new),
                earlier: old
                    .iter()
                    .flat_map(|it| it.earlier.iter().copied().chain(it.best()))
                    .collect(),
                is_unsure: answer.is_unsure[index],
                ..Heard::new(span, Some(answer.sentences[index]))
            }
        };
        recognised.into_iter().enumerate().map(sentence).collect()
    }

    /// What the recogniser wrote for each sentence of the answer, whose text starts at `offset`.
    fn recognised(&self, answer: &Answer, fit: &Alignment, offset: usize) -> Vec<Option<&Heard>> {
        let heard = self.heard();
        if fit.pairs.len() == 1 || heard[fit.replaced.clone()].iter().all(|it| it.answer.is_none())
        {
            return fit.pairs.iter().map(|&pair| heard[pair?].written()).collect();
        }
        // An earlier answer that slipped may have been paired wrongly, or have left a sentence out.
        let end = heard.get(fit.replaced.end).map_or(usize::MAX, |next| next.span.start);
        let written = &self.hearing.heard[self.number(offset) - 1..self.number(end) - 1];
        let pairs = align(&answer.sentences, written, 0..written.len()).remove(0).pairs;
        pairs.into_iter().map(|pair| Some(&written[pair?])).collect()
    }

    /// A note for each earlier answer that this one differs from.
    fn changes(&self, answer: &Answer, alignment: &Alignment) -> Vec<Text> {
        let is_replaced = |at: &usize| {
            alignment.replaced.contains(at) || self.is_restated(&self.heard()[*at], answer)
        };
        let replaced = (0..self.heard().len()).filter(is_replaced);
        let before: Vec<Sentence> =
            replaced.clone().filter_map(|at| self.heard()[at].best()).collect();
        let is_kept = |at: usize| {
            let index = alignment.pairs.iter().position(|&pair| pair == Some(at));
            index.is_some_and(|index| self.heard()[at].best() == Some(answer.sentences[index]))
        };
        let adds = alignment.pairs.contains(&None);
        let changed = replaced.filter(|&at| adds || !is_kept(at));
        let mut numbers: Vec<usize> = changed.filter_map(|at| self.heard()[at].answer).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let (old, new) = (in_shorthand(&before), in_shorthand(&answer.sentences));
        let note = |number: usize| {
            let (later, earlier) = (&answer.at, &self.answers[number].at);
            text!("answer-replaces", later, earlier, new = &new, old = &old)
        };
        numbers.into_iter().map(note).collect()
    }

    fn reaches(&self, answer: &Answer, place: &Range<usize>) -> bool {
        self.find(answer).is_ok_and(|it| it.start < place.end && place.start < it.end)
    }

    /// The heard sentences that lie at the answer's place.
    fn find(&self, answer: &Answer) -> Result<Range<usize>, Problem> {
        let (heard, cues) = (self.heard(), self.stream.cues());
        let position = |heard: &Heard| match answer.at {
            At::Seconds(_) => Stream::seconds_at(&cues, heard.span.start.midpoint(heard.span.end)),
            At::Lines(_) => f64::from(
                self.stream.place(heard.span.end.saturating_sub(1).max(heard.span.start)).line,
            ),
            At::Sentences(_) => self.number(heard.span.start) as f64,
        };
        let (At::Seconds(range) | At::Lines(range) | At::Sentences(range)) = &answer.at;
        let (from, to) = (f64::from(*range.start()), f64::from(*range.end()));
        let refusal =
            |cause: Text| Err(Problem::new(text!("answer-has-no-place", at = &answer.at, cause)));
        let (is_timed, last) =
            (matches!(answer.at, At::Seconds(_)), heard.last().map_or(0.0, position));
        if is_timed && cues.is_empty() {
            return refusal(text!("no-times"));
        }
        // The end of the video may be what was lost.
        if from > last + if is_timed { 60.0 } else { 2.0 } {
            return refusal(text!("ends-before"));
        }
        let start = heard.iter().position(|it| position(it) >= from).unwrap_or(heard.len());
        let length =
            heard[start..].iter().take(MAX_PLACE + 1).take_while(|it| position(it) <= to).count();
        if length > MAX_PLACE {
            return refusal(text!("long-place", limit = MAX_PLACE));
        }
        // One time or line is where the answer starts.
        let length = if from == to { length.max(answer.sentences.len()) } else { length };
        Ok(start..heard.len().min(start + length))
    }
}

/// Whatever their openers.
fn is_same(a: Sentence, b: Sentence) -> bool {
    in_shorthand(&[a]) == in_shorthand(&[b])
}
