//! YouTube's srv1, srv2 and srv3, and TTML: a `text` or `p` element for each cue.

mod element;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use self::element::{Document, Element};
use super::line_counter::LineCounter;
use super::{entities, markup};
use crate::cues::Cues;
use crate::error::{Damage, Error};
use crate::file_kind::FileKind;
use crate::limits::MAX_DEPTH;
use crate::place::Time;
use crate::time::Stamp;

pub fn starts(text: &str) -> bool {
    let roots = ["<?xml", "<!", "<tt", "<transcript", "<timedtext", "<html"];
    roots.iter().any(|root| text.trim_start().starts_with(root))
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.expand_empty_elements = true;

    let mut lines = LineCounter::new(text);
    let mut walk = Walk::new(cues);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let line = lines.line_at(reader.error_position() as usize);
            broken(line, Damage::Markup(error.to_string()))
        })?;
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or("");
        if walk.said.is_empty() {
            walk.line = lines.line_at(start + source.len() - source.trim_start().len());
        }
        match event {
            Event::Start(tag) => walk.enter(&tag, lines.line_at(start))?,
            Event::End(_) => walk.leave(),
            Event::Eof if walk.open.is_empty() => break,
            Event::Eof => {
                let line = lines.line_at(text.trim_end().len());
                return Err(broken(line, Damage::OpenTags));
            }
            _ if walk.open.last().is_some_and(|parent| parent.is_hidden) => {}
            Event::Text(_) if walk.said.is_empty() => walk.said.push_str(source.trim_start()),
            Event::Text(_) | Event::GeneralRef(_) => walk.said.push_str(source),
            Event::CData(data) => walk.said.push_str(&data),
            _ => {}
        }
    }
    if !walk.said.is_empty() {
        walk.flush();
    }
    Ok(walk.format)
}

fn broken(line: u32, damage: Damage) -> Error {
    Error::Broken { format: "XML", line, damage }
}

/// How far the reader has come through the elements.
struct Walk<'a> {
    cues: &'a mut Cues,
    format: &'static str,
    document: Document,
    /// The index of the document's first cue. A file that was pasted together has several documents.
    first_cue: usize,
    /// The start of the document's latest cue that has one.
    latest_start: Option<Time>,
    open: Vec<Element>,
    /// The text since the last break, with its entities.
    said: String,
    /// Where `said` starts.
    line: u32,
}

impl<'a> Walk<'a> {
    fn new(cues: &'a mut Cues) -> Walk<'a> {
        Walk {
            cues,
            format: "XML captions",
            document: Document::new(&BytesStart::new("")),
            first_cue: 0,
            latest_start: None,
            open: Vec::new(),
            said: String::new(),
            line: 0,
        }
    }

    fn enter(&mut self, tag: &BytesStart, line: u32) -> Result<(), Error> {
        if self.open.len() >= MAX_DEPTH {
            return Err(broken(line, Damage::TooDeep));
        }
        let outside = Element::default();
        let parent = self.open.last().unwrap_or(&outside);
        let mut element = self.document.element(tag, parent);
        let has_time = element.begin != parent.begin || element.end.is_some();
        match tag.local_name().as_ref() {
            "html" => return Err(Error::WrongKind(FileKind::WebPage)),
            "tt" => {
                self.format = "TTML";
                self.document = Document::new(tag);
            }
            _ if element.is_hidden => {}
            "br" => self.flush(),
            "span" if !has_time || element.in_timed_cue => {}
            "p" | "text" | "span" => {
                self.open_cue(&element, line);
                element.in_timed_cue = has_time;
            }
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    fn open_cue(&mut self, element: &Element, line: u32) {
        self.flush();
        let mut start = Stamp::new(element.unread_begin.as_deref().unwrap_or(""), element.begin);
        // A paragraph that lacks its time belongs where it stands, not at the start of its section.
        if element.unread_begin.is_some()
            || element.inherits_begin && start.time < self.latest_start
        {
            start.time = None;
        }
        self.latest_start = start.time.or(self.latest_start);
        self.cues.open_stamped(line, start, Stamp::new("", element.end));
        self.cues.in_track(&element.language);
    }

    fn leave(&mut self) {
        let end = self.open.pop().and_then(|element| element.end);
        match self.open.last_mut() {
            Some(Element { sequence: Some(next), .. }) => *next = end.unwrap_or(*next),
            Some(_) => {}
            None => self.finish_document(),
        }
    }

    /// Paragraphs are shown by their times, wherever they stand in the document.
    fn finish_document(&mut self) {
        self.flush();
        self.cues.sort_from(self.first_cue);
        self.first_cue = self.cues.list.len();
        self.latest_start = None;
    }

    fn flush(&mut self) {
        // Entities are often escaped twice.
        self.cues.show(self.line, &markup::plain(&entities::decode(self.said.trim_end())));
        self.said.clear();
    }
}
