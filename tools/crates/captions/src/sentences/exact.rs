//! The fast path: sentences spelt as the grammar spells them, and shorthand.

use std::ops::Range;

use kipagen_rule::sentence::cursor::Cursor;
use kipagen_rule::sentence::{Sentence, spelt};

use super::{MAX_SOUNDS, shorthand};

#[derive(Debug, PartialEq)]
pub enum Found {
    Spelt(Sentence),
    Shorthand(Sentence),
    BrokenShorthand,
    /// Anything else, to be matched by sound.
    Other,
}

/// Cuts a text into stretches, each of which starts and ends with a letter.
#[derive(Clone)]
pub struct Scanner<'a> {
    cursor: Cursor<'a>,
    /// Shorthand has been read, so a mark alone is a sentence too.
    in_shorthand: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, in_shorthand: bool) -> Self {
        Scanner { cursor: Cursor { text, at: 0 }, in_shorthand }
    }

    pub fn text(&self) -> &'a str {
        self.cursor.text
    }

    fn sentence(&mut self, may_abbreviate: bool, in_shorthand: bool) -> Option<Found> {
        let mut ahead = self.cursor;
        let found = match spelt(&mut ahead) {
            Some(sentence) => Found::Spelt(sentence),
            None if may_abbreviate => {
                ahead = self.cursor;
                shorthand::read(&mut ahead, in_shorthand)?
            }
            None => return None,
        };
        self.in_shorthand |= !matches!(found, Found::Spelt(_));
        self.cursor = ahead;
        Some(found)
    }
}

impl Iterator for Scanner<'_> {
    type Item = (Range<usize>, Found);

    fn next(&mut self) -> Option<Self::Item> {
        self.cursor.seek()?;
        let start = self.cursor.at;
        if let Some(found) = self.sentence(true, self.in_shorthand) {
            return Some((start..self.cursor.at, found));
        }
        let mut end = start;
        // A longer stretch is cut, so that it can be refused before all of it is scanned.
        for _ in 0..=MAX_SOUNDS {
            self.cursor.take(Some);
            end = self.cursor.at;
            let Some(next) = self.cursor.seek() else { break };
            if matches!(next, '만' | '아' | '0'..='9' | 'X' | 'O') {
                let gap = &self.cursor.text[end..self.cursor.at];
                let in_shorthand = self.in_shorthand && gap.contains('\n');
                if self.clone().sentence(!gap.is_empty(), in_shorthand).is_some() {
                    break;
                }
            }
        }
        Some((start..end, Found::Other))
    }
}
