//! The accepted reading as a whole tree, and as a list of edits.

use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::deriving::repair::search::{Reading, Step};
use crate::deriving::sentences::{Heard, Opener, Sentence};
use crate::deriving::synth::{Style, grow_from};
use crate::deriving::tree::Tree;
use crate::deriving::weights::{Scale, Weights};

/// These heard sentences stand for these of the tree. Either may be empty.
#[derive(Debug, PartialEq)]
pub struct Edit {
    pub heard: Range<usize>,
    pub said: Range<usize>,
}

/// A tree for `weights` that follows the reading wherever that has a sentence for a board; and for
/// each of its sentences, which heard one it is, if any.
pub fn tree(reading: &Reading, weights: &Weights) -> Option<(Tree, Vec<Option<usize>>)> {
    let said = reading.steps.iter().rev().filter(|step| step.said().is_some());
    let steps = said.map(|step| (step.path.board, step)).collect();
    let mut writer = Writer {
        steps,
        scale: weights.scale(),
        sentences: Vec::new(),
        origins: Vec::new(),
        next: 0,
    };
    writer.chain(Board::default());
    let tree = Tree::parse(writer.sentences).ok()?;
    weights.give(&tree.results()).then_some((tree, writer.origins))
}

struct Writer<'a> {
    steps: FxHashMap<Board, &'a Step>,
    scale: Scale,
    sentences: Vec<Sentence>,
    origins: Vec<Option<usize>>,
    /// The first heard sentence that is not used yet.
    next: usize,
}

impl Writer<'_> {
    fn chain(&mut self, board: Board) {
        let test = |board: Board| {
            self.steps
                .get(&board)?
                .said()
                .filter(|said| said.cell().is_some() && board.can_be_tested())
        };
        if let Some(Sentence::Test { cell, mark, winner, .. }) = test(board) {
            let inside = board.with(cell, mark);
            let stops = winner.is_some() || test(inside).is_none();
            let winner = self.scale.certain_winner(inside).filter(|_| stops);
            self.push(board, Sentence::Test { opener: Opener::Unspoken, cell, mark, winner });
            if winner.is_none() {
                self.chain(inside);
            }
            self.chain(board.with(cell, mark.other()));
        } else if let Some(winner) = self.scale.certain_winner(board) {
            self.push(board, Sentence::Else { winner });
        } else {
            self.sentences.extend(grow_from(
                board,
                &self.scale,
                Style::default(),
                &mut Rng::with_seed(0),
            ));
            self.origins.resize(self.sentences.len(), None);
        }
    }

    fn push(&mut self, board: Board, sentence: Sentence) {
        let step = self.steps.get(&board).filter(|step| !step.is_loss() && step.at >= self.next);
        let origin = step.map(|step| step.at);
        self.next = origin.map_or(self.next, |at| at + 1);
        self.sentences.push(sentence);
        self.origins.push(origin);
    }
}

/// Where the tree departs from the text. A loop or a lost passage is one edit.
pub fn edits(tree: &Tree, origins: &[Option<usize>], heard: &[Heard]) -> Vec<Edit> {
    let said = tree.sentences();
    let pairs = origins.iter().enumerate().filter_map(|(index, &origin)| Some((origin?, index)));
    let (mut edits, mut next) = (Vec::new(), (0, 0));
    for (at, index) in pairs.chain([(heard.len(), said.len())]) {
        if next != (at, index) {
            edits.push(Edit { heard: next.0..at, said: next.1..index });
        }
        if heard.get(at).is_some_and(|heard| !heard.says(said[index])) {
            edits.push(Edit { heard: at..at + 1, said: index..index + 1 });
        }
        next = (at + 1, index + 1);
    }
    edits
}
