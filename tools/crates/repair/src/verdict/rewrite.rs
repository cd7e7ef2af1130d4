//! The accepted reading as a whole tree, and as a list of edits.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{Board, Cell, Mark};
use kipagen_rule::sentence::{Opener, Sentence};
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{Scale, Weights};
use rustc_hash::FxHashMap;

use crate::reading::Step;

/// These heard sentences stand for these of the tree. Either may be empty.
#[derive(Debug, PartialEq)]
pub struct Edit {
    pub heard: Range<usize>,
    pub said: Range<usize>,
}

pub struct Rewritten {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub edits: Vec<Edit>,
}

impl Rewritten {
    /// A tree for `weights` that follows the reading wherever that has a sentence for a board.
    pub fn new(reading: &[Step], weights: &Weights, heard: &[Heard]) -> Option<Rewritten> {
        let said = reading.iter().rev().filter(|step| step.said().is_some());
        let mut writer = TreeWriter {
            steps: said.map(|step| (step.path.board, step)).collect(),
            scale: weights.scale(),
            sentences: Vec::new(),
            origins: Vec::new(),
            next: 0,
        };
        writer.chain(Board::default());
        let tree = Tree::parse(writer.sentences).ok()?;
        if !weights.give(&tree.results()) {
            return None;
        }
        let edits = edits(&tree, &writer.origins, heard);
        Some(Rewritten { tree, origins: writer.origins, edits })
    }
}

struct TreeWriter<'a> {
    steps: FxHashMap<Board, &'a Step>,
    scale: Scale,
    sentences: Vec<Sentence>,
    origins: Vec<Option<usize>>,
    /// The first heard sentence that is not used yet.
    next: usize,
}

impl TreeWriter<'_> {
    fn chain(&mut self, board: Board) {
        let (cell, mark, stops) = match (self.test(board), self.scale.certain_winner(board)) {
            (Some(Sentence::Test { cell, mark, winner, .. }), _) => (cell, mark, winner.is_some()),
            (_, Some(winner)) => return self.push(board, Sentence::Else { winner }),
            (_, None) => {
                let (cell, mark) = self.grow(board);
                (cell, mark, true)
            }
        };
        let inside = board.with(cell, mark);
        let stops = stops || self.test(inside).is_none();
        let winner = if stops { self.scale.certain_winner(inside) } else { None };
        self.push(board, Sentence::Test { opener: Opener::Unspoken, cell, mark, winner });
        if winner.is_none() {
            self.chain(inside);
        }
        self.chain(board.with(cell, mark.other()));
    }

    fn test(&self, board: Board) -> Option<Sentence> {
        let said = self.steps.get(&board)?.said()?;
        (said.cell().is_some() && board.can_be_tested()).then_some(said)
    }

    /// A test for a board that the reading has none for: of the cell that its mirror image tests,
    /// or else of the free one whose weight is furthest from their mean.
    fn grow(&self, board: Board) -> (Cell, Mark) {
        let free = self.scale.sorted(board.free());
        let weight = |cell: Cell| self.scale.weights[cell.index()];
        let mean = self.scale.sorted(board.free()).map(weight).sum::<f64>()
            / f64::from(board.free().count_ones());
        let extreme =
            free.max_by(|&a, &b| (weight(a) - mean).abs().total_cmp(&(weight(b) - mean).abs()));
        let cell = self.test(board.swapped()).and_then(Sentence::cell).or(extreme);
        let cell = cell.expect("an undecided board has a free cell");
        let ends = self.scale.certain_winner(board.with(cell, Mark::O)).is_some();
        (cell, if ends { Mark::O } else { Mark::X })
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
    let mut edits = Vec::new();
    // The heard sentence and the said one that follow the latest pair.
    let mut next = (0, 0);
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
