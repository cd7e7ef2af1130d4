//! The stages in order, from a transcript's bytes to its rules and weights.

#[cfg(feature = "cli")]
mod anchors;
mod answers;
mod doubling;
mod plain;
mod questions;
mod refusal;
mod repairs;
mod signs;
mod splice;
mod standing;

use kipagen_captions::sentences::{self, Heard, Hearing};
use kipagen_captions::{self as captions, Place, Stream};
use kipagen_repair::doubts::Matter;
use kipagen_repair::{self as repair, Cause, FitsSample, Rejection};
use kipagen_rule::board::Results;
use kipagen_rule::emit::Caveats;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;

use self::plain::Plain;
use self::standing::Candidate;
use crate::deriving::stand_in;
use crate::problem::Problem;
pub use answers::Answer;
pub use questions::{Question, describe};
pub use repairs::Repair;

#[cfg(feature = "cli")]
pub use anchors::Anchor;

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
    /// False for a best guess.
    pub is_settled: bool,
    /// The gravest doubt that is left, and what settles all of them. Settled rules have one only if
    /// they were taken at their word.
    pub doubt: Option<Matter>,
    pub questions: Vec<Question>,
    /// That of the first sentence, if two weights rest on it and nothing else confirms it.
    pub unconfirmed_line: Option<u32>,
    /// Other weights were ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
    /// How many of the tree's sentences were never heard, but grown from the weights.
    pub grown: usize,
}

/// The rules and their weights, if those are settled.
pub type Outcome = Result<(Rules, Weights), Box<Refusal>>;

/// How to derive.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// Repair nothing, but fail and point at what would have been repaired.
    pub is_strict: bool,
    pub fits_sample: FitsSample<'a>,
    /// It is told the share of the work allowed that has been done.
    pub progress: &'a dyn Fn(f64),
}

impl Default for Method<'_> {
    fn default() -> Self {
        Method { is_strict: false, fits_sample: &|_| true, progress: &|_| {} }
    }
}

/// Why a transcript gave no weights, and what would settle that.
#[derive(Debug)]
pub struct Refusal {
    pub problem: Problem,
    pub questions: Vec<Question>,
    /// The likeliest rules, if only the cells' names or a mark are in doubt.
    pub best_guess: Option<(Rules, Weights)>,
    /// The likeliest weights, if the sample contradicts them.
    pub against_sample: Option<Weights>,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        Refusal { problem, questions: Vec::new(), best_guess: None, against_sample: None }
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

    /// The weights of sentences that kipagen itself has written, and so has no doubt of.
    #[cfg(feature = "cli")]
    pub fn trusted(&self) -> Result<(Rules, Weights), Problem> {
        let rules = self.as_heard()?;
        match kipagen_rule::weights::solve(&rules.results) {
            Ok(weights) => Ok((rules, weights)),
            Err(cause) => Err(self.without_weights(&rules.tree, cause).problem),
        }
    }

    /// As a strict `derive`, but with no search for the faults of a broken text.
    pub fn derive_plainly(&self) -> Outcome {
        match self.plain() {
            Plain::Broken(flaw) => Err(flaw.problem.into()),
            Plain::Sound(_) | Plain::Suspect(..) => {
                self.derive(Method { is_strict: true, ..Method::default() })
            }
        }
    }

    /// The settled weights, after any repair that the transcript needs.
    pub fn derive(&self, method: Method) -> Outcome {
        self.decide(self.likeliest(method)?, method)
    }

    fn likeliest(&self, method: Method) -> Result<Candidate, Box<Refusal>> {
        let Method { is_strict, fits_sample, progress } = method;
        let repair = || repair::repair(self.heard(), &self.stream.cues(), fits_sample, progress);
        let (flaw, outcome) = match self.plain() {
            Plain::Sound(reading) => return Ok(self.at_its_word(reading, fits_sample)),
            Plain::Broken(flaw) if flaw.spot.is_none() => return Err(flaw.problem.into()),
            Plain::Broken(flaw) => (flaw, repair()),
            // A rule may really ask twice. It doesn't if it makes sense with the two set apart.
            Plain::Suspect(reading, flaw, doubt) => match repair() {
                Ok(repaired) if repaired.weights == reading.weights && !repaired.has_rival() => {
                    return Ok(self.at_its_word(reading, fits_sample));
                }
                outcome @ (Ok(_) | Err(Rejection { cause: Cause::Answer(..), .. })) => {
                    (flaw, outcome)
                }
                Err(_) => {
                    let mut candidate = self.at_its_word(reading, fits_sample);
                    let is_by_hand = self.heard().len() < SHORT;
                    let list =
                        if is_by_hand { &mut candidate.notes } else { &mut candidate.doubts };
                    list.insert(0, doubt);
                    return Ok(candidate);
                }
            },
        };
        let repaired = outcome.map_err(|rejection| self.unrepairable(&flaw, rejection))?;
        // So few sentences can be bent to many rules, so the plain fault is the better report.
        if repaired.has_rival() && self.heard().len() < SHORT {
            return Err(self.unrepairable(&flaw, Cause::NotPinned.into()));
        }
        if is_strict {
            let edits = repair::edits(&repaired.tree, &repaired.origins, self.heard());
            return Err(self.likely_faults(flaw.problem, &repaired.tree, &edits).into());
        }
        Ok(repaired.into())
    }

    fn in_order(&self) -> Vec<Option<usize>> {
        (0..self.heard().len()).map(Some).collect()
    }
}

impl Rules {
    /// What a file that is emitted from them has to say.
    pub fn caveats(&self) -> Caveats {
        let doubt = self.doubt.filter(|_| !self.is_settled);
        Caveats {
            is_stand_in: stand_in::is(&self.tree),
            doubt: doubt.map(|matter| describe(matter).to_string()),
        }
    }
}
