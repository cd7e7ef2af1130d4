//! What people type while listening: `42XO`, `아니고 42X`, and `O` for the closing else.

use kipagen_rule::board::{Cell, Mark};
use kipagen_rule::sentence::cursor::{Cursor, mark, number};
use kipagen_rule::sentence::{self, Opener, Sentence};

/// Digits in the longest broken shorthand. More are a number of some other kind.
const MOST_DIGITS: usize = 4;
/// A sentence has a mark for its cell, and may have one for its winner.
const MOST_MARKS: usize = 2;
/// Outside shorthand, it takes this many digits and marks to look like it: `4X` may be a title's.
const FEWEST_SYMBOLS: usize = 3;

pub enum Shorthand {
    Whole(Sentence),
    /// It looks like shorthand, but makes no sentence.
    Broken,
}

/// Letters and digits also occur in titles, so the shortest forms count only `in_shorthand`.
pub fn read(cursor: &mut Cursor, in_shorthand: bool) -> Option<Shorthand> {
    let start = *cursor;
    if let Some(sentence) = test(cursor, in_shorthand) {
        return Some(Shorthand::Whole(sentence));
    }
    *cursor = start;
    // With 0 for O, a sentence looks like a number, so the first counts only if a second follows.
    if let Some(sentence) = test(cursor, true)
        && test(&mut cursor.clone(), true).is_some()
    {
        return Some(Shorthand::Whole(sentence));
    }
    *cursor = start;
    if in_shorthand && let Some(winner) = closing(cursor) {
        return Some(Shorthand::Whole(Sentence::Else { winner }));
    }
    *cursor = start;
    if skip_broken(cursor, in_shorthand) { Some(Shorthand::Broken) } else { None }
}

fn opener(cursor: &mut Cursor) -> Option<Opener> {
    sentence::opener(cursor).or_else(|| cursor.word("만약").map(|()| Opener::If))
}

fn otherwise(cursor: &mut Cursor) -> Option<()> {
    cursor.word("아니라면").or_else(|| cursor.word("아니면"))
}

fn typed_mark(letter: char) -> Option<Mark> {
    mark(if letter == '0' { 'O' } else { letter })
}

fn on_line<T>(cursor: &mut Cursor, meaning: impl Fn(char) -> Option<T>) -> Option<T> {
    cursor.next_on_line()?;
    cursor.take(meaning)
}

fn is_symbol(letter: char) -> bool {
    matches!(letter, '0'..='9' | 'X' | 'O')
}

/// Whether the line ends here, or goes on with more shorthand or a remark.
fn may_end(mut cursor: Cursor) -> bool {
    let remark = cursor.text[cursor.at..].trim_start_matches([' ', '\t']).starts_with(['#', '/']);
    remark
        || cursor.next_on_line().is_none_or(is_symbol)
        || opener(&mut cursor).is_some()
        || otherwise(&mut cursor).is_some()
}

fn test(cursor: &mut Cursor, in_shorthand: bool) -> Option<Sentence> {
    let opener = opener(cursor).unwrap_or(Opener::Unspoken);
    let cell = Cell::at(cursor.take(number)?, on_line(cursor, number)?);
    let meaning = if in_shorthand { typed_mark } else { mark };
    let mark = on_line(cursor, meaning)?;
    // An else never follows an open test, so on one line `42X O` is `42XO`.
    let winner = on_line(cursor, typed_mark);
    let is_whole = may_end(*cursor) || winner.is_some() && cursor.touching().is_none();
    if is_whole { Some(Sentence::Test { opener, cell, mark, winner }) } else { None }
}

fn closing(cursor: &mut Cursor) -> Option<Mark> {
    otherwise(cursor);
    let winner = cursor.take(typed_mark)?;
    if may_end(*cursor) { Some(winner) } else { None }
}

/// Moves past digits and marks, and tells whether they look like shorthand: `52XO`, `4X`, `42`.
fn skip_broken(cursor: &mut Cursor, in_shorthand: bool) -> bool {
    opener(cursor);
    cursor.seek();
    let start = cursor.at;
    let goes_on = |cursor: Cursor| in_shorthand || cursor.touching().is_some();
    // Digits after a space may start the next sentence.
    let stops = |mut ahead: Cursor| {
        ahead.at > start && ahead.touching().is_none() && test(&mut ahead, true).is_some()
    };
    let digit = |letter: char| letter.to_digit(10);
    let mut digits = 0;
    while digits < MOST_DIGITS
        && goes_on(*cursor)
        && !stops(*cursor)
        && on_line(cursor, digit).is_some()
    {
        digits += 1;
    }
    let mut marks = 0;
    while marks < MOST_MARKS && goes_on(*cursor) && on_line(cursor, mark).is_some() {
        marks += 1;
    }
    let is_alike = match (digits, marks) {
        // That is a cell without its mark.
        (2, 0) => in_shorthand,
        (0, _) | (_, 0) => false,
        _ => in_shorthand || digits + marks >= FEWEST_SYMBOLS && digits < MOST_DIGITS,
    };
    is_alike && may_end(*cursor)
}
