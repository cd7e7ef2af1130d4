//! Tables with a header: Whisper's TSV and whisper.cpp's CSV, also as a spreadsheet saves them again.

use csv::{ReaderBuilder, StringRecord};

use super::line_counter::LineCounter;
use super::rows::{self, TableRow};
use crate::cues::Cues;
use crate::error::Error;
use crate::letters::normalised;
use crate::limits::Limit;
use crate::time::{loose, usual};

/// The header is expected within this many lines.
const HEADER_LINES: usize = 10;
/// The names that matter are expected within this many bytes and columns of it.
const HEADER_BYTES: usize = 1000;
const MOST_COLUMNS: usize = 32;

const START_NAMES: [&str; 3] = ["start", "begin", "시작"];
const END_NAMES: [&str; 3] = ["end", "종료", "끝"];
const TEXT_NAMES: [&str; 3] = ["text", "내용", "텍스트"];

/// Where a table's header puts the times and the text.
pub struct Columns {
    separator: u8,
    count: usize,
    start: usize,
    end: Option<usize>,
    text: usize,
}

impl Columns {
    pub fn of(text: &str) -> Option<Columns> {
        text.lines().take(HEADER_LINES).find_map(Columns::named_in)
    }

    fn named_in(line: &str) -> Option<Columns> {
        let length = (0..=line.len().min(HEADER_BYTES)).rfind(|&end| line.is_char_boundary(end))?;
        let line = line[..length].to_lowercase();
        // A CSV reader takes long to set up, so most lines are turned down before that.
        if !START_NAMES.iter().any(|name| line.contains(name)) {
            return None;
        }
        let separator =
            [b'\t', b';', b','].into_iter().find(|byte| line.as_bytes().contains(byte))?;
        let names = records(&line, separator).next()?;
        let column = |known: [&str; 3]| {
            names.iter().take(MOST_COLUMNS).position(|name| {
                bare(name).split([' ', '_', '(']).next().is_some_and(|word| known.contains(&word))
            })
        };
        Some(Columns {
            separator,
            count: names.len(),
            start: column(START_NAMES)?,
            end: column(END_NAMES),
            text: column(TEXT_NAMES)?,
        })
    }

    pub fn read(&self, text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
        Limit::Fields.check(memchr::memchr_iter(self.separator, text.as_bytes()).count())?;
        rows::show(|| self.rows(text), None, cues);
        Ok(if self.separator == b'\t' { "TSV" } else { "CSV" })
    }

    fn rows(&self, text: &str) -> impl Iterator<Item = TableRow> {
        let mut lines = LineCounter::new(text);
        records(text, self.separator).filter_map(move |record| {
            // A record's position is before any blank lines.
            let rest =
                text.get(record.position()?.byte() as usize..)?.trim_start_matches(['\r', '\n']);
            let start = record.get(self.start).map_or("", bare);
            let is_header = start.starts_with(char::is_alphabetic)
                && Columns::named_in(rest.lines().next()?).is_some();
            if is_header {
                return None;
            }
            Some(self.row(lines.line_at(text.len() - rest.len()), &record))
        })
    }

    fn row(&self, line: u32, record: &StringRecord) -> TableRow {
        let mut fields: Vec<String> = record.iter().map(|field| bare(field).to_owned()).collect();
        let separator = char::from(self.separator).to_string();
        if fields.len() > self.count && self.separator == b',' {
            fields = with_millis_rejoined(fields);
        }
        // Only the text can hold a separator that isn't quoted, so any extra fields are its own.
        let Some(extra) = fields.len().checked_sub(self.count) else {
            return short_row(line, &fields, &separator);
        };
        let time = |column: usize| {
            let index = if column > self.text { column + extra } else { column };
            normalised(&fields[index]).into_owned()
        };
        let times = [time(self.start), self.end.map(time).unwrap_or_default()];
        if !times[0].is_ascii() && !times.iter().any(|field| is_time(field)) {
            return TableRow { line, times: None, said: fields.join(&separator) };
        }
        let said = fields[self.text..=self.text + extra].join(&separator);
        TableRow { line, times: Some(times), said }
    }
}

/// A row that lacks a field is a title, more text of the row before, or has lost one of its times.
fn short_row(line: u32, fields: &[String], separator: &str) -> TableRow {
    match fields {
        [start, said @ ..] if !said.is_empty() && is_time(start) => {
            let said: Vec<&str> =
                said.iter().map(String::as_str).filter(|field| !is_time(field)).collect();
            TableRow {
                line,
                times: Some([start.clone(), String::new()]),
                said: said.join(separator),
            }
        }
        _ => TableRow { line, times: None, said: fields.join(separator) },
    }
}

/// Joins the two fields that an unquoted `00:01:05,250` falls into.
fn with_millis_rejoined(fields: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for field in fields {
        let is_millis = matches!(field.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']);
        match joined.last_mut() {
            Some(last) if is_millis && matches!(usual::clock(last), Some((_, ""))) => {
                last.extend([".", &field]);
            }
            _ => joined.push(field),
        }
    }
    joined
}

fn is_time(field: &str) -> bool {
    field.replace(',', ".").parse::<f64>().is_ok() || loose::whole(field).is_some()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    // In Whisper's TSV a quote is a letter like any other.
    reader.delimiter(separator).quoting(separator != b'\t').has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"')
}
