//! What a transcript gives as it stands, and whether that can be trusted.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_repair::mentions::CONFIRMING_ANSWERS;
use kipagen_rule::board::Results;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{self, NoWeights, Weights};

use super::{Transcript, signs};
use crate::problem::Problem;

pub enum Plain {
    Sound(Reading),
    /// It has weights, but asks about a cell twice. Only repair can tell whether that is meant.
    Suspect(Reading, Flaw, Doubt),
    Broken(Flaw),
}

pub struct Reading {
    pub tree: Tree,
    pub results: Results,
    pub weights: Weights,
}

pub struct Flaw {
    pub problem: Problem,
    /// Where it shows, if mishearing could be the cause.
    pub spot: Option<Spot>,
}

impl Flaw {
    fn at(problem: Problem, sentence: usize) -> Flaw {
        Flaw { problem, spot: Some(Spot::heard(sentence)) }
    }
}

impl Transcript {
    pub(super) fn plain_tree(&self) -> Result<Tree, Box<Flaw>> {
        let only_reading = |(index, heard): (usize, &Heard)| match heard.readings[..] {
            [reading] => Ok(reading.sentence),
            _ => Err(Box::new(Flaw::at(self.unclear(index), index))),
        };
        let sentences = self.heard().iter().enumerate().map(only_reading);
        Tree::parse(sentences.collect::<Result<_, _>>()?).map_err(|flaw| {
            let spot = flaw.at().map_or(Spot::after(self.heard()), Spot::heard);
            Box::new(Flaw { problem: self.no_tree(flaw), spot: Some(spot) })
        })
    }

    pub(super) fn plain(&self) -> Plain {
        let tree = match self.plain_tree() {
            Ok(tree) => tree,
            Err(flaw) => return Plain::Broken(*flaw),
        };
        let results = tree.results();
        let weights = match weights::solve(&results) {
            Ok(weights) => weights,
            Err(cause) => return Plain::Broken(self.without_weights(&tree, cause)),
        };
        // A wrong mark at the root can leave other weights, and only dead branches to show it.
        if tree.has_dead_branch() && signs::another_root_fits(&tree) {
            return Plain::Broken(Flaw::at(self.doubtful_root(), 0));
        }
        let asked_twice = tree.asks_twice();
        let reading = Reading { tree, results, weights };
        match asked_twice.filter(|&(at, _)| self.heard()[at].sure_hearings() < CONFIRMING_ANSWERS) {
            None => Plain::Sound(reading),
            Some((at, cell)) => {
                let (matter, spots) = (Matter::AskedTwice(cell), vec![Spot::heard(at)]);
                let flaw = Flaw::at(self.asks_twice(at, cell), at);
                Plain::Suspect(reading, flaw, Doubt { matter, spots, margin: 0.0 })
            }
        }
    }

    pub(super) fn without_weights(&self, tree: &Tree, cause: NoWeights) -> Flaw {
        match cause {
            // Two boards are enough unless the results swap with the marks everywhere. Mishearing
            // would have had to strike in mirrored pairs for that, as it does when it is the same
            // every time, or at the root, which has no mirror image.
            NoWeights::Contradiction(proof) => {
                let is_repairable = proof.boards.len() == 2
                    || !self.answers.is_empty()
                    || self.sign_of_mishearing(tree).is_some();
                let spot = is_repairable.then(|| Spot::heard(tree.decide(proof.boards[0].0).0));
                Flaw { problem: self.no_weights(tree, &proof), spot }
            }
            NoWeights::Solver(cause) => {
                Flaw { problem: Problem::new(cause.to_string()), spot: None }
            }
        }
    }
}
