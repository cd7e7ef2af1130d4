//! Lines that start with bare numbers as times: label tracks, tables with no header, MicroDVD.
//!
//! One such line could be shorthand, so the file as a whole decides.

mod numbers;

use self::numbers::{NumberedLine, is_no_cell, value};
use super::lines::{PLAIN, TIMED};
use super::rows::{self, TableRow};
use crate::cues::Cues;

/// MicroDVD's, unless its first line gives another.
const FRAME_RATE: f64 = 23.976;
/// MPL2 counts tenths of a second.
const MPL2_RATE: f64 = 10.0;
/// At least one line in this many starts with a number. The others are more lines of its text.
const NUMBERED_ONE_IN: usize = 4;
/// At most one number in this many is less than the last, as where two parts are joined.
const FALLS_ONE_IN: usize = 5;
/// At least one number in this many is greater than the last. Whole seconds often stay the same.
const RISES_ONE_IN: usize = 8;
/// Numbers that rise by one in over this share of their steps count the lines, and are no times.
const COUNTING_SHARE: f64 = 0.9;

/// How the lines of a file start.
pub struct Layout {
    format: &'static str,
    /// Frames or tenths, where the brackets tell.
    per_second: Option<f64>,
    has_ends: bool,
    /// The row's own number stands before its times.
    has_row_numbers: bool,
}

impl Layout {
    /// None unless many lines start with numbers, and those rise.
    pub fn of(text: &str) -> Option<Layout> {
        let first_numbers = starts(text, false);
        if counts_up(&first_numbers) {
            let second_numbers = starts(text, true);
            if 2 * second_numbers.len() > first_numbers.len()
                && !counts_up(&second_numbers)
                && let Some(layout) = Layout::with_starts(text, &second_numbers, true)
            {
                return Some(layout);
            }
        }
        Layout::with_starts(text, &first_numbers, false)
    }

    fn with_starts(text: &str, starts: &[f64], has_row_numbers: bool) -> Option<Layout> {
        let falls = starts.windows(2).filter(|pair| pair[1] < pair[0]).count();
        let rises = starts.windows(2).filter(|pair| pair[1] > pair[0]).count();
        if starts.is_empty()
            || starts.len() * NUMBERED_ONE_IN < filled_lines(text).count()
            || falls * FALLS_ONE_IN > starts.len()
            || rises * RISES_ONE_IN < starts.len() - 1
            || !has_more_than_shorthand(text, has_row_numbers)
        {
            return None;
        }
        let split = |line| split(line, has_row_numbers);
        let (first_line, first) = filled_lines(text).find_map(|line| Some((line, split(line)?)))?;
        let ends = filled_lines(text).filter_map(split).filter(|row| row.end.is_some()).count();
        let has_ends = 2 * ends > starts.len();
        let (format, per_second) = if !has_ends {
            (if counts_up(starts) { PLAIN } else { TIMED }, None)
        } else if first_line.starts_with('{') {
            ("MicroDVD", Some(first.said.parse().unwrap_or(FRAME_RATE)))
        } else if first_line.starts_with('[') && first_line.contains("][") {
            ("MPL2", Some(MPL2_RATE))
        } else if first_line.contains('\t') {
            ("TSV", None)
        } else {
            (TIMED, None)
        };
        Some(Layout { format, per_second, has_ends, has_row_numbers })
    }

    pub fn read(&self, text: &str, cues: &mut Cues) -> &'static str {
        let rows = || (1..).zip(text.lines()).map(|(number, line)| self.row(number, line));
        rows::show(rows, self.per_second, cues);
        self.format
    }

    fn row(&self, number: u32, line: &str) -> TableRow {
        let row = |times: Option<[&str; 2]>, said: &str| TableRow {
            line: number,
            times: times.map(|times| times.map(str::to_owned)),
            said: said.to_owned(),
        };
        match split(line.trim(), self.has_row_numbers) {
            Some(NumberedLine { start, end: Some(end), said, .. }) if self.has_ends => {
                if self.per_second.is_none() {
                    return row(Some([start, end]), said);
                }
                let gives_frame_rate = said.parse::<f64>().is_ok() && value(start) <= 1.0;
                let said = if gives_frame_rate { "" } else { said };
                row(Some([start, end]), &said.replace('|', "\n").replace('{', "{\\"))
            }
            Some(NumberedLine { start, end, said, .. }) if !self.has_ends => {
                let times = if self.format == PLAIN { None } else { Some([start, ""]) };
                // Where rows have no ends, a second number is text.
                match end {
                    Some(second) => row(times, &format!("{second} {said}")),
                    None => row(times, said),
                }
            }
            _ => match numbers::split_damaged(line) {
                Some((start, said)) if self.has_ends => {
                    row(Some([if self.has_row_numbers { "" } else { start }, ""]), said)
                }
                _ => row(None, line.trim()),
            },
        }
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn split(line: &str, has_row_numbers: bool) -> Option<NumberedLine<'_>> {
    let numbered = NumberedLine::of(line)?;
    if !has_row_numbers {
        return Some(numbered);
    }
    NumberedLine::of(numbered.after_start.trim_start_matches(['\t', ',', ';', ':', ']', ')', '"']))
}

fn starts(text: &str, has_row_numbers: bool) -> Vec<f64> {
    let rows = filled_lines(text).filter_map(|line| split(line, has_row_numbers));
    rows.map(|row| value(row.start)).collect()
}

fn counts_up(numbers: &[f64]) -> bool {
    let steps = numbers.windows(2);
    let by_one = steps.clone().filter(|pair| pair[1] - pair[0] == 1.0).count();
    by_one as f64 > COUNTING_SHARE * steps.len() as f64
}

/// Whether any row shows that its numbers are not those of shorthand.
fn has_more_than_shorthand(text: &str, has_row_numbers: bool) -> bool {
    let opens_sentence = |said: &str| said.starts_with(['만', '아']);
    let next_lines = filled_lines(text).skip(1).chain([""]);
    filled_lines(text).zip(next_lines).any(|(line, next_line)| {
        let Some(row) = split(line, has_row_numbers) else { return false };
        // A number on a line of its own belongs to the text below it.
        let said =
            if row.said.is_empty() && next_line.contains('행') { next_line } else { row.said };
        opens_sentence(said)
            || row.end.is_some_and(is_no_cell)
            || is_no_cell(row.start) && !said.is_ascii()
    })
}
