//! The stages in order, from a transcript's bytes to its rules and weights.

mod answers;
mod doubling;
mod questions;
mod refusal;
mod repairs;
mod signs;
mod splice;

pub use answers::Answer;
pub use questions::{HOW_TO_ANSWER, Question, WHAT_TO_LISTEN_FOR};
pub use repairs::Repair;

use crate::board::Results;
use crate::deriving::captions::{self, Stream};
use crate::deriving::repair::doubts::{self, Doubt, Matter, Spot};
use crate::deriving::repair::{self, Cause, Repaired};
use crate::deriving::sentences::{self, Heard, Hearing, Sentence};
use crate::deriving::tree::Tree;
use crate::deriving::weights::{self, NoWeights, Weights};
use crate::problem::{Place, Problem};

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
}

/// Why a transcript gave no weights, and what would settle that.
#[derive(Debug)]
pub struct Refusal {
    pub problem: Problem,
    pub questions: Vec<Question>,
    /// Which of the answers it is, if one can't be right.
    pub bad_answer: Option<usize>,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        Refusal { problem, questions: Vec::new(), bad_answer: None }
    }
}

impl From<Problem> for Box<Refusal> {
    fn from(problem: Problem) -> Box<Refusal> {
        Box::new(problem.into())
    }
}

/// Why the plain reading can't be trusted.
struct PlainFailure {
    problem: Problem,
    /// The heard sentence at which that shows, if mishearing could be the cause.
    suspect: Option<Spot>,
    /// What it gives, if its one flaw is that it asks about a cell twice, and that doubt.
    usable: Option<(Plain, Doubt)>,
}

/// What the transcript gives as it stands.
struct Plain {
    tree: Tree,
    results: Results,
    weights: Weights,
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
    pub fn as_heard(&self) -> Result<Rules, Problem> {
        let tree = self.plain_tree().map_err(|failure| failure.problem)?;
        let origins = self.in_order();
        Ok(self.rules(tree.results(), tree, &origins, &[]))
    }

    /// The weights of the transcript as it stands.
    pub fn derive_plainly(&self) -> Result<(Rules, Weights), Problem> {
        match self.plain_reading() {
            Ok(plain) => Ok(self.unrepaired(plain, None)),
            Err(failure) => match failure.usable {
                Some((plain, doubt)) if self.heard().len() < SHORT => {
                    Ok(self.unrepaired(plain, Some(doubt)))
                }
                // Only repair can tell whether that is meant.
                Some(_) => self.derive(true, &|_| {}).map_err(|refusal| refusal.problem),
                None => Err(failure.problem),
            },
        }
    }

    /// The weights, repairing the transcript if it has to. With `strict` it fails instead, and
    /// points at what it would have repaired. `progress` is told the share of the work allowed
    /// that has been done.
    pub fn derive(
        &self,
        strict: bool,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<(Rules, Weights), Box<Refusal>> {
        let mut failure = match self.plain_reading() {
            Ok(plain) => return Ok(self.unrepaired(plain, None)),
            Err(failure) if failure.suspect.is_none() => return Err(failure.problem.into()),
            Err(failure) => failure,
        };
        let outcome = repair::repair(self.heard(), &self.stream.cues(), progress);
        if let Some((plain, doubt)) = failure.usable.take() {
            // A rule may really ask twice. It doesn't if it makes sense with the two set apart.
            match &outcome {
                Ok(repaired) if repaired.weights == plain.weights => {
                    return Ok(self.unrepaired(plain, None));
                }
                Ok(_) | Err(repair::Rejection { cause: Cause::Doubt | Cause::Answer(..), .. }) => {}
                Err(_) => return Ok(self.unrepaired(plain, Some(doubt))),
            }
        }
        let Repaired { tree, origins, weights, doubts } =
            outcome.map_err(|refusal| self.unrepairable(&failure, refusal))?;
        if strict {
            let edits = repair::edits(&tree, &origins, self.heard());
            return Err(self.likely_faults(failure.problem, &tree, &edits).into());
        }
        Ok((self.rules(tree.results(), tree, &origins, &doubts), weights))
    }

    fn in_order(&self) -> Vec<Option<usize>> {
        (0..self.heard().len()).map(Some).collect()
    }

    fn unrepaired(&self, plain: Plain, doubt: Option<Doubt>) -> (Rules, Weights) {
        let Plain { tree, results, weights } = plain;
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
            (Matter::Unnamed(_, named), _) => Some(named) == root,
            _ => false,
        });
        Rules {
            results,
            tree,
            origins: written,
            repairs,
            doubt: doubts.first().map(|doubt| questions::describe(doubt.matter)),
            questions: self.questions(doubts).into_iter().map(|(question, _)| question).collect(),
            unconfirmed_line: is_unconfirmed.then(|| self.place(self.heard()[0].span.start).line),
        }
    }

    fn plain_tree(&self) -> Result<Tree, Box<PlainFailure>> {
        let failure =
            |problem, spot| Box::new(PlainFailure { problem, suspect: Some(spot), usable: None });
        let only_reading = |(index, heard): (usize, &Heard)| match heard.readings[..] {
            [reading] => Ok(reading.sentence),
            _ => Err(failure(self.unclear(index), Spot::heard(index))),
        };
        let sentences: Vec<Sentence> =
            self.heard().iter().enumerate().map(only_reading).collect::<Result<_, _>>()?;
        Tree::parse(sentences).map_err(|flaw| {
            let spot = flaw.at().map_or(Spot::after(self.heard()), Spot::heard);
            failure(self.no_tree(flaw), spot)
        })
    }

    fn plain_reading(&self) -> Result<Plain, Box<PlainFailure>> {
        let failure = |problem, suspect: Option<usize>| {
            Box::new(PlainFailure { problem, suspect: suspect.map(Spot::heard), usable: None })
        };
        let tree = self.plain_tree()?;
        let results = tree.results();
        match weights::solve(&results) {
            Ok(weights) if !tree.has_dead_branch() => Ok(Plain { tree, results, weights }),
            // A wrong mark at the root can leave other weights, and only dead branches to show it.
            Ok(_) if signs::another_root_fits(&tree) => Err(failure(self.doubtful_root(), Some(0))),
            Ok(weights) => {
                match tree.asks_twice().filter(|&(at, _)| self.heard()[at].answer.is_none()) {
                    Some((at, cell)) => {
                        let doubt = Doubt {
                            matter: Matter::AskedTwice(cell),
                            spots: vec![Spot::heard(at)],
                            margin: 0.0,
                        };
                        let mut failure = failure(self.asks_twice(at, cell), Some(at));
                        failure.usable = Some((Plain { tree, results, weights }, doubt));
                        Err(failure)
                    }
                    None => Ok(Plain { tree, results, weights }),
                }
            }
            // Two boards are enough unless the results swap with the marks everywhere. Mishearing
            // would have had to strike in mirrored pairs for that, as it does when it is the same
            // every time, or at the root, which has no mirror image.
            Err(NoWeights::Contradiction(proof)) => {
                let is_repairable =
                    proof.boards.len() == 2 || self.sign_of_mishearing(&tree).is_some();
                let suspect = is_repairable.then(|| tree.decide(proof.boards[0].0).0);
                Err(failure(self.no_weights(&tree, &proof), suspect))
            }
            Err(NoWeights::Solver(cause)) => Err(failure(Problem::new(cause.to_string()), None)),
        }
    }
}
