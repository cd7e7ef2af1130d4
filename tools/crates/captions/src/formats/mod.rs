//! Tells a text's format from its content, and reads it into cues.

mod ass;
mod blocks;
mod entities;
mod json;
mod label_track;
mod line_counter;
mod lines;
mod lrc;
mod markup;
mod rows;
mod sami;
mod table;
mod xml;

use memchr::memchr_iter;

use self::label_track::Layout;
use self::lines::Notation;
pub use self::lines::PLAIN;
use self::table::Columns;
use crate::cues::Cues;
use crate::error::Error;
use crate::letters::normalised_by_line;
use crate::limits::Limit;

/// The cues, and the name of the format.
pub fn read(text: &str) -> Result<(Cues, &'static str), Error> {
    let text = &*markup::without_tokens(text);
    let mut cues = Cues::default();
    let format = if json::starts(text) {
        json::read(text, &mut cues)?
    } else if sami::starts(text) {
        sami::read(text, &mut cues)?
    } else if xml::starts(text) {
        xml::read(text, &mut cues)?
    } else {
        read_by_line(text, &mut cues)?
    };
    cues.check_limits()?;
    Ok((cues, format))
}

/// The formats that are made of lines, from the most distinctive to the least.
fn read_by_line(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    Limit::Lines.check(memchr_iter(b'\n', text.as_bytes()).count())?;
    if ass::found_in(text) {
        return Ok(ass::read(text, cues));
    }
    if blocks::found_in(text) {
        return Ok(blocks::read(text, cues));
    }
    if lrc::found_in(text) {
        return Ok(lrc::read(text, cues));
    }
    if let Some(columns) = Columns::of(text) {
        return columns.read(text, cues);
    }
    let text = &*normalised_by_line(text);
    Limit::NormalisedBytes.check(text.len())?;
    let notation = Notation::of(text);
    // A loose time such as `00-01-05` would also pass for a row of bare numbers.
    if notation != Notation::Loose
        && let Some(layout) = Layout::of(text)
    {
        return Ok(layout.read(text, cues));
    }
    Ok(lines::read(text, notation, cues))
}
