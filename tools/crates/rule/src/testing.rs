//! What the tests of several crates share.

use crate::board::{Cell, Mark};
use crate::sentence::{Opener, Sentence};

/// Shorthand such as `11X +12XO O`, where `^` is 만일 and `+` is 아니고. It checks nothing.
pub fn shorthand(text: &str) -> Vec<Sentence> {
    let mark = |byte: &u8| if *byte == b'X' { Mark::X } else { Mark::O };
    let sentence = |word: &str| {
        let (opener, word) = match word.as_bytes() {
            [b'^', rest @ ..] => (Opener::If, rest),
            [b'+', rest @ ..] => (Opener::ElseIf, rest),
            rest => (Opener::Unspoken, rest),
        };
        match word {
            [winner] => Sentence::Else { winner: mark(winner) },
            _ => Sentence::Test {
                opener,
                cell: Cell::at(word[0] - b'0', word[1] - b'0'),
                mark: mark(&word[2]),
                winner: word.get(3).map(mark),
            },
        }
    };
    text.split_whitespace().map(sentence).collect()
}
