//! The accepted reading as a whole tree, and as a list of edits.

use std::ops::Range;

use fastrand::Rng;

use super::path::Path;
use super::reading::{Action, Reading, Step};
use crate::sentences::{Heard, Sentence};
use crate::synth::{Style, grow_from};
use crate::tree::Tree;
use crate::weights::Weights;

/// These heard sentences stand for these said ones. Either may be empty.
#[derive(Debug, PartialEq)]
pub struct Edit {
    pub heard: Range<usize>,
    pub read_as: Vec<Sentence>,
}

pub struct Repaired {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    pub edits: Vec<Edit>,
    /// A heard sentence that the weights rest on, and that nothing else confirms.
    pub unconfirmed: Option<usize>,
}

pub fn rewrite(reading: &Reading, heard: &[Heard], weights: Weights) -> Option<Repaired> {
    let (scale, mut rng) = (weights.scale(), Rng::with_seed(0));
    // What is still open when the text ends was lost too.
    let skip = |(path, at): (Path, usize)| {
        (!path.finished).then_some(Step { action: Action::Skip, path, at })
    };
    let rest = std::iter::successors(skip(reading.steps.last()?.next()), |step| skip(step.next()));

    let (mut sentences, mut origins) = (Vec::new(), Vec::new());
    // Ranges of heard sentences, and of the tree's.
    let mut changes: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let mut previous_took = true;
    for step in reading.steps.iter().copied().chain(rest) {
        let start = sentences.len();
        match step.action {
            Action::Take(said) | Action::Invent(said) => sentences.push(said),
            Action::Skip => {
                sentences.extend(grow_from(step.path.board, &scale, Style::default(), &mut rng))
            }
            Action::Drop => {}
            Action::Rewind(_) => return None,
        }
        let took = matches!(step.action, Action::Take(_));
        origins.resize(sentences.len(), took.then_some(step.at));
        match changes.last_mut() {
            // A loop or a lost passage is one edit.
            Some((heard, said)) if !took && !previous_took => {
                (heard.end, said.end) = (step.next().1, sentences.len())
            }
            _ if step.is_edit(heard) => {
                changes.push((step.at..step.next().1, start..sentences.len()))
            }
            _ => {}
        }
        previous_took = took;
    }
    let tree = Tree::parse(sentences).ok()?;
    let edits = changes
        .into_iter()
        .map(|(heard, said)| Edit { heard, read_as: tree.sentences()[said].to_vec() })
        .collect();
    weights.give(&tree.results()).then_some(Repaired {
        tree,
        origins,
        weights,
        edits,
        unconfirmed: None,
    })
}
