//! Reading letters and digits as if the spaces and punctuation between them weren't there.

use crate::board::Mark;

/// What a character stands for, if it is spoken at all. Look-alikes of the marks become `X`, `O`.
#[inline]
pub fn letter(symbol: char) -> Option<char> {
    match symbol {
        '가'..='힣' | '0'..='9' => Some(symbol),
        'x' | '×' | '✕' | '✖' | '✗' | '✘' | '❌' | 'Χ' | 'χ' | 'Х' | 'х' => Some('X'),
        // The jamo ㅇ has this form once it is normalised.
        'o' | '○' | '◯' | '⭕' | '〇' | '\u{110b}' | 'Ο' | 'ο' | 'О' | 'о' => Some('O'),
        _ if symbol.is_alphanumeric() => Some(symbol),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl Cursor<'_> {
    /// Moves to the next letter, and returns it.
    #[inline]
    pub fn seek(&mut self) -> Option<char> {
        for symbol in self.text[self.at..].chars() {
            if let Some(letter) = letter(symbol) {
                return Some(letter);
            }
            self.at += symbol.len_utf8();
        }
        None
    }

    /// The letter right here, before any space.
    pub fn touching(self) -> Option<char> {
        self.text[self.at..].chars().next().and_then(letter)
    }

    /// The next letter, if it is on this line.
    pub fn next_on_line(self) -> Option<char> {
        self.text[self.at..].chars().take_while(|&symbol| symbol != '\n').find_map(letter)
    }

    /// Moves past the next letter, if `meaning` finds one in it.
    pub fn take<T>(&mut self, meaning: impl Fn(char) -> Option<T>) -> Option<T> {
        let mut ahead = self.text[self.at..].chars();
        let value = meaning(ahead.find_map(letter)?)?;
        self.at = self.text.len() - ahead.as_str().len();
        Some(value)
    }

    /// Moves past `word`, or not at all.
    #[inline]
    pub fn word(&mut self, word: &str) -> Option<()> {
        // Most words are written whole, after one space at most, and this finds them quickest.
        let rest = &self.text[self.at..];
        if let Some(after) = rest.strip_prefix(' ').unwrap_or(rest).strip_prefix(word) {
            self.at = self.text.len() - after.len();
            return Some(());
        }
        let mut ahead = self.text[self.at..].chars();
        if !word.chars().all(|expected| ahead.find_map(letter) == Some(expected)) {
            return None;
        }
        self.at = self.text.len() - ahead.as_str().len();
        Some(())
    }
}

#[inline]
pub fn number(letter: char) -> Option<u8> {
    if matches!(letter, '1'..='4') { Some(letter as u8 - b'0') } else { None }
}

#[inline]
pub fn mark(letter: char) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|mark| char::from(mark.byte()) == letter)
}
