//! What it costs to suppose that something was misheard.
//!
//! Every cost in the repair is in nats: the negative natural logarithm of a probability.

use super::belief::slot;
use super::echo::{Echo, echoes};
use crate::board::{Board, CELLS, Cell, Mark};
use crate::sentences::{Heard, Opener, Sentence};

/// Row, column, mark, winner, opener, ending, lost and doubled, taken as equally common.
const KINDS_OF_FAULT: f32 = 8.0;
/// A wrong row or column is one of three.
const WHICH_NUMBER: f32 = 1.1;
/// Hearing an ending that was never said takes two sentences running into one.
const EXTRA_ENDING: f32 = 4.0;
/// A whole sentence out of nowhere is one of 194, and rarer than other faults.
const FOREIGN: f32 = 8.0;
/// Text that can't be read may stand for any sentence, or for none.
const UNREADABLE: f32 = 2.0;
/// Each further sentence of a loop, or of a lost passage.
const GOING_ON: f32 = 0.4;
/// A second sentence lost in a row makes a passage.
const PASSAGE: f32 = 4.0;
/// A lost subtree costs this for each free cell, since larger ones are lost less often.
const SUBTREE_PER_CELL: f32 = 0.4;
/// Having missed a chain's opening costs a fault, and about this for which cell and mark.
const MISSED_TEST: f32 = 3.0;

/// Two openers, two marks and three endings.
const TESTS_OF_A_CELL: usize = 12;

/// For each sentence that could have been said, the cost of its being heard as one given text.
pub struct Takes {
    tests: [[f32; TESTS_OF_A_CELL]; CELLS],
    least: [f32; CELLS],
    elses: [f32; 2],
}

impl Takes {
    /// For a lost sentence, which has no text to depart from.
    pub const UNHEARD: Takes =
        Takes { tests: [[0.0; TESTS_OF_A_CELL]; CELLS], least: [0.0; CELLS], elses: [0.0; 2] };

    pub fn tests(opener: Opener, cell: Cell) -> [Sentence; 6] {
        let endings = [Some(Mark::X), Some(Mark::O), None];
        std::array::from_fn(|index| Sentence::Test {
            opener,
            cell,
            mark: Mark::BOTH[index / 3],
            winner: endings[index % 3],
        })
    }

    pub fn of(&self, said: Sentence) -> f32 {
        match said {
            Sentence::Test { opener, cell, mark, winner } => {
                self.tests[cell.index()]
                    [6 * usize::from(opener != Opener::If) + 3 * mark as usize + slot(winner)]
            }
            Sentence::Else { winner } => self.elses[winner as usize],
        }
    }

    /// The cheapest test of `cell`.
    pub fn least(&self, cell: Cell) -> f32 {
        self.least[cell.index()]
    }
}

pub struct Ear<'a> {
    pub heard: &'a [Heard],
    pub echoes: Vec<Echo>,
    /// The cost of one fault.
    pub fault: f32,
}

impl<'a> Ear<'a> {
    pub fn new(heard: &'a [Heard], rate: f32) -> Ear<'a> {
        let mut ear = Ear { heard, echoes: echoes(heard), fault: 0.0 };
        ear.expect(rate);
        ear
    }

    /// Sets the share of sentences that is taken to be misheard.
    pub fn expect(&mut self, rate: f32) {
        self.fault = (KINDS_OF_FAULT / rate).ln();
    }

    /// That `said` was heard as the sentence at `at`.
    pub fn take(&self, at: usize, said: Sentence) -> f32 {
        let readings = &self.heard[at].readings;
        let costs =
            readings.iter().map(|reading| reading.cost + self.mishear(said, reading.sentence));
        costs.reduce(f32::min).unwrap_or(UNREADABLE)
    }

    /// The same for every sentence that could have been said.
    pub fn takes(&self, at: usize) -> Takes {
        let of_cell = |index: usize| -> [f32; TESTS_OF_A_CELL] {
            let tests =
                [Opener::If, Opener::ElseIf].map(|opener| Takes::tests(opener, Cell(index as u8)));
            std::array::from_fn(|index| self.take(at, tests.as_flattened()[index]))
        };
        let tests: [_; CELLS] = std::array::from_fn(of_cell);
        Takes {
            tests,
            least: tests.map(|costs| costs.into_iter().fold(f32::INFINITY, f32::min)),
            elses: Mark::BOTH.map(|winner| self.take(at, Sentence::Else { winner })),
        }
    }

    fn mishear(&self, said: Sentence, heard: Sentence) -> f32 {
        let fault = |happened: bool| if happened { self.fault } else { 0.0 };
        let ending = match (said.winner(), heard.winner()) {
            (None, Some(_)) => self.fault + EXTRA_ENDING,
            (said, heard) => fault(said != heard),
        };
        match (said, heard) {
            (Sentence::Else { .. }, Sentence::Else { .. }) => ending,
            (
                Sentence::Test { opener, cell, mark, .. },
                Sentence::Test { opener: heard_opener, cell: heard_cell, mark: heard_mark, .. },
            ) => {
                let numbers = u8::from(cell.row() != heard_cell.row())
                    + u8::from(cell.column() != heard_cell.column());
                ending
                    + f32::from(numbers) * (self.fault + WHICH_NUMBER)
                    + fault(mark != heard_mark)
                    + fault(heard_opener != opener && heard_opener != Opener::Unspoken)
            }
            // 아니고 for 아니라면 or the reverse, and a whole test with it.
            _ => ending + self.fault + FOREIGN,
        }
    }

    /// That the sentence at `at` was never said.
    pub fn drop(&self, at: usize) -> f32 {
        match self.echoes[at] {
            Echo::Looping => GOING_ON,
            _ if self.heard[at].readings.is_empty() => UNREADABLE,
            Echo::Doubled => self.fault,
            Echo::None => self.fault + FOREIGN,
        }
    }

    /// That one more sentence was lost, after `lost` in a row.
    pub fn lose(&self, lost: u8) -> f32 {
        match lost {
            0 => self.fault,
            1 => self.fault.min(PASSAGE),
            _ => GOING_ON,
        }
    }

    /// That the whole subtree below `board` was lost, after `lost` sentences in a row.
    pub fn skip(&self, lost: u8, board: Board) -> f32 {
        let size = SUBTREE_PER_CELL * board.free().count_ones() as f32;
        self.lose(lost) + self.lose(lost.saturating_add(1)) + size
    }

    pub fn rewind(&self) -> f32 {
        self.fault + MISSED_TEST
    }
}
