//! The stages in order, from a transcript's bytes to its rules and weights.

mod refusal;
mod root;

use std::fmt;

use crate::board::Results;
use crate::captions::{self, Stream};
use crate::problem::{Place, Problem};
use crate::repair;
use crate::sentences::{self, Hearing, Sentence};
use crate::tree::Tree;
use crate::weights::{self, NoWeights, Weights};

pub struct Transcript {
    pub stream: Stream,
    pub hearing: Hearing,
}

/// A tree, and where its sentences came from.
#[derive(Debug)]
pub struct Rules {
    pub tree: Tree,
    pub results: Results,
    /// For each sentence of the tree, which heard one it is. None if the repair made it up.
    pub origins: Vec<Option<usize>>,
    /// The heard sentences that were changed.
    pub repaired: Vec<usize>,
    pub repairs: Vec<Repair>,
    /// A sentence that the weights rest on, and that nothing else confirms.
    pub unconfirmed: Option<Place>,
}

/// A place where the transcript was not taken as it was heard.
#[derive(Clone, Debug)]
pub struct Repair {
    pub(crate) place: Place,
    /// Empty for sentences that were lost.
    pub(crate) heard: String,
    /// Empty for text that was left out.
    pub(crate) read_as: String,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Repair { place, heard, read_as } = self;
        match (heard.is_empty(), read_as.is_empty()) {
            (true, _) => write!(f, "{place}: heard nothing, put in \"{read_as}\""),
            (_, true) => write!(f, "{place}: heard \"{heard}\", left it out"),
            _ => write!(f, "{place}: heard \"{heard}\", read as \"{read_as}\""),
        }
    }
}

/// Why the plain reading gave no weights.
struct Failure {
    problem: Problem,
    /// Whether mishearing could be the cause.
    repairable: bool,
}

impl Transcript {
    pub fn read(bytes: &[u8]) -> Result<Transcript, Problem> {
        let stream = captions::read(bytes)?;
        let hearing = sentences::read(&stream)?;
        Ok(Transcript { stream, hearing })
    }

    pub fn place(&self, sentence: usize) -> Place {
        self.stream.place(self.hearing.heard[sentence].span.start)
    }

    /// The tree of the transcript as it stands, whether or not any weights fit it.
    pub fn as_heard(&self) -> Result<Rules, Problem> {
        let only_reading = |(index, heard): (usize, &sentences::Heard)| match heard.readings[..] {
            [reading] => Ok(reading.sentence),
            _ => Err(self.unclear(index)),
        };
        let sentences: Vec<Sentence> =
            self.hearing.heard.iter().enumerate().map(only_reading).collect::<Result<_, _>>()?;
        let origins = (0..sentences.len()).map(Some).collect();
        let tree = Tree::parse(sentences).map_err(|flaw| self.no_tree(flaw))?;
        Ok(Rules {
            results: tree.results(),
            tree,
            origins,
            repaired: Vec::new(),
            repairs: Vec::new(),
            unconfirmed: None,
        })
    }

    /// The weights of the transcript as it stands.
    pub fn derive_plainly(&self) -> Result<(Rules, Weights), Problem> {
        self.plain_reading().map_err(|failure| failure.problem)
    }

    /// The weights, repairing the transcript if it has to. With `strict` it fails instead, and
    /// points at what it would have repaired. `progress` is told the share of the work allowed
    /// that has been done.
    pub fn derive(
        &self,
        strict: bool,
        progress: &dyn Fn(f64),
    ) -> Result<(Rules, Weights), Problem> {
        let problem = match self.plain_reading() {
            Ok(derived) => return Ok(derived),
            Err(failure) if failure.repairable => failure.problem,
            Err(failure) => return Err(failure.problem),
        };
        let repaired = match repair::repair(&self.hearing.heard, progress) {
            Ok(repaired) => repaired,
            Err(refusal) => return Err(self.unrepairable(problem, &refusal)),
        };
        if strict {
            return Err(self.likely_faults(problem, &repaired.edits));
        }
        let repair = |edit: &repair::Edit| Repair {
            place: self.stream.place(self.span(edit).start),
            heard: if edit.heard.is_empty() {
                String::new()
            } else {
                self.stream.quote(self.span(edit))
            },
            read_as: refusal::summarise(&edit.read_as),
        };
        let repairs = repaired.edits.iter().map(repair).collect();
        let repair::Repaired { tree, origins, weights, edits, unconfirmed } = repaired;
        let unconfirmed = unconfirmed.map(|sentence| self.place(sentence));
        let repaired = edits.into_iter().flat_map(|edit| edit.heard).collect();
        Ok((
            Rules { results: tree.results(), tree, origins, repaired, repairs, unconfirmed },
            weights,
        ))
    }

    fn plain_reading(&self) -> Result<(Rules, Weights), Box<Failure>> {
        let failure = |problem, repairable| Box::new(Failure { problem, repairable });
        let rules = self.as_heard().map_err(|problem| failure(problem, true))?;
        match weights::solve(&rules.results) {
            // A wrong mark at the root can leave other weights, and only dead branches to show it.
            Ok(_) if rules.tree.has_dead_branch() && root::another_fits(&rules.tree) => {
                Err(failure(self.doubtful_root(), true))
            }
            Ok(weights) => {
                let unconfirmed =
                    root::is_unconfirmed(&rules.tree, &weights).then(|| self.place(0));
                Ok((Rules { unconfirmed, ..rules }, weights))
            }
            // Two boards are enough unless the results swap with the marks everywhere. Mishearing
            // would have had to strike in mirrored pairs for that, or at the root, which has none.
            Err(NoWeights::Contradiction(proof)) => {
                let repairable = proof.boards.len() == 2 || root::another_fits(&rules.tree);
                Err(failure(self.no_weights(&rules.tree, &proof), repairable))
            }
            Err(NoWeights::Solver(cause)) => Err(failure(Problem::new(cause.to_string()), false)),
        }
    }
}
