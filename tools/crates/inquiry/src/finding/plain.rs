//! What a transcript gives as it stands, and whether that can be trusted.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::Spot;
use kipagen_rule::board::{Board, Cell, Mark, Results};
use kipagen_rule::tree::{Flaw, Tree};
use kipagen_rule::weights::{self, NoWeights, Weights};

use super::signs;
use crate::transcript::Testimony;

pub enum Plain {
    Sound(Weighted),
    /// The heard sentence asks about the cell again. Only repair can tell whether that is meant.
    Suspect(Weighted, usize, Cell),
    Broken(Fault),
}

/// A tree with the weights that give its results.
pub struct Weighted {
    pub tree: Tree,
    pub results: Results,
    pub weights: Weights,
}

/// What is wrong with a text as it stands. The numbers are those of heard sentences.
#[derive(Clone, Debug)]
pub enum Fault {
    /// It has no reading, or several.
    Unclear(usize),
    NoTree(Flaw),
    /// Some sentences can never apply, and with another first sentence they all can.
    DoubtfulRoot,
    AsksTwice(usize, Cell),
    NoWeights {
        /// No weights give all of these their winners.
        witnesses: Vec<Witness>,
        has_signs_of_mishearing: bool,
    },
    Solver(String),
}

#[derive(Clone, Debug)]
pub struct Witness {
    pub board: Board,
    /// How often it counts.
    pub times: u32,
    pub winner: Mark,
    /// The one that names the winner.
    pub sentence: usize,
}

impl Fault {
    /// Where it shows, if mishearing could be the cause.
    pub(super) fn spot(&self, heard: &[Heard]) -> Option<Spot> {
        match self {
            Fault::Unclear(at) | Fault::AsksTwice(at, _) => Some(Spot::heard(*at)),
            Fault::NoTree(flaw) => Some(flaw.at().map_or(Spot::after(heard), Spot::heard)),
            Fault::DoubtfulRoot => Some(Spot::heard(0)),
            // Two boards are enough unless the results swap with the marks everywhere. Mishearing
            // would have had to strike in mirrored pairs for that, as it does when it is the same
            // every time, or at the root, which has no mirror image.
            Fault::NoWeights { witnesses, has_signs_of_mishearing } => {
                let is_answered = heard.iter().any(|heard| heard.answer.is_some());
                let is_repairable = witnesses.len() == 2 || is_answered || *has_signs_of_mishearing;
                is_repairable.then(|| Spot::heard(witnesses[0].sentence))
            }
            Fault::Solver(_) => None,
        }
    }

    /// Whether the rule may be just as it was heard, and have no weights.
    pub fn may_be_meant(&self) -> bool {
        matches!(self, Fault::NoWeights { has_signs_of_mishearing: false, .. })
    }
}

pub fn tree(heard: &[Heard]) -> Result<Tree, Fault> {
    let only_reading = |(at, heard): (usize, &Heard)| match heard.readings[..] {
        [reading] => Ok(reading.sentence),
        _ => Err(Fault::Unclear(at)),
    };
    let sentences = heard.iter().enumerate().map(only_reading).collect::<Result<_, _>>()?;
    Tree::parse(sentences).map_err(Fault::NoTree)
}

/// The short pipeline: sentences, tree, the winner of each board, weights.
pub fn weighted(testimony: Testimony) -> Result<Weighted, Fault> {
    let tree = tree(testimony.heard)?;
    let results = tree.results();
    match weights::solve(&results) {
        Ok(weights) => Ok(Weighted { tree, results, weights }),
        Err(NoWeights::Solver(failure)) => Err(Fault::Solver(failure.to_string())),
        Err(NoWeights::Contradiction(proof)) => {
            let witness = |&(board, times): &(Board, u32)| {
                let (sentence, winner) = tree.decide(board);
                Witness { board, times, winner, sentence }
            };
            Err(Fault::NoWeights {
                witnesses: proof.boards.iter().map(witness).collect(),
                has_signs_of_mishearing: signs::sign_of_mishearing(testimony, &tree).is_some(),
            })
        }
    }
}

pub fn read(testimony: Testimony) -> Plain {
    let weighted = match weighted(testimony) {
        Ok(weighted) => weighted,
        Err(fault) => return Plain::Broken(fault),
    };
    // Both of the signs below leave a branch that no board reaches.
    if !weighted.tree.has_dead_branch() {
        return Plain::Sound(weighted);
    }
    if signs::has_doubtful_root(&weighted.tree) {
        return Plain::Broken(Fault::DoubtfulRoot);
    }
    match weighted.tree.asks_twice() {
        Some((at, cell)) => Plain::Suspect(weighted, at, cell),
        None => Plain::Sound(weighted),
    }
}
