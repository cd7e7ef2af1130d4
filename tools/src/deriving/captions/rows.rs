//! Lines that start with bare numbers as times: label tracks, tables with no header, MicroDVD.
//!
//! One such line could be shorthand, so the file as a whole decides.

use super::time::{self, Units};
use crate::problem::Time;

/// MicroDVD's, unless its first line gives another.
const FRAME_RATE: f64 = 23.976;
/// No shorthand has a larger number.
const LAST_CELL: f64 = 44.0;

struct TimedLine<'a> {
    start: &'a str,
    end: Option<&'a str>,
    said: &'a str,
}

/// A leading number, and what follows it and its unit. Beside tabs, a comma is a decimal one.
fn number(text: &str, decimal_comma: bool) -> Option<(&str, &str)> {
    let is_part = |it: char| it.is_ascii_digit() || it == '.' || it == ',' && decimal_comma;
    let number =
        text[..text.find(|it| !is_part(it)).unwrap_or(text.len())].trim_end_matches(['.', ',']);
    let rest = &text[number.len()..];
    let rest =
        ["ms", "sec", "s", "초"].iter().find_map(|unit| rest.strip_prefix(unit)).unwrap_or(rest);
    let ends =
        rest.chars().next().is_none_or(|it| it.is_whitespace() || "])},;|-–~→\"".contains(it))
            || rest.starts_with(": ");
    (ends && number.starts_with(|first: char| first.is_ascii_digit())).then_some((number, rest))
}

fn split(line: &str) -> Option<TimedLine<'_>> {
    let is_between = |it: char| it.is_whitespace() || "[](){},;:|-–~>→\"".contains(it);
    let line = line.trim_start_matches([' ', '[', '(', '{', '"']);
    line.bytes().next().filter(u8::is_ascii_digit)?;
    let decimal_comma = line.bytes().take(20).any(|byte| byte == b'\t' || byte == b';');
    let (start, rest) = number(line, decimal_comma).filter(|_| time::timecode(line).is_none())?;
    let gap = &rest[..rest.len() - rest.trim_start_matches(is_between).len()];
    // After a closing bracket, a number is already text.
    let is_closed = gap.contains([']', ')', '}', ':']) && !gap.contains(['[', '{']);
    let end = number(&rest[gap.len()..], decimal_comma)
        .filter(|it| !is_closed && value(it.0) >= value(start));
    let said =
        end.map_or(rest, |it| it.1).trim_start_matches([']', ')', '}', ',', ';', ':', '|']).trim();
    Some(TimedLine { start, end: end.map(|it| it.0), said })
}

fn value(number: &str) -> f64 {
    number
        .replace(',', ".")
        .parse()
        .or_else(|_| number.replace(['.', ','], "").parse())
        .unwrap_or(0.0)
}

pub struct Rows {
    units: Units,
    /// Frames or tenths, where the brackets tell.
    per_second: Option<f64>,
    has_ends: bool,
    /// The numbers only count the lines.
    are_counters: bool,
    pub format: &'static str,
}

impl Rows {
    /// None unless many lines start with numbers, and those rise.
    pub fn of(text: &str) -> Option<Rows> {
        let (mut units, mut first, mut last) = (Units::default(), None, f64::NEG_INFINITY);
        let [mut lines, mut rows, mut ends, mut rising, mut counting] = [0usize; 5];
        let mut is_no_shorthand = false;
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            lines += 1;
            let Some(row) = split(line) else { continue };
            let start = value(row.start);
            first.get_or_insert((line.trim_start(), row.said));
            (rows, ends) = (rows + 1, ends + usize::from(row.end.is_some()));
            (rising, counting) =
                (rising + usize::from(start >= last), counting + usize::from(start == last + 1.0));
            last = start;
            [row.start].into_iter().chain(row.end).for_each(|it| units.note(it));
            let is_odd = |number: &str| number.contains(['.', ',']) || value(number) > LAST_CELL;
            is_no_shorthand |= row.said.starts_with(['만', '아'])
                || row.end.is_some_and(is_odd)
                || is_odd(row.start) && !row.said.is_ascii();
        }
        let ((line, said), has_ends) = (first?, ends * 2 > rows);
        let (format, per_second) = match has_ends {
            true if line.starts_with('{') => ("MicroDVD", Some(said.parse().unwrap_or(FRAME_RATE))),
            true if line.starts_with('[') && line.contains("][") => ("MPL2", Some(10.0)),
            true if line.contains('\t') => ("TSV", None),
            _ => ("text with times", None),
        };
        let are_counters = !has_ends && rows > 1 && counting * 10 >= (rows - 1) * 9;
        let format = if are_counters { super::lines::PLAIN } else { format };
        (is_no_shorthand && rows * 4 >= lines && rising * 10 >= rows * 8).then_some(Rows {
            units,
            per_second,
            has_ends,
            are_counters,
            format,
        })
    }

    /// The start, the end and the text, if `line` is a row.
    pub fn row(&self, line: &str) -> Option<(Option<Time>, Option<Time>, String)> {
        let row = split(line).filter(|row| row.end.is_some() || !self.has_ends)?;
        let time = |number: &str| match self.per_second {
            _ if self.are_counters => None,
            Some(rate) => time::from_seconds(value(number) / rate),
            None => self.units.time(number),
        };
        let said = match (self.per_second, row.end) {
            (Some(_), _) if row.said.parse::<f64>().is_ok() && value(row.start) <= 1.0 => {
                String::new()
            }
            (Some(_), _) => row.said.replace('|', "\n").replace('{', "{\\"),
            // Where rows have no ends, a second number is text.
            (_, Some(number)) if !self.has_ends => format!("{number} {}", row.said),
            _ => row.said.to_owned(),
        };
        Some((time(row.start), row.end.filter(|_| self.has_ends).and_then(time), said))
    }
}
