//! The made-up transcript that stands in for the real one, which is not available.

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;

pub const TEXT: &str = include_str!("../stand-in.txt");

/// Compares digits and marks only, which is all that differs between sentences in the same places,
/// and much quicker than writing the tree out.
pub fn is(tree: &Tree) -> bool {
    let gist = |&sentence: &Sentence| {
        let test = match sentence {
            Sentence::Test { cell, mark, .. } => {
                Some([b'0' + cell.row(), b'0' + cell.column(), mark.byte()])
            }
            Sentence::Else { .. } => None,
        };
        test.into_iter().flatten().chain(sentence.winner().map(Mark::byte)).chain([b'\n'])
    };
    let expected = TEXT.bytes().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'\n');
    expected.eq(tree.sentences().iter().flat_map(gist))
}
