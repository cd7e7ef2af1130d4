//! Tables with a header: Whisper's TSV and whisper.cpp's CSV, also as a spreadsheet saves them again.

use csv::{ReaderBuilder, StringRecord};

use super::{Cues, LineCounter, markup, normalised, time, too_large};
use crate::Error;

/// The header is expected within this many lines, and has at most this many columns.
const HEADER_LINES: usize = 10;
const MOST_COLUMNS: usize = 32;
/// They may all be in one row, which is held whole.
const MAX_FIELDS: usize = 4_000_000;

/// The times are as they are written, and empty if there are none.
#[derive(Default)]
pub struct Row {
    pub line: u32,
    pub times: [String; 2],
    pub said: String,
}

pub struct Header {
    separator: u8,
    columns: usize,
    /// The columns of the start and the end.
    times: [Option<usize>; 2],
    text: usize,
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

fn header(line: &str) -> Option<Header> {
    const START: [&str; 3] = ["start", "begin", "시작"];
    let line = &line[..(0..=line.len().min(1000)).rfind(|&end| line.is_char_boundary(end))?];
    // A reader takes long to set up.
    START.into_iter().find(|name| line.to_lowercase().contains(name))?;
    let separator = [b'\t', b';', b','].into_iter().find(|&it| line.contains(char::from(it)))?;
    let names = records(line, separator).next()?;
    let column = |known: &[&str]| {
        let is_known = |name: &str| {
            let name = bare(name).to_lowercase();
            name.split([' ', '_', '(']).next().is_some_and(|word| known.contains(&word))
        };
        names.iter().take(MOST_COLUMNS).position(is_known)
    };
    let (start, text) = (column(&START)?, column(&["text", "내용", "텍스트"])?);
    let times = [Some(start), column(&["end", "종료", "끝"])];
    Some(Header { separator, columns: names.len(), times, text })
}

impl Header {
    pub fn of(text: &str) -> Option<Header> {
        text.lines().take(HEADER_LINES).find_map(header)
    }

    pub fn read(&self, text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
        if text.bytes().filter(|&byte| byte == self.separator).count() > MAX_FIELDS {
            return Err(too_large(format!("{MAX_FIELDS} fields")));
        }
        show(|| self.rows(text), None, cues);
        Ok(if self.separator == b'\t' { "TSV" } else { "CSV" })
    }

    fn rows(&self, text: &str) -> impl Iterator<Item = Row> {
        let (mut lines, between) = (LineCounter::new(text), char::from(self.separator).to_string());
        records(text, self.separator).filter_map(move |record| {
            // The position is before any blank lines.
            let rest =
                text.get(record.position()?.byte() as usize..)?.trim_start_matches(['\r', '\n']);
            let line = lines.line_at(text.len() - rest.len());
            let fields: Vec<&str> = record.iter().map(bare).collect();
            // Only the text can hold a separator that isn't quoted, so it has any extra fields.
            let extra = fields.len().checked_sub(self.columns);
            let field = |at: usize| Some(fields[at + extra? * usize::from(at > self.text)]);
            let times =
                self.times.map(|at| normalised(at.and_then(field).unwrap_or("")).replace(' ', ""));
            if times[0].starts_with(char::is_alphabetic) && header(rest.lines().next()?).is_some() {
                return None;
            }
            Some(match extra.filter(|_| times[0].is_ascii()) {
                Some(extra) => {
                    Row { line, times, said: fields[self.text..][..=extra].join(&between) }
                }
                None => Row { line, said: fields.join(&between), ..Row::default() },
            })
        })
    }
}

/// Unless `per_second` is known, the pace of speech tells the unit of bare numbers.
pub fn show<I: Iterator<Item = Row>>(
    rows: impl Fn() -> I,
    per_second: Option<f64>,
    cues: &mut Cues,
) {
    // A spreadsheet may write 61200 as `61.200`, so one true fraction decides for the whole file.
    let has_fraction = |number: &String| {
        let mut groups = number.split(['.', ',']).map(str::len);
        groups.next().is_some_and(|first| groups.any(|it| it != 3 || first > 3))
    };
    let has_fractions = rows().any(|row| row.times.iter().any(has_fraction));
    let number = |text: &String| {
        let plain =
            if has_fractions { text.replace(',', ".") } else { text.replace(['.', ','], "") };
        plain.parse().ok().filter(|number: &f64| number.is_finite())
    };
    let per_second = per_second.unwrap_or_else(|| {
        let (mut least, mut most, mut letters) = (f64::MAX, 0.0, 0);
        for Row { times, said, .. } in rows() {
            letters += said.chars().filter(|it| it.is_alphanumeric()).count();
            times
                .iter()
                .filter_map(number)
                .for_each(|it| (least, most) = (it.min(least), it.max(most)));
        }
        time::per_second(most - least, letters, most)
    });
    for Row { line, times, said } in rows() {
        let seconds =
            |text| number(text).map(|it| it / per_second).or_else(|| time::with_units(text));
        if !times[0].is_empty() {
            let [start, end] = times.each_ref().map(|text| time::from_seconds(seconds(text)?));
            cues.open(start, end);
        }
        if !said.is_empty() {
            cues.show(line, &markup::plain(&said));
        }
    }
}
