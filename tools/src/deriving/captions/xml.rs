//! YouTube's srv1, srv2 and srv3, and TTML: a `text` or `p` element for each cue.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{LineCounter, MAX_DEPTH, Stream, WHERE_TO_GET_ONE, spelling, time};
use crate::problem::{Place, Problem, Time};

pub fn starts(text: &str) -> bool {
    let roots = ["<?xml", "<!", "<tt", "<transcript", "<timedtext", "<html"];
    roots.iter().any(|root| text.trim_start().starts_with(root))
}

pub fn read(text: &str, stream: &mut Stream) -> Result<&'static str, Problem> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let mut lines = LineCounter::new(text);
    let (mut format, mut depth) = ("XML captions", 0);
    let (mut said, mut place) = (String::new(), Place::default());
    let mut flush = |said: &mut String, place| {
        // Entities are often escaped twice.
        stream.push(place, &spelling::without_markup(&spelling::unescaped(said)));
        said.clear();
    };
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or("");
        if said.is_empty() {
            place.line = lines.line_at(start + source.len() - source.trim_start().len());
        }
        match event {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                let cause = format!("it nests deeper than the limit of {MAX_DEPTH}");
                return Err(lines.broken("XML", start, &cause));
            }
            Ok(Event::Start(element)) => {
                depth += 1;
                match element.local_name().as_ref() {
                    "html" => {
                        return Err(
                            Problem::new("this seems to be a web page").help(WHERE_TO_GET_ONE)
                        );
                    }
                    "tt" => format = "TTML",
                    "p" | "text" => {
                        flush(&mut said, place);
                        place.time = start_time(&element);
                    }
                    _ => {}
                }
            }
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Empty(element)) if element.local_name().as_ref() == "br" => {
                flush(&mut said, place);
            }
            Ok(Event::Text(_)) if said.is_empty() => said.push_str(source.trim_start()),
            Ok(Event::Text(_) | Event::GeneralRef(_)) => said.push_str(source),
            Ok(Event::CData(data)) => said.push_str(&data),
            Ok(Event::Eof) if depth == 0 => break,
            Ok(Event::Eof) => {
                return Err(lines.broken("XML", text.trim_end().len(), "it ends with tags open"));
            }
            Ok(_) => {}
            Err(error) => {
                let cause: String = error.to_string().chars().take(120).collect();
                let offset = reader.error_position() as usize;
                return Err(lines.broken("XML", offset, &crate::problem::printable(&cause)));
            }
        }
    }
    flush(&mut said, place);
    Ok(format)
}

fn start_time(element: &BytesStart) -> Option<Time> {
    let mut attributes = element.attributes();
    attributes.with_checks(false).map_while(Result::ok).find_map(|attribute| {
        let value = &*attribute.value;
        match attribute.key.as_ref() {
            "t" => time::from_millis(value),
            "begin" if value.ends_with("ms") => time::from_millis(value),
            "start" | "begin" => time::precise(value).map(|(time, _)| time),
            _ => None,
        }
    })
}
