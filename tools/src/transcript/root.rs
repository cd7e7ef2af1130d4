//! Doubts about the first sentence. Every other one has a mirror image that confirms it.

use crate::board::{Cell, Mark};
use crate::sentences::Sentence;
use crate::tree::{Node, Tree};
use crate::weights::{self, Weights};

/// Whether weights fit, with no dead branch, once the first sentence tests the other mark or a cell
/// that is named nowhere else.
pub fn another_fits(tree: &Tree) -> bool {
    let [Sentence::Test { opener, winner, .. }, ref rest @ ..] = *tree.sentences() else {
        return false;
    };
    let tests = |cell| Mark::BOTH.map(|mark| Sentence::Test { opener, cell, mark, winner });
    let trees =
        unnamed(rest).flat_map(tests).filter_map(|root| Tree::parse([&[root], rest].concat()).ok());
    trees.filter(|tree| !tree.has_dead_branch()).any(|tree| weights::exist(&tree.results()))
}

/// Whether one wrong number in the first sentence would leave as good a transcript of other weights.
pub fn is_unconfirmed(tree: &Tree, weights: &Weights) -> bool {
    let Node::Test { cell: root, .. } = tree.root() else { return false };
    let mut in_line = unnamed(tree.sentences())
        .filter(|cell| cell.row() == root.row() || cell.column() == root.column());
    in_line.any(|cell| weights.0[cell.index()] != weights.0[root.index()])
}

fn unnamed(sentences: &[Sentence]) -> impl Iterator<Item = Cell> {
    let cells = sentences.iter().filter_map(|sentence| sentence.cell());
    let named = cells.fold(0, |named, cell| named | cell.bit());
    Cell::all().filter(move |cell| named & cell.bit() == 0)
}
