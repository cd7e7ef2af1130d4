//! What people type while listening: `42XO`, `아니고 42X`, and `O` for the closing else.

use kipagen_rule::board::{Cell, Mark};
use kipagen_rule::sentence::cursor::{Cursor, mark, number};
use kipagen_rule::sentence::{self, Opener, Sentence};

use super::exact::Found;

/// Letters and digits also occur in titles, so the shortest forms count only `in_shorthand`.
pub fn read(cursor: &mut Cursor, in_shorthand: bool) -> Option<Found> {
    let start = *cursor;
    if let Some(sentence) = test(cursor, in_shorthand) {
        return Some(Found::Shorthand(sentence));
    }
    *cursor = start;
    // With 0 for O, a first sentence is told from a number by the second.
    if let Some(sentence) = test(cursor, true)
        && test(&mut cursor.clone(), true).is_some()
    {
        return Some(Found::Shorthand(sentence));
    }
    *cursor = start;
    if in_shorthand && let Some(winner) = closing(cursor) {
        return Some(Found::Shorthand(Sentence::Else { winner }));
    }
    *cursor = start;
    broken(cursor, in_shorthand).map(|()| Found::BrokenShorthand)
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
    is_whole.then_some(Sentence::Test { opener, cell, mark, winner })
}

fn closing(cursor: &mut Cursor) -> Option<Mark> {
    otherwise(cursor);
    cursor.take(typed_mark).filter(|_| may_end(*cursor))
}

/// Digits, then marks, that make no sentence: `52XO`, `4X`, `42`.
fn broken(cursor: &mut Cursor, in_shorthand: bool) -> Option<()> {
    const MOST: usize = 4;
    opener(cursor);
    cursor.seek();
    let (start, mut digits, mut marks) = (cursor.at, 0, 0);
    let goes_on = |cursor: Cursor| in_shorthand || cursor.touching().is_some();
    let digit = |letter: char| letter.is_ascii_digit().then_some(());
    // Digits after a space may start the next sentence.
    let stops = |mut ahead: Cursor| {
        ahead.at > start && ahead.touching().is_none() && test(&mut ahead, true).is_some()
    };
    while digits < MOST && goes_on(*cursor) && !stops(*cursor) && on_line(cursor, digit).is_some() {
        digits += 1;
    }
    while marks < 2 && goes_on(*cursor) && on_line(cursor, mark).is_some() {
        marks += 1;
    }
    let is_alike = match marks {
        0 => in_shorthand && digits == 2,
        _ => digits > 0 && (in_shorthand || digits + marks >= 3 && digits < MOST),
    };
    (is_alike && may_end(*cursor)).then_some(())
}
