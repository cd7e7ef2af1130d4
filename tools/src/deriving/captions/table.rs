//! Whisper's TSV and whisper.cpp's CSV, also as a spreadsheet saves them again.

use super::time;
use crate::problem::Time;

/// The header is expected within this many lines, and has at most this many columns.
const HEADER_LINES: usize = 10;
const MOST_COLUMNS: usize = 16;

pub struct Table {
    separator: char,
    columns: usize,
    start: usize,
    text: usize,
    has_header: bool,
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"')
}

impl Table {
    /// The layout that a header gives, or else Whisper's.
    pub fn of(file: &str) -> Table {
        let header = |line: &str| {
            let separator = ['\t', ';', ','].into_iter().find(|&it| line.contains(it))?;
            let names: Vec<_> = line.split(separator).take(MOST_COLUMNS).map(bare).collect();
            let column = |name: &str| names.iter().position(|it| it.eq_ignore_ascii_case(name));
            let (start, text) = (column("start")?, column("text")?);
            Some(Table { separator, columns: names.len(), start, text, has_header: true })
        };
        let whisper = Table { separator: '\t', columns: 3, start: 0, text: 2, has_header: false };
        file.lines().take(HEADER_LINES).find_map(header).unwrap_or(whisper)
    }

    /// The format's name, the time and the text, if `line` is a row.
    pub fn row<'a>(&self, line: &'a str) -> Option<(&'static str, Option<Time>, &'a str)> {
        // Only the text can hold separators, so the others are taken from both ends.
        let mut fields = Vec::new();
        let mut rest = line;
        for _ in 0..self.text {
            let (field, after) = rest.split_once(self.separator)?;
            fields.push(field);
            rest = after;
        }
        fields.extend(rest.rsplitn(self.columns - self.text, self.separator));
        fields[self.text..].reverse();
        let field = |column: usize| fields.get(column).copied().map(bare);
        let millis = |field: &str| field.parse().ok().map(|millis| Time { millis });
        let name = if self.separator == '\t' { "TSV" } else { "CSV" };
        // Shorthand may be typed with tabs too, but has no number of three digits.
        let is_row =
            self.has_header || millis(field(0)?).is_some() && millis(field(1)?)?.millis >= 100;
        let start = field(self.start)?;
        if start.eq_ignore_ascii_case("start") {
            return Some((name, None, ""));
        }
        let start = millis(start).or_else(|| time::clock(start).map(|(time, _)| time));
        (is_row && field(self.start)?.is_ascii()).then_some((name, start, field(self.text)?))
    }
}
