//! A sentence as five words, each with its spelling and the values that it may stand for.

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::{Opener, Sentence};

use crate::sentences::Candidate;

/// The places in a sentence that carry meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// 만일, 아니고 or 아니라면.
    Opener,
    Row,
    Column,
    Mark,
    /// X has won, O has won, or a nested chain follows.
    Ending,
}

pub const SLOTS: usize = 5;
/// The opener's value for 아니라면. The other two are those of [`Opener`].
pub const ELSE: usize = 2;

impl Slot {
    pub const ALL: [Slot; SLOTS] =
        [Slot::Opener, Slot::Row, Slot::Column, Slot::Mark, Slot::Ending];

    pub fn values(self) -> usize {
        [3, 4, 4, 2, 3][self as usize]
    }

    /// What fits a word that is missing.
    pub fn anything(self) -> u8 {
        (1 << self.values()) - 1
    }

    #[inline]
    pub fn value(self, sentence: Sentence) -> Option<usize> {
        match (self, sentence) {
            (Slot::Ending, _) => Some(ending(sentence.winner())),
            (Slot::Opener, Sentence::Else { .. }) => Some(ELSE),
            (_, Sentence::Else { .. }) => None,
            (Slot::Opener, Sentence::Test { opener, .. }) => {
                (opener != Opener::Unspoken).then_some(opener as usize)
            }
            (Slot::Row, Sentence::Test { cell, .. }) => Some(cell.index() / 4),
            (Slot::Column, Sentence::Test { cell, .. }) => Some(cell.index() % 4),
            (Slot::Mark, Sentence::Test { mark, .. }) => Some(mark as usize),
        }
    }

    fn fitting(self, sentence: Sentence) -> u8 {
        let unspoken = if self == Slot::Opener { (1 << ELSE) - 1 } else { self.anything() };
        self.value(sentence).map_or(unspoken, |value| 1 << value)
    }
}

/// The value of [`Slot::Ending`].
pub fn ending(winner: Option<Mark>) -> usize {
    winner.map_or(2, |winner| winner as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// A bit for each value that it sounds like.
    pub fits: u8,
    /// A hash of its sounds, and 0 for a word that is missing or was read exactly.
    pub spelling: u32,
}

impl Word {
    pub fn may_be(self, value: usize) -> bool {
        self.fits >> value & 1 == 1
    }
}

pub type Words = [Word; SLOTS];

pub fn words(readings: &[Candidate], spellings: [u32; SLOTS]) -> Words {
    Slot::ALL.map(|slot| {
        let fitting = readings.iter().map(|reading| slot.fitting(reading.sentence));
        let fits = fitting.reduce(|a, b| a | b).unwrap_or(slot.anything());
        Word { fits, spelling: spellings[slot as usize] }
    })
}
