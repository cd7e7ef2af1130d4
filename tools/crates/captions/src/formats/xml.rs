//! YouTube's srv1, srv2 and srv3, and TTML: a `text` or `p` element for each cue.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::markup::attribute;
use super::{Cues, LineCounter, MAX_DEPTH, WHERE_TO_GET_ONE, broken, markup, time, too_deep};
use crate::Error;

/// Elements that describe the captions, and are never shown.
const UNSHOWN: [&str; 8] =
    ["head", "metadata", "title", "desc", "copyright", "agent", "styling", "layout"];

pub fn starts(text: &str) -> bool {
    let roots = ["<?xml", "<!", "<tt", "<transcript", "<timedtext", "<html"];
    roots.iter().any(|root| text.trim_start().starts_with(root))
}

/// An open element. Times are seconds from the start of the video.
#[derive(Clone, Default)]
struct Element {
    begin: Option<f64>,
    end: Option<f64>,
    /// Where its next child begins, if they follow each other.
    sequence: Option<f64>,
    is_hidden: bool,
    in_timed_cue: bool,
    language: String,
}

struct Document {
    frame_rate: f64,
    tick_rate: f64,
    /// Styles and pens for ruby, and others whose text is not spoken.
    hidden_styles: FxHashSet<String>,
}

impl Document {
    /// With the defaults of TTML.
    fn new(root: &BytesStart) -> Document {
        let number = |name| attribute(root, name)?.parse::<f64>().ok();
        let multiplier = attribute(root, "frameRateMultiplier").and_then(|text| {
            let (above, below) = text.split_once([' ', ':'])?;
            Some(above.parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?)
        });
        let frame_rate = number("frameRate").unwrap_or(30.0) * multiplier.unwrap_or(1.0);
        let by_frames =
            number("frameRate").map(|_| frame_rate * number("subFrameRate").unwrap_or(1.0));
        let tick_rate = number("tickRate").or(by_frames).unwrap_or(1.0);
        Document { frame_rate, tick_rate, hidden_styles: FxHashSet::default() }
    }

    fn seconds(&self, text: &str) -> Option<f64> {
        let count = |digits: &str| digits.parse::<f64>().ok();
        if let Some((clock, rest)) = time::clock(text)
            && let Some(frames) = rest.strip_prefix([':', ';'])
        {
            Some(clock.seconds() + count(frames)?.floor() / self.frame_rate)
        } else if let Some(frames) = text.strip_suffix('f') {
            Some(count(frames)? / self.frame_rate)
        } else if let Some(ticks) = text.strip_suffix('t') {
            Some(count(ticks)? / self.tick_rate)
        } else {
            count(text).or_else(|| time::with_units(text))
        }
    }

    fn hides(&mut self, tag: &BytesStart) -> bool {
        let is =
            |name, values: &[&str]| attribute(tag, name).is_some_and(|it| values.contains(&&*it));
        let styles = attribute(tag, "style").or_else(|| attribute(tag, "p")).unwrap_or_default();
        let hides = is("ruby", &["text", "textContainer", "delimiter"])
            || is("rb", &["2", "4", "5"])
            || is("display", &["none"])
            || is("role", &["description", "sound", "music", "title", "source"])
            || styles.split(' ').any(|style| self.hidden_styles.contains(style));
        if hides && matches!(tag.local_name().as_ref(), "style" | "pen") {
            self.hidden_styles.extend(attribute(tag, "id"));
        }
        hides || UNSHOWN.contains(&tag.local_name().as_ref())
    }

    /// Its times count from its parent's beginning, or from the end of the element before it.
    fn element(&mut self, tag: &BytesStart, parent: &Element) -> Element {
        let time = |names: [&str; 2], millis: &str| {
            let given = names.iter().find_map(|name| self.seconds(&attribute(tag, name)?));
            given.or_else(|| Some(attribute(tag, millis)?.parse::<f64>().ok()? / 1000.0))
        };
        let base = parent.sequence.or(parent.begin);
        let from_base = |offset: f64| base.unwrap_or(0.0) + offset;
        let begin = time(["begin", "start"], "t").map(from_base).or(base);
        let lasting = time(["dur", "dur"], "d").map(|length| begin.unwrap_or(0.0) + length);
        let end = attribute(tag, "end").and_then(|it| self.seconds(&it)).map(from_base).or(lasting);
        let is_sequence = attribute(tag, "timeContainer").is_some_and(|it| it == "seq");
        Element {
            begin,
            end,
            sequence: is_sequence.then(|| begin.unwrap_or(0.0)),
            is_hidden: self.hides(tag) || parent.is_hidden,
            in_timed_cue: parent.in_timed_cue,
            language: attribute(tag, "lang")
                .filter(|it| it.len() < 40)
                .unwrap_or_else(|| parent.language.clone()),
        }
    }
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    let mut lines = LineCounter::new(text);
    let (mut format, mut document) = ("XML captions", Document::new(&BytesStart::new("")));
    let (mut open, mut said, mut line) = (vec![Element::default()], String::new(), 0);
    let flush = |said: &mut String, line, cues: &mut Cues| {
        // Entities are often escaped twice.
        cues.show(line, &markup::plain(&markup::unescaped(said.trim_end())));
        said.clear();
    };
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            broken("XML", lines.line_at(reader.error_position() as usize), &error.to_string())
        })?;
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or("");
        if said.is_empty() {
            line = lines.line_at(start + source.len() - source.trim_start().len());
        }
        let parent = &open[open.len() - 1];
        match event {
            Event::Start(_) if open.len() > MAX_DEPTH => {
                return Err(broken("XML", lines.line_at(start), &too_deep()));
            }
            Event::Start(tag) => {
                let mut element = document.element(&tag, parent);
                let has_time = element.begin != parent.begin || element.end.is_some();
                match tag.local_name().as_ref() {
                    "html" => {
                        return Err(
                            Error::new("this seems to be a web page").help(WHERE_TO_GET_ONE)
                        );
                    }
                    "tt" => (format, document) = ("TTML", Document::new(&tag)),
                    _ if element.is_hidden => {}
                    "br" => flush(&mut said, line, cues),
                    name if name == "p"
                        || name == "text"
                        || name == "span" && has_time && !parent.in_timed_cue =>
                    {
                        flush(&mut said, line, cues);
                        let [begin, end] =
                            [element.begin, element.end].map(|it| time::from_seconds(it?));
                        cues.open(begin, end);
                        cues.in_track(&element.language);
                        element.in_timed_cue = has_time;
                    }
                    _ => {}
                }
                open.push(element);
            }
            Event::End(_) => {
                let end = open.pop().and_then(|element| element.end);
                if let Some(Element { sequence: Some(next), .. }) = open.last_mut() {
                    *next = end.unwrap_or(*next);
                }
            }
            Event::Eof if open.len() == 1 => break,
            Event::Eof => {
                return Err(broken(
                    "XML",
                    lines.line_at(text.trim_end().len()),
                    "it ends with tags open",
                ));
            }
            _ if parent.is_hidden => {}
            Event::Text(_) if said.is_empty() => said.push_str(source.trim_start()),
            Event::Text(_) | Event::GeneralRef(_) => said.push_str(source),
            Event::CData(data) => said.push_str(&data),
            _ => {}
        }
    }
    flush(&mut said, line, cues);
    Ok(format)
}
