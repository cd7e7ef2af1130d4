//! The stages in order, from a transcript's bytes to its rules and weights.

mod answers;
mod doubling;
mod plain;
mod questions;
mod refusal;
mod repairs;
mod signs;
mod splice;

pub use answers::Answer;
use kipagen_captions::Place;
use kipagen_captions::sentences::{self, Heard, Hearing};
use kipagen_captions::{self as captions, Stream};
use kipagen_repair::doubts::{self, Doubt, Matter};
use kipagen_repair::{self as repair, Cause, Rejection, Repaired};
use kipagen_rule::board::Results;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;
pub use questions::Question;
#[cfg(feature = "cli")]
pub use questions::recall_doubt;
pub use repairs::Repair;

use self::plain::{Plain, Reading};
use crate::problem::Problem;

/// A rule with fewer sentences was written by hand, or is too short to correct itself.
const SHORT: usize = 150;
/// With more sentences in a line, a line is no place.
const CROWDED: usize = 4;

pub struct Transcript {
    pub stream: Stream,
    /// As the recogniser wrote it.
    pub hearing: Hearing,
    /// Where the longest second copy of some sentences was left out, and how many were in all.
    pub copies: Option<(Place, usize)>,
    pub answers: Vec<Answer>,
    /// The heard sentences with the answers in their places. Empty if there are no answers.
    answered: Vec<Heard>,
}

/// A tree, and where its sentences came from.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the library shows only some fields"))]
pub struct Rules {
    pub tree: Tree,
    pub results: Results,
    /// For each sentence of the tree, which of the hearing it is. None if that lacks it.
    pub origins: Vec<Option<usize>>,
    pub repairs: Vec<Repair>,
    /// The gravest doubt that is left, and what settles all of them.
    pub doubt: Option<String>,
    pub questions: Vec<Question>,
    /// That of the first sentence, if two weights rest on it and nothing else confirms it.
    pub unconfirmed_line: Option<u32>,
    /// Other weights were ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
    /// How many of the tree's sentences were never heard, but grown from the weights.
    pub grown: usize,
}

/// Why a transcript gave no weights, and what would settle that.
#[derive(Debug)]
pub struct Refusal {
    pub problem: Problem,
    pub questions: Vec<Question>,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        Refusal { problem, questions: Vec::new() }
    }
}

impl From<Problem> for Box<Refusal> {
    fn from(problem: Problem) -> Box<Refusal> {
        Box::new(problem.into())
    }
}

impl Transcript {
    pub fn read(bytes: &[u8]) -> Result<Transcript, Problem> {
        let stream = captions::read(bytes)?;
        let hearing = sentences::read(&stream)?;
        let mut transcript =
            Transcript { stream, hearing, copies: None, answers: Vec::new(), answered: Vec::new() };
        transcript.drop_copies();
        Ok(transcript)
    }

    fn heard(&self) -> &[Heard] {
        if self.answers.is_empty() { &self.hearing.heard } else { &self.answered }
    }

    /// Which sentence of the hearing, counted from 1, is at `offset` in the text or next after it.
    fn number(&self, offset: usize) -> usize {
        1 + self.hearing.heard.partition_point(|heard| heard.span.end <= offset)
    }

    pub fn place(&self, offset: usize) -> Place {
        let (place, number) = (self.stream.place(offset), self.number(offset));
        let shares_line = |index: Option<usize>| {
            let other = index.and_then(|index| self.hearing.heard.get(index));
            other.is_some_and(|other| self.stream.place(other.span.start).line == place.line)
        };
        let is_crowded = shares_line((number - 1).checked_sub(CROWDED))
            || shares_line(Some(number - 1 + CROWDED));
        Place { sentence: is_crowded.then_some(number as u32), ..place }
    }

    /// The tree of the transcript as it stands, whether or not any weights fit it.
    #[cfg(feature = "cli")]
    pub fn as_heard(&self) -> Result<Rules, Problem> {
        let tree = self.plain_tree().map_err(|flaw| flaw.problem)?;
        Ok(self.rules(tree.results(), tree, &self.in_order(), &[]))
    }

    /// As `derive` with `strict`, but with no search for the faults of a broken text.
    pub fn derive_plainly(&self) -> Result<(Rules, Weights), Problem> {
        match self.plain() {
            Plain::Broken(flaw) => Err(flaw.problem),
            Plain::Sound(_) | Plain::Suspect(..) => {
                self.derive(true, &|_| {}).map_err(|refusal| refusal.problem)
            }
        }
    }

    /// The weights, repairing the transcript if it has to. With `strict` it fails instead, and
    /// points at what it would have repaired. `progress` is told the share of the work allowed
    /// that has been done.
    pub fn derive(
        &self,
        strict: bool,
        progress: &dyn Fn(f64),
    ) -> Result<(Rules, Weights), Box<Refusal>> {
        let repair = || repair::repair(self.heard(), &self.stream.cues(), progress);
        let (flaw, outcome) = match self.plain() {
            Plain::Sound(reading) => return Ok(self.unrepaired(reading, None)),
            Plain::Broken(flaw) if flaw.spot.is_none() => return Err(flaw.problem.into()),
            Plain::Broken(flaw) => (flaw, repair()),
            // A rule may really ask twice. It doesn't if it makes sense with the two set apart.
            Plain::Suspect(reading, flaw, doubt) => match repair() {
                Ok(repaired) if repaired.weights == reading.weights => {
                    return Ok(self.unrepaired(reading, None));
                }
                outcome @ (Ok(_)
                | Err(Rejection { cause: Cause::Doubt | Cause::Answer(..), .. })) => {
                    (flaw, outcome)
                }
                Err(_) => return Ok(self.unrepaired(reading, Some(doubt))),
            },
        };
        let Repaired { tree, origins, weights, doubts, rests_on_real_video } =
            outcome.map_err(|rejection| self.unrepairable(&flaw, rejection))?;
        if strict {
            let edits = repair::edits(&tree, &origins, self.heard());
            return Err(self.likely_faults(flaw.problem, &tree, &edits).into());
        }
        let rules = self.rules(tree.results(), tree, &origins, &doubts);
        Ok((Rules { rests_on_real_video, ..rules }, weights))
    }

    fn in_order(&self) -> Vec<Option<usize>> {
        (0..self.heard().len()).map(Some).collect()
    }

    fn unrepaired(&self, reading: Reading, doubt: Option<Doubt>) -> (Rules, Weights) {
        let Reading { tree, results, weights } = reading;
        let origins = self.in_order();
        let unseen = doubts::unseen(&tree, &origins, &weights, self.heard());
        let doubts: Vec<Doubt> = doubt.into_iter().chain(unseen).collect();
        (self.rules(results, tree, &origins, &doubts), weights)
    }

    /// `origins` are among the sentences with the answers in their places.
    fn rules(
        &self,
        results: Results,
        tree: Tree,
        origins: &[Option<usize>],
        doubts: &[Doubt],
    ) -> Rules {
        let (repairs, written) = self.repairs(&tree, origins);
        let root = tree.sentences()[0].cell();
        let is_unconfirmed = doubts.iter().any(|doubt| match (doubt.matter, root) {
            (Matter::Names(cells), Some(root)) => cells & root.bit() != 0,
            (Matter::Unnamed(_, named) | Matter::Answered(named), _) => Some(named) == root,
            _ => false,
        });
        let edits = repair::edits(&tree, origins, self.heard());
        let losses = edits.iter().filter(|it| it.said.len() > it.heard.len());
        let losses: Vec<usize> = losses.map(|it| it.heard.end).collect();
        let questions = self.questions(doubts, &losses).into_iter().map(|(question, _)| question);
        Rules {
            results,
            tree,
            origins: written,
            repairs,
            doubt: doubts.first().map(|doubt| questions::describe(doubt.matter).to_string()),
            questions: questions.collect(),
            unconfirmed_line: is_unconfirmed.then(|| self.place(self.heard()[0].span.start).line),
            rests_on_real_video: false,
            grown: origins.iter().filter(|origin| origin.is_none()).count(),
        }
    }
}
