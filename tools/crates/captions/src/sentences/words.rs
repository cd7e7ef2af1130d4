//! A sentence as five words, each with its spelling and the values that it may stand for.

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::{Opener, Sentence};

/// One way to understand a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub sentence: Sentence,
    /// How much less likely than the best reading, as a natural logarithm. The best costs 0.
    pub cost: f32,
}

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
/// The ending's value where a nested chain follows. The other two are those of [`Mark`].
const NO_WINNER: usize = 2;

impl Slot {
    pub const ALL: [Slot; SLOTS] =
        [Slot::Opener, Slot::Row, Slot::Column, Slot::Mark, Slot::Ending];

    /// How many values it can have.
    pub fn values(self) -> usize {
        match self {
            Slot::Opener | Slot::Ending => 3,
            Slot::Row | Slot::Column => 4,
            Slot::Mark => 2,
        }
    }

    /// What fits a word that is missing.
    pub fn anything(self) -> u8 {
        (1 << self.values()) - 1
    }

    /// None if `sentence` has no such word.
    #[inline]
    pub fn value(self, sentence: Sentence) -> Option<usize> {
        match (self, sentence) {
            (Slot::Ending, _) => Some(ending(sentence.winner())),
            (Slot::Opener, Sentence::Else { .. }) => Some(ELSE),
            (_, Sentence::Else { .. }) => None,
            (Slot::Opener, Sentence::Test { opener: Opener::Unspoken, .. }) => None,
            (Slot::Opener, Sentence::Test { opener, .. }) => Some(opener as usize),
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
#[inline]
pub fn ending(winner: Option<Mark>) -> usize {
    winner.map_or(NO_WINNER, |winner| winner as usize)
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
        let fits = fitting.reduce(|all, one| all | one).unwrap_or(slot.anything());
        Word { fits, spelling: spellings[slot as usize] }
    })
}
