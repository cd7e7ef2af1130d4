//! A table with a header: Whisper's TSV and whisper.cpp's CSV, also as a spreadsheet saves them again.

use csv::{ReaderBuilder, StringRecord};

use super::time::Units;
use super::{Cues, LineCounter, markup, too_large};
use crate::problem::Problem;

/// The header is expected within this many lines, and has at most this many columns.
const HEADER_LINES: usize = 10;
const MOST_COLUMNS: usize = 32;
/// They may all be in one row, which is held whole.
const MAX_FIELDS: usize = 4_000_000;

struct Header {
    separator: u8,
    columns: usize,
    start: usize,
    end: Option<usize>,
    text: usize,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    // In Whisper's TSV a quote is a letter like any other.
    reader.delimiter(separator).quoting(separator != b'\t').has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"')
}

fn header(line: &str) -> Option<Header> {
    const START: [&str; 3] = ["start", "begin", "시작"];
    let line = &line[..(0..=line.len().min(1000)).rfind(|&end| line.is_char_boundary(end))?];
    // A reader takes long to set up.
    START.into_iter().find(|name| line.to_lowercase().contains(name))?;
    let separator = [b'\t', b';', b','].into_iter().find(|&it| line.contains(char::from(it)))?;
    let names = rows(line, separator).next()?;
    let column = |known: &[&str]| {
        let is_known = |name: &str| {
            let name = bare(name).to_lowercase();
            name.split([' ', '_', '(']).next().is_some_and(|word| known.contains(&word))
        };
        names.iter().take(MOST_COLUMNS).position(is_known)
    };
    let (start, text) = (column(&START)?, column(&["text", "내용", "텍스트"])?);
    Some(Header {
        separator,
        columns: names.len(),
        start,
        end: column(&["end", "종료", "끝"]),
        text,
    })
}

impl Header {
    /// Only the text can hold a separator that isn't quoted, so it has any extra fields.
    fn field<'a>(&self, row: &'a StringRecord, column: usize) -> &'a str {
        let extra = if column > self.text { row.len().saturating_sub(self.columns) } else { 0 };
        bare(row.get(column + extra).unwrap_or(""))
    }
}

/// None if there is no header.
pub fn read(text: &str, cues: &mut Cues) -> Result<Option<&'static str>, Problem> {
    let Some(header) = text.lines().take(HEADER_LINES).find_map(header) else { return Ok(None) };
    if text.bytes().filter(|&byte| byte == header.separator).count() > MAX_FIELDS {
        return Err(too_large(format!("{MAX_FIELDS} fields")));
    }
    let mut units = Units::default();
    for row in rows(text, header.separator) {
        [header.start]
            .into_iter()
            .chain(header.end)
            .for_each(|it| units.note(header.field(&row, it)));
    }
    let (mut lines, between) =
        (LineCounter::new(text), format!("{}", char::from(header.separator)));
    for row in rows(text, header.separator) {
        // The position is before any blank lines.
        let after_last = row.position().map_or(0, |position| position.byte() as usize);
        let rest = text.get(after_last..).unwrap_or("").trim_start_matches(['\r', '\n']);
        let line = lines.line_at(text.len() - rest.len());
        let (start, fields) = (header.field(&row, header.start), row.iter().map(bare));
        let said: Vec<&str> = if row.len() >= header.columns && start.is_ascii() {
            let end = header.end.and_then(|column| units.time(header.field(&row, column)));
            cues.open(units.time(start), end);
            fields.skip(header.text).take(1 + row.len() - header.columns).collect()
        } else {
            fields.collect()
        };
        let is_header = start.starts_with(char::is_alphabetic)
            && rest.lines().next().and_then(self::header).is_some();
        if !is_header {
            cues.show(line, &markup::plain(&said.join(&between)));
        }
    }
    Ok(Some(if header.separator == b'\t' { "TSV" } else { "CSV" }))
}
