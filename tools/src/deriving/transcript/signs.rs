//! Signs of mishearing in a transcript that makes a whole tree.

use kipagen_rule::board::{Board, Cell, Mark};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights;

use super::questions::name;
use super::{SHORT, Transcript};
use crate::messages::{Text, text};
use crate::problem::PlaceText;

/// A rule that treats the marks differently on purpose does so on more boards than this, or only
/// on drawn ones, which can't be told from a few misheard winners.
const FEW_BOARDS: usize = 12_870 / 3;

/// Whether weights fit, with no dead branch, once the first sentence tests the other mark or a cell
/// that is named nowhere else. Every other sentence has a mirror image that confirms it.
pub fn another_root_fits(tree: &Tree) -> bool {
    let [Sentence::Test { opener, winner, .. }, ref rest @ ..] = *tree.sentences() else {
        return false;
    };
    let tests = |cell| Mark::BOTH.map(|mark| Sentence::Test { opener, cell, mark, winner });
    let trees =
        unnamed(rest).flat_map(tests).filter_map(|root| Tree::parse([&[root], rest].concat()).ok());
    trees.filter(|tree| !tree.has_dead_branch()).any(|tree| weights::exist(&tree.results()))
}

impl Transcript {
    /// Why `tree`, which is this transcript as it stands, may not be what was said.
    pub fn sign_of_mishearing(&self, tree: &Tree) -> Option<Text> {
        let by_sound = self.heard().iter().filter(|heard| !heard.exact).count();
        let results = tree.results();
        let unmirrored = Board::all_full()
            .filter(|&it| results.winner(it) == results.winner(it.swapped()))
            .count();
        if by_sound > 0 {
            Some(text!("sign-by-sound", by_sound))
        } else if self.heard().len() < SHORT {
            None
        } else if let Some((at, cell)) = tree.asks_twice() {
            let place = self.place(self.heard()[at].span.start).text();
            Some(text!("sign-asks-again", cell = name(cell), place))
        } else if (1..FEW_BOARDS).contains(&unmirrored) {
            Some(text!("sign-unmirrored", unmirrored))
        } else {
            (tree.has_dead_branch() && another_root_fits(tree)).then(|| text!("sign-root"))
        }
    }
}

fn unnamed(sentences: &[Sentence]) -> impl Iterator<Item = Cell> {
    let cells = sentences.iter().filter_map(|sentence| sentence.cell());
    let named = cells.fold(0, |named, cell| named | cell.bit());
    Cell::all().filter(move |cell| named & cell.bit() == 0)
}
