//! What kind of text some letters are, as far as a reader of formats needs to know.

use std::borrow::Cow;

use kipagen_rule::sentence::cursor::letter;
use unicode_normalization::UnicodeNormalization;

use crate::limits::MAX_BYTES;

pub fn is_hangul(symbol: char) -> bool {
    matches!(symbol, '가'..='힣')
}

/// As `char::is_alphanumeric`, without its slow search of a table for each syllable.
pub fn is_letter_or_digit(symbol: char) -> bool {
    is_hangul(symbol) || symbol.is_alphanumeric()
}

/// Whether two texts differ at most in spaces, signs and other things that are not spoken.
pub fn have_same_letters(
    one: impl Iterator<Item = char>,
    other: impl Iterator<Item = char>,
) -> bool {
    let is_spoken = |&symbol: &char| letter(symbol).is_some();
    one.filter(is_spoken).eq(other.filter(is_spoken))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The digits that `text` starts with, and the rest.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether it is digits and marks with at least one mark, as in `42XO` or `X`.
pub fn looks_like_shorthand(text: &str) -> bool {
    let is_mark = |symbol: char| matches!(symbol, 'X' | 'O' | 'x' | 'o');
    let is_foreign = |symbol: char| symbol.is_alphabetic() && !is_mark(symbol);
    text.contains(is_mark) && !text.contains(is_foreign)
}

/// Whether it has a row or a column in it. A rule may close several chains in the same words, but
/// it doesn't say a cell twice running. So only such text can show that a file repeats itself.
pub fn names_a_cell(text: &str) -> bool {
    text.contains(['1', '2', '3', '4', '행', '열'])
}

/// NFKC: composed Hangul, and narrow letters and digits. That can make a text much longer, so it
/// is cut just past the limit of bytes.
pub fn normalised(text: &str) -> Cow<'_, str> {
    if is_plainly_normal(text) {
        return text.into();
    }
    let is_visible = |symbol: &char| {
        !matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let mut normal = String::new();
    // Without `stream_safe`, a run of combining marks would be held in memory whole.
    for symbol in text.chars().filter(is_visible).stream_safe().nfkc() {
        normal.push(symbol);
        if normal.len() > MAX_BYTES {
            break;
        }
    }
    normal.into()
}

/// As `normalised`, but quicker for a long text in which only a few lines need it.
pub fn normalised_by_line(text: &str) -> Cow<'_, str> {
    if is_plainly_normal(text) {
        return text.into();
    }
    let mut normal = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        normal.push_str(&normalised(line));
        if normal.len() > MAX_BYTES {
            break;
        }
    }
    normal.into()
}

/// Whether it is only ASCII and Hangul syllables, whose first bytes are EA to ED.
fn is_plainly_normal(text: &str) -> bool {
    let starts_other_letter = |byte: u8| byte >= 0xc0 && !(0xea..=0xed).contains(&byte);
    // Unlike `any`, a fold has no branch, so the compiler tests many bytes at once.
    !text.bytes().fold(false, |found, byte| found | starts_other_letter(byte))
}
