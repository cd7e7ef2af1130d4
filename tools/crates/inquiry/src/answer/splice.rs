//! Putting an answer in the place of what was heard before.

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;

use super::align::{Alignment, align};
use super::typed::{Answer, At};
use crate::transcript::Testimony;

/// An earlier answer that a later one differs from.
#[derive(Debug)]
pub struct Replacement {
    pub earlier: At,
    pub was: Vec<Sentence>,
    pub later: Answer,
}

pub struct Splice<'a> {
    pub testimony: Testimony<'a>,
    /// The places of the answers before, by which a [`Heard`] names them.
    pub earlier: &'a [At],
    pub answer: &'a Answer,
    pub alignment: Alignment,
}

impl Splice<'_> {
    /// All the heard sentences, with the answer in the place of whatever it overlaps.
    pub fn heard(&self) -> Vec<Heard> {
        let kept = |heard: &Heard| {
            if self.restates(heard) {
                heard.recognised.as_deref().cloned()
            } else {
                Some(heard.clone())
            }
        };
        let heard = self.testimony.heard;
        let replaced = &self.alignment.replaced;
        let before = heard[..replaced.start].iter().filter_map(kept);
        let after = heard[replaced.end..].iter().filter_map(kept);
        before.chain(self.answered()).chain(after).collect()
    }

    pub fn replacements(&self) -> Vec<Replacement> {
        let (heard, Alignment { replaced, pairs }) = (self.testimony.heard, &self.alignment);
        let is_gone = |at: &usize| replaced.contains(at) || self.restates(&heard[*at]);
        let gone: Vec<usize> = (0..heard.len()).filter(is_gone).collect();
        let is_repeated = |at: usize| {
            let index = pairs.iter().position(|&pair| pair == Some(at));
            index.is_some_and(|index| heard[at].best() == Some(self.answer.sentences[index]))
        };
        let adds = pairs.contains(&None);
        let changed = gone.iter().filter(|&&at| adds || !is_repeated(at));
        let mut numbers: Vec<usize> = changed.filter_map(|&at| heard[at].answer).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let was: Vec<Sentence> = gone.iter().filter_map(|&at| heard[at].best()).collect();
        let replacement = |number: usize| Replacement {
            earlier: self.earlier[number].clone(),
            was: was.clone(),
            later: self.answer.clone(),
        };
        numbers.into_iter().map(replacement).collect()
    }

    /// Whether `heard` is from an earlier answer for the very same place. Then this one replaces it
    /// wherever it went, unless this is only a short reply.
    fn restates(&self, heard: &Heard) -> bool {
        self.answer.sentences.len() > 1
            && heard.answer.is_some_and(|number| self.earlier[number] == self.answer.at)
    }

    /// The sentences of the answer, each with all that was heard in its place before.
    fn answered(&self) -> Vec<Heard> {
        let heard = self.testimony.heard;
        let before = self.alignment.replaced.start.checked_sub(1);
        let mut end = before.map_or(0, |before| heard[before].span.end);
        let mut answered = Vec::new();
        for (index, recognised) in self.recognised(end).into_iter().enumerate() {
            let span = recognised.map_or(end..end, |written| written.span.clone());
            end = span.end;
            answered.push(Heard {
                answer: Some(self.earlier.len()),
                recognised: recognised.cloned().map(Box::new),
                earlier: self.alignment.pairs[index]
                    .map_or(Vec::new(), |at| sure_hearings(&heard[at])),
                is_unsure: self.answer.is_unsure[index],
                ..Heard::new(span, Some(self.answer.sentences[index]))
            });
        }
        answered
    }

    /// What the recogniser wrote for each sentence of the answer, whose text starts at `offset`.
    fn recognised(&self, offset: usize) -> Vec<Option<&Heard>> {
        let Testimony { transcript, heard } = self.testimony;
        let Alignment { replaced, pairs } = &self.alignment;
        if pairs.len() == 1 || heard[replaced.clone()].iter().all(|heard| heard.answer.is_none()) {
            return pairs.iter().map(|&pair| heard[pair?].written()).collect();
        }
        // An earlier answer that slipped may have been paired wrongly, or have left a sentence out.
        let end = heard.get(replaced.end).map_or(usize::MAX, |next| next.span.start);
        let written =
            &transcript.hearing.heard[transcript.number(offset) - 1..transcript.number(end) - 1];
        let pairs = align(&self.answer.sentences, written, 0..written.len()).remove(0).pairs;
        pairs.into_iter().map(|pair| Some(&written[pair?])).collect()
    }
}

/// What the answers have given for a sentence with no `?`, the oldest first.
pub fn sure_hearings(heard: &Heard) -> Vec<Sentence> {
    let mut hearings = heard.earlier.clone();
    if heard.answer.is_some() && !heard.is_unsure {
        hearings.extend(heard.best());
    }
    hearings
}
