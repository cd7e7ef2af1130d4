//! What a start goes by before anything is learnt.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{CELLS, cells_in};
use kipagen_rule::published::{FIRST_RULE, is_of_first_rule};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Scale;

use super::decode::Opening;
use super::fit;
use crate::model::Habits;

/// From the lightest of the first weights to the heaviest. Their order is only a guess, so they are
/// about half as sure as fitted ones may be.
const FIRST_RANGE: f64 = 8.0;
/// Each cell counts as having so many more tests that say nothing, so that a rare one is not placed
/// by chance.
const NEUTRAL_TESTS: f64 = 4.0;
/// An opening sounds like the published first rule if so many of its four tests do. Chance seldom
/// gives two.
const TESTS_OF_FIRST_RULE: usize = 2;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Assumption {
    /// Nearly every word is right.
    Words,
    /// Cells mostly sound as they should, and the weights are to be learnt.
    Sounds,
    /// The same, and the first sentence was lost.
    LostOpening,
    /// The same, and it opens with the published first rule.
    FirstRule,
    /// The weights are evenly spaced, and how each cell sounds is to be learnt.
    EvenWeights,
}

impl Assumption {
    /// False if the text plainly goes against it.
    pub fn may_hold(self, heard: &[Heard]) -> bool {
        let exact = heard.iter().filter(|heard| heard.exact).count();
        self != Assumption::Words || 2 * exact >= heard.len()
    }

    /// For the first reading, which has only a rough order of the weights to go by.
    pub fn first_habits(self) -> Habits {
        let usual = Habits::default();
        match self {
            // The words are trusted, and the weights and the order of tests count for nothing.
            Assumption::Words => {
                Habits { like_error: 0.01, other_error: 0.005, outliers: 1.0, random: 1.0, ..usual }
            }
            // The weights count for less than usual, in the outcomes and in the order of tests.
            Assumption::Sounds | Assumption::LostOpening | Assumption::FirstRule => {
                Habits { outliers: 0.3, extremeness: 1.0, ..usual }
            }
            // Any number may sound like any other, and each cell soon learns a sound of its own.
            Assumption::EvenWeights => {
                Habits { like_error: 0.25, other_error: 0.25, cell: 10.0, ..usual }
            }
        }
    }

    /// Evenly spaced weights, in an order that needs no tree: whoever holds a heavy cell tends to
    /// win by it. The published first rule names three of the lightest cells and the heaviest.
    pub fn first_scale(self, heard: &[Heard]) -> Scale {
        let mut wins = [0.0; CELLS];
        let mut tests = [NEUTRAL_TESTS; CELLS];
        for sentence in heard.iter().filter_map(Heard::best) {
            if let Sentence::Test { cell, mark, winner: Some(winner), .. } = sentence {
                wins[cell.index()] += if mark == winner { 1.0 } else { -1.0 };
                tests[cell.index()] += 1.0;
            }
        }
        let mut shares: [f64; CELLS] = std::array::from_fn(|index| wins[index] / tests[index]);
        if self == Assumption::FirstRule || sounds_like_first_rule(heard) {
            cells_in(FIRST_RULE.x).for_each(|cell| shares[cell.index()] = -1.0);
            cells_in(FIRST_RULE.o).for_each(|cell| shares[cell.index()] = 1.0);
        }
        let mut ranks = [0.0; CELLS];
        for (rank, cell) in Scale::new(shares).sorted(u16::MAX).enumerate() {
            ranks[cell.index()] = rank as f64;
        }
        fit::with_range(&Scale::new(ranks), FIRST_RANGE)
    }

    /// For the first readings, whose weights are too rough to find the opening.
    pub fn first_opening(self, heard: &[Heard]) -> Opening {
        match self {
            Assumption::LostOpening => Opening::Lost,
            _ if sounds_like_first_rule(heard) => Opening::FirstRule,
            _ => self.later_opening(),
        }
    }

    pub fn later_opening(self) -> Opening {
        if self == Assumption::FirstRule { Opening::FirstRule } else { Opening::Any }
    }
}

fn sounds_like_first_rule(heard: &[Heard]) -> bool {
    let opening = heard.iter().take(FIRST_RULE.marks() as usize).filter_map(Heard::best);
    opening.filter(|&sentence| is_of_first_rule(sentence)).count() >= TESTS_OF_FIRST_RULE
}
