//! The sentences with the answers in their places, and what they give.

use std::borrow::Cow;
use std::rc::Rc;

use kipagen_captions::sentences::Heard;
use kipagen_repair::Memory;
use kipagen_repair::doubts::Matter;
use kipagen_rule::sentence::Sentence;

use crate::finding::{self, Finding, Former, Method, NoFinding, Seams};
use crate::transcript::{Testimony, Transcript};

/// What an answer did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    AgreesWithReading,
    /// The weights stay.
    CorrectsReading,
    ChangesWeights,
    FindsRule,
    FindsNoRule,
    IsOverruled,
    PassesCheck,
    /// The answers that rested on the listener's ear are set aside.
    FailsCheck,
    /// It says nothing of the sentence that was asked for.
    Misses,
}

/// A sure answer that the rest of the text rules out.
#[derive(Clone, Copy)]
pub struct Overruled {
    /// The heard sentence, and the number of the answer that gave it.
    pub at: usize,
    pub answer: usize,
    pub called_for: Option<Sentence>,
}

impl Overruled {
    fn first(found: &Result<Finding, NoFinding>, heard: &[Heard]) -> Option<Overruled> {
        let finding = found.as_ref().ok()?;
        finding.edits(heard).into_iter().find_map(|edit| {
            let mut sure = edit.heard.filter(|&at| !heard[at].is_unsure);
            let (at, answer) = sure.find_map(|at| Some((at, heard[at].answer?)))?;
            Some(Overruled { at, answer, called_for: finding.reading_of(at) })
        })
    }
}

pub struct Evidence<'a> {
    pub heard: Cow<'a, [Heard]>,
    pub found: Rc<Result<Finding, NoFinding>>,
    pub overruled: Option<Overruled>,
    memory: Memory,
    /// The findings before, one for each set of weights.
    formers: Vec<Rc<Former>>,
    /// Those of the first finding that there was.
    first_seams: Option<Rc<Seams>>,
}

impl<'a> Evidence<'a> {
    pub fn unanswered(transcript: &'a Transcript, method: Method) -> Evidence<'a> {
        let mut memory = Memory::default();
        let found = Rc::new(finding::find(transcript.unanswered(), method, &mut memory, false));
        Evidence {
            heard: Cow::Borrowed(&transcript.hearing.heard),
            found,
            overruled: None,
            memory,
            formers: Vec::new(),
            first_seams: None,
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.found.as_ref().as_ref().ok()
    }

    /// `heard` are its sentences with one more answer. One that only repeats the reading needs no search.
    pub fn with(
        &self,
        transcript: &Transcript,
        heard: Vec<Heard>,
        method: Method,
    ) -> (Evidence<'a>, Effect) {
        let heard: Cow<[Heard]> = Cow::Owned(heard);
        let mut memory = self.memory.clone();
        let mut formers = self.formers.clone();
        let own_seams = || Some(Rc::new(self.finding()?.seams(&self.heard)));
        let first_seams = self.first_seams.clone().or_else(own_seams);
        if self.is_as_read(&heard) {
            let found = Rc::clone(&self.found);
            let overruled = Overruled::first(&found, &heard);
            return (
                Evidence { heard, found, overruled, memory, formers, first_seams },
                Effect::AgreesWithReading,
            );
        }
        if let Some(old) = self.finding().filter(|old| old.fits_sample) {
            formers.retain(|former| former.weights != old.weights);
            formers.push(Rc::new(old.as_former(&self.heard)));
        }
        let was_repaired = self.finding().is_some_and(|old| old.is_repaired);
        let mut found = finding::find(
            Testimony { transcript, heard: &heard },
            method,
            &mut memory,
            was_repaired,
        );
        if let Ok(new) = &mut found {
            formers.iter().for_each(|former| new.hold_against(former, &heard));
            if let Some(earlier) = &first_seams {
                new.seams(&heard).avoid_new(earlier, &mut new.doubts, &heard);
            }
        }
        let effect = match (self.finding(), &found) {
            (_, Err(_)) => Effect::FindsNoRule,
            (None, Ok(_)) => Effect::FindsRule,
            (Some(old), Ok(new)) if old.weights != new.weights => Effect::ChangesWeights,
            (Some(old), Ok(new)) if old.tree != new.tree => Effect::CorrectsReading,
            (Some(_), Ok(_)) => Effect::AgreesWithReading,
        };
        let overruled = Overruled::first(&found, &heard);
        (Evidence { heard, found: Rc::new(found), overruled, memory, formers, first_seams }, effect)
    }

    /// Whether `heard` has the same sentences in the same places, or else those of the best reading.
    fn is_as_read(&self, heard: &[Heard]) -> bool {
        let Some(finding) = self.finding() else { return false };
        // No vote closes this doubt, so only a new search can.
        if finding.doubts.iter().any(|doubt| doubt.matter == Matter::Anything) {
            return false;
        }
        let agrees = |(at, (new, old)): (usize, (&Heard, &Heard))| {
            let is_read = || finding.reading_of(at).is_some_and(|said| new.says(said));
            new.span == old.span && (new.answer == old.answer || is_read())
        };
        heard.len() == self.heard.len() && heard.iter().zip(&*self.heard).enumerate().all(agrees)
    }
}
