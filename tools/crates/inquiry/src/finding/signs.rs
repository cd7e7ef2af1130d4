//! Signs of mishearing in a transcript that makes a whole tree.

use kipagen_captions::Place;
use kipagen_rule::board::{Board, Cell, FULL_BOARDS, Mark};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights;

use crate::transcript::Testimony;

/// A rule that treats the marks differently on purpose does so on more boards than this, or only
/// on drawn ones, which can't be told from a few misheard winners.
const FEW_BOARDS: usize = FULL_BOARDS / 3;

/// Why a tree that stands as it was heard may not be what was said.
#[derive(Debug)]
pub enum Sign {
    /// So many sentences were.
    ReadBySound(usize),
    AsksTwice(Cell, Place),
    /// On so many boards, exchanging the marks leaves the winner.
    Unmirrored(usize),
    DoubtfulRoot,
}

/// A wrong mark at the root can leave other weights, and only dead branches to show it.
pub fn has_doubtful_root(tree: &Tree) -> bool {
    tree.has_dead_branch() && another_root_fits(tree)
}

/// Whether weights fit, with no dead branch, once the first sentence tests the other mark or a cell
/// that is named nowhere else. Every other sentence has a mirror image that confirms it.
fn another_root_fits(tree: &Tree) -> bool {
    let [Sentence::Test { opener, winner, .. }, ref rest @ ..] = *tree.sentences() else {
        return false;
    };
    let tests = |cell| Mark::BOTH.map(|mark| Sentence::Test { opener, cell, mark, winner });
    let trees =
        unnamed(rest).flat_map(tests).filter_map(|root| Tree::parse([&[root], rest].concat()).ok());
    trees.filter(|tree| !tree.has_dead_branch()).any(|tree| weights::exist(&tree.results()))
}

/// `tree` is the testimony as it stands.
pub fn sign_of_mishearing(testimony: Testimony, tree: &Tree) -> Option<Sign> {
    let by_sound = testimony.heard.iter().filter(|heard| !heard.exact).count();
    let results = tree.results();
    let is_unmirrored = |board: &Board| results.winner(*board) == results.winner(board.swapped());
    let unmirrored = Board::all_full().filter(is_unmirrored).count();
    if by_sound > 0 {
        Some(Sign::ReadBySound(by_sound))
    } else if testimony.is_short() {
        None
    } else if let Some((at, cell)) = tree.asks_twice() {
        Some(Sign::AsksTwice(cell, testimony.place(at)))
    } else if (1..FEW_BOARDS).contains(&unmirrored) {
        Some(Sign::Unmirrored(unmirrored))
    } else if has_doubtful_root(tree) {
        Some(Sign::DoubtfulRoot)
    } else {
        None
    }
}

fn unnamed(sentences: &[Sentence]) -> impl Iterator<Item = Cell> {
    let cells = sentences.iter().filter_map(|sentence| sentence.cell());
    let named = cells.fold(0, |named, cell| named | cell.bit());
    Cell::all().filter(move |cell| named & cell.bit() == 0)
}
