//! The parts of a sentence that were heard, and the sentences that fit them.

use kipagen_rule::board::{Cell, Mark};
use kipagen_rule::sentence::{Opener, Sentence};

use super::grammar::{Meaning, OFF_BOARD};
use crate::sentences::words::{SLOTS, Slot, Word, Words};

#[derive(Clone, Copy, Debug, Default)]
pub struct Partial {
    opener: Option<Opener>,
    is_else: bool,
    row: Option<u8>,
    column: Option<u8>,
    mark: Option<Mark>,
    winner: Option<Mark>,
    /// 라면 was heard, or at least its mark.
    has_then: bool,
    has_won: bool,
    names_loser: bool,
    is_interrupted: bool,
}

impl Partial {
    pub fn with(mut self, meaning: Meaning, is_voiced: bool) -> Partial {
        match meaning {
            Meaning::Opener(opener) => self.opener = Some(opener),
            Meaning::Else => self.is_else = true,
            Meaning::Row(row) => self.row = row,
            Meaning::Column(column) => self.column = column,
            Meaning::Mark(mark) => {
                self.mark = mark;
                self.has_then = is_voiced;
            }
            // The words are added from the last to the first, so the verb is known by now.
            Meaning::Winner(mark) if self.names_loser => self.winner = mark.map(Mark::other),
            Meaning::Winner(mark) => self.winner = mark,
            Meaning::Lost => {
                self.has_won = true;
                self.names_loser = true;
            }
            Meaning::Won => self.has_won = true,
            Meaning::Filler => self.is_interrupted = true,
            Meaning::Open | Meaning::Cut => {}
        }
        self
    }

    pub fn opens(self) -> bool {
        self.opener.is_some() || self.is_else
    }

    pub fn without_ending(self) -> Partial {
        Partial { winner: None, has_won: false, ..self }
    }

    /// How many parts were heard that other talk is unlikely to have.
    pub fn evidence(self) -> usize {
        let row = self.row.is_some();
        let column = self.column.is_some();
        let winner = self.winner.is_some();
        let others = [self.opens(), self.mark.is_some(), winner, winner && self.has_won];
        match others.into_iter().filter(|&is_heard| is_heard).count() {
            // A row and a column alone count as one, since a title may well name the board's size.
            0 => usize::from(row || column),
            count => count + usize::from(row) + usize::from(column),
        }
    }

    /// What is left of a sentence that can't be read as a whole.
    pub fn words(self, spellings: [u32; SLOTS]) -> Words {
        let number = |number: Option<u8>| Some(usize::from(number?.checked_sub(1)?));
        let values = [
            self.opener.map(|opener| opener as usize),
            number(self.row),
            number(self.column),
            self.mark.map(|mark| mark as usize),
            self.winner.map(|winner| winner as usize),
        ];
        Slot::ALL.map(|slot| Word {
            fits: values[slot as usize].map_or(slot.anything(), |value| 1 << value),
            spelling: spellings[slot as usize],
        })
    }

    /// Nothing fits if two parts of a test are missing, or its cell is off the board.
    pub fn sentences(self) -> Vec<Sentence> {
        let marks = |heard: Option<Mark>| {
            Mark::BOTH.into_iter().filter(move |&mark| heard.is_none_or(|heard| heard == mark))
        };
        if self.is_else {
            return marks(self.winner).map(|winner| Sentence::Else { winner }).collect();
        }
        let missing =
            [self.opener.is_none(), self.row.is_none(), self.column.is_none(), self.mark.is_none()];
        if missing.into_iter().filter(|&is_missing| is_missing).count() > 1
            || [self.row, self.column].contains(&Some(OFF_BOARD))
        {
            return Vec::new();
        }
        // Ordinary talk ends much as 이겼습니다 does, so after filler the verb alone proves nothing.
        let may_be_open = self.winner.is_none() && (!self.has_won || self.is_interrupted);
        let may_be_won = self.winner.is_some() || self.has_won || !self.has_then;
        let mut endings = Vec::new();
        if may_be_open {
            endings.push(None);
        }
        if may_be_won {
            endings.extend(marks(self.winner).map(Some));
        }

        let opener = self.opener.unwrap_or(Opener::Unspoken);
        let fits = |cell: &Cell| {
            self.row.is_none_or(|row| row == cell.row())
                && self.column.is_none_or(|column| column == cell.column())
        };
        let mut sentences = Vec::new();
        for cell in Cell::all().filter(fits) {
            for mark in marks(self.mark) {
                sentences.extend(endings.iter().map(|&winner| Sentence::Test {
                    opener,
                    cell,
                    mark,
                    winner,
                }));
            }
        }
        sentences
    }
}
