//! SAMI. It looks like HTML, with tags left open and values unquoted. Each `SYNC` clears the screen.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::line_counter::LineCounter;
use super::markup::{self, attribute};
use crate::cues::Cues;
use crate::error::{Damage, Error};
use crate::place::Time;
use crate::time::{Stamp, loose};

/// The first `SAMI` or `SYNC` tag is expected within this many tags.
const HEADER_TAGS: usize = 200;

pub fn starts(text: &str) -> bool {
    let is_own = |tag: &str| {
        let name = tag.get(.."sami".len()).unwrap_or("");
        name.eq_ignore_ascii_case("sami") || name.eq_ignore_ascii_case("sync")
    };
    text.trim_start().starts_with('<') && text.split('<').skip(1).take(HEADER_TAGS).any(is_own)
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;

    let is = |name: &str, wanted: &str| name.eq_ignore_ascii_case(wanted);
    let mut lines = LineCounter::new(text);
    let mut body = Body::default();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| Error::Broken {
            format: "SAMI",
            line: lines.line_at(start),
            damage: Damage::Markup(error.to_string()),
        })?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) if is(tag.name().as_ref(), "sync") => {
                body.sync(tag, lines.line_at(start), cues);
            }
            Event::Start(tag) | Event::Empty(tag) if is(tag.name().as_ref(), "p") => {
                body.paragraph(tag, cues);
            }
            Event::End(tag) if is(tag.name().as_ref(), "body") => {
                body.flush(cues);
                // In a file that was pasted twice, another head follows.
                body.is_spoken = false;
            }
            Event::Eof => {
                body.flush(cues);
                return Ok("SAMI");
            }
            Event::Comment(_) => {}
            _ => {
                let mut source = text.get(start..reader.buffer_position() as usize).unwrap_or("");
                if body.said.is_empty() {
                    body.line = lines.line_at(start + source.len() - source.trim_start().len());
                    source = source.trim_start();
                }
                body.said.push_str(source);
            }
        }
    }
}

/// How far the reader has come.
#[derive(Default)]
struct Body {
    /// The open paragraph, with its markup.
    said: String,
    /// Where `said` starts.
    line: u32,
    now: Option<Time>,
    is_spoken: bool,
}

impl Body {
    fn flush(&mut self, cues: &mut Cues) {
        if self.is_spoken && !self.said.is_empty() {
            // Only `<br>` breaks a line.
            cues.show(self.line, &markup::plain(&self.said.replace('\n', " ")));
        }
        self.said.clear();
    }

    fn sync(&mut self, tag: &BytesStart, line: u32, cues: &mut Cues) {
        self.flush(cues);
        let written = attribute(tag, "start").unwrap_or_default();
        let bare = written.parse().ok().map(|millis: f64| millis / 1000.0);
        let start = Stamp::new(&written, bare.or_else(|| loose::whole(&written)));
        cues.open_stamped(line, start, Stamp::default());
        self.now = start.time;
        self.is_spoken = true;
    }

    fn paragraph(&mut self, tag: &BytesStart, cues: &mut Cues) {
        self.flush(cues);
        let Some(open) = cues.list.last() else { return };
        if open.track > 0 || !open.is_empty() {
            cues.open(self.now, None);
        }
        cues.in_track(&attribute(tag, "class").unwrap_or_default());
        let names_speaker =
            attribute(tag, "id").is_some_and(|id| id.eq_ignore_ascii_case("source"));
        self.is_spoken = !names_speaker;
    }
}
