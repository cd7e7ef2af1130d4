//! A stream of text to the sentences that were heard in it.

mod sentence;

use std::ops::Range;

pub use sentence::{Opener, Sentence};

use crate::board::{Cell, Mark};
use crate::captions::Stream;
use crate::problem::Problem;

pub const MAX_SENTENCES: usize = 200_000;

/// One way to understand a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub sentence: Sentence,
    /// How much less likely than the best reading, as a natural logarithm. The best costs 0.
    pub cost: f32,
}

/// A stretch of text that is, or looks like, one sentence of the rules.
#[derive(Clone, Debug)]
pub struct Heard {
    /// Bytes of the stream's text.
    pub span: Range<usize>,
    /// Best first. Several mean that the spelling leaves doubt, and none that it can't be read.
    pub readings: Vec<Reading>,
    /// Spelt as the grammar spells it, rather than matched by sound.
    pub exact: bool,
}

#[derive(Debug, Default)]
pub struct Hearing {
    pub heard: Vec<Heard>,
    /// Stretches of text that are no part of the rules: titles, sound tags and the like.
    pub skipped: usize,
}

pub fn read(stream: &Stream) -> Result<Hearing, Problem> {
    let mut hearing = Hearing::default();
    let mut start = 0;
    for line in stream.text.split_inclusive('\n') {
        let digits: Vec<u8> =
            line.bytes().filter(|b| (b'1'..=b'4').contains(b)).map(|b| b - b'0').collect();
        let marks: Vec<Mark> =
            line.bytes().filter_map(|b| Mark::BOTH.into_iter().find(|m| m.byte() == b)).collect();
        let opener = match line.chars().next() {
            Some('만') => Opener::If,
            Some('아') => Opener::ElseIf,
            _ => Opener::Unspoken,
        };
        let sentence = match (&digits[..], &marks[..]) {
            (&[row, column], &[mark, ..]) => Some(Sentence::Test {
                opener,
                cell: Cell::at(row, column),
                mark,
                winner: marks.get(1).copied(),
            }),
            ([], &[winner]) => Some(Sentence::Else { winner }),
            _ => None,
        };
        let readings =
            sentence.map(|sentence| Reading { sentence, cost: 0.0 }).into_iter().collect();
        hearing.heard.push(Heard { span: start..start + line.len() - 1, readings, exact: true });
        start += line.len();
    }
    Ok(hearing)
}
