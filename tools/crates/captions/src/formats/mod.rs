//! Bytes to one stream of text that keeps line and time.
//!
//! Each format, told by content, gives `Cues`: what is on the screen, and when. What was said is then
//! worked out from those in `screen`, in the same way for all.

mod ass;
mod blocks;
mod cues;
mod encoding;
mod json;
mod label_track;
mod lines;
mod lrc;
mod markup;
mod sami;
mod screen;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod xml;

pub use cues::normalised;
use kipagen_printable::printable;
pub use stream::Stream;
pub use time::clock;

use self::cues::Cues;
use crate::Error;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_LINES: usize = 2_000_000;
/// Of JSON values and XML elements.
const MAX_DEPTH: usize = 64;
const PLAIN: &str = "plain text";

/// What to do about a file that holds no transcript.
pub const WHERE_TO_GET_ONE: &str = "give the video's Korean captions as text: a paste of YouTube's \
    transcript panel, a yt-dlp subtitle file or Whisper's output (see docs/transcripts.md)";

pub fn read(bytes: &[u8]) -> Result<Stream, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large(format!("{} MiB", MAX_BYTES >> 20)));
    }
    let (text, encoding) = encoding::decode(bytes)?;
    if text.len() > MAX_BYTES {
        return Err(too_large(format!("{} MiB as UTF-8", MAX_BYTES >> 20)));
    }
    let mut cues = Cues::default();
    let format = if json::starts(&text) {
        json::read(&text, &mut cues)?
    } else if sami::starts(&text) {
        sami::read(&text, &mut cues)?
    } else if xml::starts(&text) {
        xml::read(&text, &mut cues)?
    } else if text.matches('\n').count() > MAX_LINES {
        return Err(too_many_lines());
    } else if ass::found_in(&text) {
        ass::read(&text, &mut cues)
    } else if blocks::found_in(&text) {
        blocks::read(&text, &mut cues)
    } else if lrc::found_in(&text) {
        lrc::read(&text, &mut cues)
    } else if let Some(header) = table::Header::of(&text) {
        header.read(&text, &mut cues)?
    } else if let Some(layout) = label_track::Layout::of(&text) {
        layout.read(&text, &mut cues)
    } else {
        lines::read(&text, &mut cues)
    };
    if cues.overflowed() {
        return Err(too_many_lines());
    }
    if cues.bytes > MAX_BYTES {
        return Err(too_large(format!("{} MiB once it is normalised", MAX_BYTES >> 20)));
    }
    Ok(screen::spoken(cues, format, encoding))
}

fn too_many_lines() -> Error {
    too_large(format!("{MAX_LINES} lines"))
}

fn broken(format: &str, line: u32, cause: &str) -> Error {
    let cause: String = cause.chars().take(120).collect();
    Error::new(format!("broken {format} at line {line}: {}", printable(&cause)))
        .help("the file may have been cut short or edited: download or save it again")
}

fn too_deep() -> String {
    format!("it nests deeper than the limit of {MAX_DEPTH}")
}

fn too_large(limit: String) -> Error {
    Error::new(format!("the file is over the limit of {limit}"))
        .help("an hour of captions takes under 1 MiB: check that this is the right file")
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// The line numbers of rising offsets, in linear time overall.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        LineCounter { text: text.as_bytes(), offset: 0, line: 1 }
    }

    fn line_at(&mut self, offset: usize) -> u32 {
        let offset = offset.clamp(self.offset, self.text.len());
        let passed = &self.text[self.offset..offset];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.offset = offset;
        self.line
    }
}
