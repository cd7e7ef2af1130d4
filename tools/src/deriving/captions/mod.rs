//! Bytes to one stream of text that keeps line and time. Formats are told by content.

mod cues;
mod encoding;
mod json;
mod lines;
mod spelling;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod xml;

pub use stream::Stream;
pub use time::clock;

use crate::problem::Problem;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_LINES: usize = 2_000_000;
/// Of JSON values and XML elements.
const MAX_DEPTH: usize = 64;

/// What to do about a file that holds no transcript.
pub const WHERE_TO_GET_ONE: &str = "give the video's Korean captions as text: a paste of YouTube's \
    transcript panel, a yt-dlp subtitle file or Whisper's output (see docs/transcripts.md)";

pub fn read(bytes: &[u8]) -> Result<Stream, Problem> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large(format!("{} MiB", MAX_BYTES >> 20)));
    }
    let (text, encoding) = encoding::decode(bytes)?;
    if text.len() > MAX_BYTES {
        return Err(too_large(format!("{} MiB as UTF-8", MAX_BYTES >> 20)));
    }
    let mut stream = Stream::default();
    stream.text.reserve(text.len());
    stream.encoding = encoding;
    stream.format = if json::starts(&text) {
        json::read(&text, &mut stream)?
    } else if xml::starts(&text) {
        xml::read(&text, &mut stream)?
    } else if text.matches('\n').count() > MAX_LINES {
        return Err(too_large(format!("{MAX_LINES} lines")));
    } else if cues::found_in(&text) {
        cues::read(&text, &mut stream)
    } else {
        lines::read(&text, &mut stream)
    };
    if stream.overflowed() {
        return Err(too_large(format!("{MAX_LINES} lines")));
    }
    Ok(stream)
}

fn too_large(limit: String) -> Problem {
    Problem::new(format!("the file is over the limit of {limit}"))
        .help("an hour of captions takes under 1 MiB: check that this is the right file")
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

    fn broken(&mut self, format: &str, offset: usize, cause: &str) -> Problem {
        Problem::new(format!("broken {format} at line {}: {cause}", self.line_at(offset)))
            .help("the file may have been cut short or edited: download or save it again")
    }
}
