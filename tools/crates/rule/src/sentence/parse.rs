//! Reading sentences that are spelt as the grammar spells them.

use super::cursor::{Cursor, mark, number};
use super::{Opener, Sentence};
use crate::board::Cell;

/// Text that is no sentence of the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misspelt {
    /// Where it starts, counted from 1.
    pub line: usize,
}

/// The sentences of a text that holds nothing else. Spaces and punctuation don't count.
pub fn parse(text: &str) -> Result<Vec<Sentence>, Misspelt> {
    let mut cursor = Cursor { text, at: 0 };
    let mut sentences = Vec::new();
    while cursor.seek().is_some() {
        let before = &text[..cursor.at];
        match spelt(&mut cursor) {
            Some(sentence) => sentences.push(sentence),
            None => return Err(Misspelt { line: 1 + before.matches('\n').count() }),
        }
    }
    Ok(sentences)
}

/// Reads one sentence. If there is none, the cursor may still have moved.
pub fn spelt(cursor: &mut Cursor) -> Option<Sentence> {
    let ending = |cursor: &mut Cursor| {
        let mut ahead = *cursor;
        let winner = ahead.take(mark)?;
        ahead.word("가이겼습니다")?;
        *cursor = ahead;
        Some(winner)
    };
    let Some(opener) = opener(cursor) else {
        cursor.word("아니라면")?;
        return Some(Sentence::Else { winner: ending(cursor)? });
    };
    let row = cursor.take(number)?;
    cursor.word("행")?;
    let column = cursor.take(number)?;
    cursor.word("열이")?;
    let mark = cursor.take(mark)?;
    cursor.word("라면")?;
    Some(Sentence::Test { opener, cell: Cell::at(row, column), mark, winner: ending(cursor) })
}

/// Reads 만일 or 아니고, or leaves the cursor where it is.
pub fn opener(cursor: &mut Cursor) -> Option<Opener> {
    let else_if = cursor.word("아니고").map(|()| Opener::ElseIf);
    else_if.or_else(|| cursor.word("만일").map(|()| Opener::If))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_is_read_as_it_is_written() {
        let text: String = Sentence::all().map(|sentence| format!("{sentence}\n")).collect();
        assert_eq!(parse(&text), Ok(Sentence::all().collect()));
    }

    #[test]
    fn other_text_is_refused_with_its_line() {
        let text = "만일 1행 2열이 X라면 X가 이겼습니다.\n\n아니고 5행 2열이 X라면,";
        assert_eq!(parse(text), Err(Misspelt { line: 3 }));
    }
}
