//! The fast path: sentences spelt as the grammar spells them, and shorthand.

use std::ops::Range;

use kipagen_rule::sentence::cursor::Cursor;
use kipagen_rule::sentence::{Sentence, spelt};

use super::limits::MAX_SOUNDS;
use super::shorthand::{self, Shorthand};

/// How a stretch of text is written.
#[derive(Debug, PartialEq)]
pub enum Spelling {
    Exact(Sentence),
    Shorthand(Sentence),
    BrokenShorthand,
    /// Anything else, to be matched by sound.
    Other,
}

/// Cuts a text into stretches, each of which starts and ends with a letter.
#[derive(Clone)]
pub struct ExactReader<'a> {
    cursor: Cursor<'a>,
    /// Shorthand has been read, so a mark alone is a sentence too.
    in_shorthand: bool,
}

impl<'a> ExactReader<'a> {
    pub fn new(text: &'a str) -> Self {
        ExactReader { cursor: Cursor { text, at: 0 }, in_shorthand: false }
    }

    /// For a text in which shorthand is expected from the start.
    pub fn in_shorthand(text: &'a str) -> Self {
        ExactReader { in_shorthand: true, ..ExactReader::new(text) }
    }

    pub fn text(&self) -> &'a str {
        self.cursor.text
    }

    fn sentence(&mut self, may_abbreviate: bool, in_shorthand: bool) -> Option<Spelling> {
        let mut ahead = self.cursor;
        let spelling = match spelt(&mut ahead) {
            Some(sentence) => Spelling::Exact(sentence),
            None if may_abbreviate => {
                ahead = self.cursor;
                match shorthand::read(&mut ahead, in_shorthand)? {
                    Shorthand::Whole(sentence) => Spelling::Shorthand(sentence),
                    Shorthand::Broken => Spelling::BrokenShorthand,
                }
            }
            None => return None,
        };
        self.in_shorthand |= !matches!(spelling, Spelling::Exact(_));
        self.cursor = ahead;
        Some(spelling)
    }
}

impl Iterator for ExactReader<'_> {
    type Item = (Range<usize>, Spelling);

    fn next(&mut self) -> Option<Self::Item> {
        self.cursor.seek()?;
        let start = self.cursor.at;
        if let Some(spelling) = self.sentence(true, self.in_shorthand) {
            return Some((start..self.cursor.at, spelling));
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
        Some((start..end, Spelling::Other))
    }
}
