//! Lines that start with bare numbers as times: label tracks, tables with no header, MicroDVD.
//!
//! One such line could be shorthand, so the file as a whole decides.

use super::table::{self, Row};
use super::{Cues, PLAIN, time};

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

pub struct Layout {
    format: &'static str,
    /// Frames or tenths, where the brackets tell.
    per_second: Option<f64>,
    has_ends: bool,
}

impl Layout {
    /// None unless many lines start with numbers, and those rise.
    pub fn of(text: &str) -> Option<Layout> {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let rows = || lines().filter_map(split);
        let (line, first) = lines().find_map(|line| Some((line, split(line)?)))?;
        let starts: Vec<f64> = rows().map(|row| value(row.start)).collect();
        let steps = || starts.windows(2).map(|pair| pair[1] - pair[0]);
        let is_odd = |number: &str| number.contains(['.', ',']) || value(number) > LAST_CELL;
        let is_no_shorthand = |row: TimedLine| {
            row.said.starts_with(['만', '아'])
                || row.end.is_some_and(is_odd)
                || is_odd(row.start) && !row.said.is_ascii()
        };
        if starts.len() * 4 < lines().count()
            || steps().filter(|&step| step < 0.0).count() * 5 > starts.len()
            || !rows().any(is_no_shorthand)
        {
            return None;
        }
        let has_ends = rows().filter(|row| row.end.is_some()).count() * 2 > starts.len();
        let counts_lines = steps().filter(|&step| step == 1.0).count() * 10 > steps().len() * 9;
        let (format, per_second) = match has_ends {
            true if line.starts_with('{') => {
                ("MicroDVD", first.said.parse().ok().or(Some(FRAME_RATE)))
            }
            true if line.starts_with('[') && line.contains("][") => ("MPL2", Some(10.0)),
            true if line.contains('\t') => ("TSV", None),
            false if counts_lines => (PLAIN, None),
            _ => ("text with times", None),
        };
        Some(Layout { format, per_second, has_ends })
    }

    pub fn read(&self, text: &str, cues: &mut Cues) -> &'static str {
        let rows = || (1..).zip(text.lines()).map(|(line, text)| self.row(line, text.trim()));
        table::show(rows, self.per_second, cues);
        self.format
    }

    fn row(&self, line: u32, text: &str) -> Row {
        let Some(row) = split(text).filter(|row| row.end.is_some() || !self.has_ends) else {
            return Row { line, said: text.to_owned(), ..Row::default() };
        };
        let said = match (self.per_second, row.end) {
            // That is the frame rate.
            (Some(_), _) if row.said.parse::<f64>().is_ok() && value(row.start) <= 1.0 => {
                String::new()
            }
            (Some(_), _) => row.said.replace('|', "\n").replace('{', "{\\"),
            // Where rows have no ends, a second number is text.
            (_, Some(number)) if !self.has_ends => format!("{number} {}", row.said),
            _ => row.said.to_owned(),
        };
        let times =
            [(self.format != PLAIN).then_some(row.start), row.end.filter(|_| self.has_ends)];
        Row { line, times: times.map(|time| time.unwrap_or("").to_owned()), said }
    }
}
