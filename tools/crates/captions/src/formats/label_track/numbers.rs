//! The bare numbers that a line starts with.

use crate::letters::{has_digit, looks_like_shorthand};
use crate::time::usual;

/// No shorthand starts with a larger number than the cell in row 4, column 4.
const LAST_CELL: f64 = 44.0;
/// The first separator of a row is expected within this many bytes.
const FIRST_FIELD: usize = 20;
const UNITS: [&str; 4] = ["ms", "sec", "s", "초"];
/// What may stand before a line's first number.
const OPENERS: [char; 11] = [' ', '[', '(', '{', '"', '<', '|', '*', '@', '#', '-'];
/// What may stand between a row's last number and its text.
const CLOSERS: [char; 7] = [']', ')', '}', ',', ';', ':', '|'];

pub struct NumberedLine<'a> {
    pub start: &'a str,
    pub end: Option<&'a str>,
    /// All that follows `start`.
    pub after_start: &'a str,
    pub said: &'a str,
}

impl<'a> NumberedLine<'a> {
    pub fn of(line: &'a str) -> Option<NumberedLine<'a>> {
        let in_bars = line.starts_with('|');
        let line = without_name(line.trim_start_matches(OPENERS));
        if !line.starts_with(|first: char| first.is_ascii_digit())
            || usual::timecode(line).is_some()
        {
            return None;
        }
        // Where tabs or semicolons part the fields, a comma is a decimal one.
        let has_decimal_comma =
            line.bytes().take(FIRST_FIELD).any(|byte| matches!(byte, b'\t' | b';'));
        let (start, after_start) = leading_number(line, has_decimal_comma)?;
        let is_between =
            |symbol: char| symbol.is_whitespace() || "[](){},;:|-–~>→\"".contains(symbol);
        let next = after_start.trim_start_matches(is_between);
        // Before a time by the clock, the number only counts the lines.
        if usual::clock(next).is_some() {
            return None;
        }
        // After a closing bracket, a number is already text.
        let gap = &after_start[..after_start.len() - next.len()];
        let is_closed = gap.contains([']', ')', '}', ':']) && !gap.contains(['[', '{']);
        let (end, rest) = match leading_number(without_name(next), has_decimal_comma) {
            Some((end, rest)) if !is_closed && value(end) >= value(start) => (Some(end), rest),
            _ => (None, after_start),
        };
        let said = rest.trim_start_matches(CLOSERS).trim();
        // A row of a table in Markdown has a bar on both sides of its text.
        let said = if in_bars { said.trim_matches(['|', ' ']) } else { said };
        Some(NumberedLine { start, end, after_start, said })
    }
}

/// For a line among rows with two times that has lost one: what stands for its start, and its text.
pub fn split_damaged(line: &str) -> Option<(&str, &str)> {
    let ascii = &line[..line.bytes().take_while(u8::is_ascii).count()];
    let (times, said) = line.split_at(ascii.rfind(['\t', ',', ';', '|', ']', ')', '}', ' '])?);
    let is_in_number = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
    let has_time = times.split(|symbol| !is_in_number(symbol)).any(is_no_cell)
        || has_digit(times) && line.contains('\t');
    if !has_time || times.split_whitespace().any(looks_like_shorthand) {
        return None;
    }
    let mut fields =
        times.trim_start_matches(OPENERS).split(['\t', ',', ';', '|', ']', ')', '}', ' ']);
    Some((fields.next().unwrap_or(""), said.trim_start_matches(CLOSERS).trim()))
}

pub fn value(number: &str) -> f64 {
    let with_point = number.replace(',', ".").parse();
    with_point.or_else(|_| number.replace(['.', ','], "").parse()).unwrap_or(0.0)
}

/// Whether `number` can't be the row and the column of shorthand.
pub fn is_no_cell(number: &str) -> bool {
    has_digit(number) && (number.contains(['.', ',']) || value(number) > LAST_CELL)
}

/// Without a leading `t=` or `start=`.
fn without_name(text: &str) -> &str {
    let after_name = text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    after_name.strip_prefix('=').unwrap_or(text)
}

/// A number that is a word of its own, and what follows it and its unit.
fn leading_number(text: &str, has_decimal_comma: bool) -> Option<(&str, &str)> {
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let is_part =
        |byte: &u8| byte.is_ascii_digit() || *byte == b'.' || *byte == b',' && has_decimal_comma;
    let number = text[..text.bytes().take_while(is_part).count()].trim_end_matches(['.', ',']);
    let rest = &text[number.len()..];
    let rest = UNITS.iter().find_map(|unit| rest.strip_prefix(unit)).unwrap_or(rest);
    let is_gap = |next: char| next.is_whitespace() || "])}>*,;|-–~→\"".contains(next);
    if rest.chars().next().is_none_or(is_gap) || rest.starts_with(": ") {
        Some((number, rest))
    } else {
        None
    }
}
