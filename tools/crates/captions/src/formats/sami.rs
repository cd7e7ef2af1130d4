//! SAMI. It looks like HTML, with tags left open and values unquoted. Each `SYNC` clears the screen.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::markup::attribute;
use super::{Cues, LineCounter, broken, markup, time};
use crate::Error;

/// The first `SAMI` or `SYNC` tag is expected within so many tags.
const HEADER_TAGS: usize = 200;

pub fn starts(text: &str) -> bool {
    let is_own = |tag: &str| {
        tag.get(..4)
            .is_some_and(|name| ["sami", "sync"].iter().any(|it| name.eq_ignore_ascii_case(it)))
    };
    text.trim_start().starts_with('<') && text.split('<').skip(1).take(HEADER_TAGS).any(is_own)
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) =
        (true, true, false);
    let mut lines = LineCounter::new(text);
    let (mut said, mut line, mut now, mut is_spoken) = (String::new(), 0, None, false);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| broken("SAMI", lines.line_at(start), &error.to_string()))?;
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or("");
        let tag = match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                Some((tag, tag.name().as_ref().to_ascii_lowercase()))
            }
            _ => None,
        };
        let tag = tag.filter(|(_, name)| name == "sync" || name == "p");
        let ends_body =
            matches!(&event, Event::End(tag) if tag.name().as_ref().eq_ignore_ascii_case("body"));
        if tag.is_some() || ends_body || event == Event::Eof {
            if is_spoken && !said.is_empty() {
                // Only `<br>` breaks a line.
                cues.show(line, &markup::plain(&said.replace('\n', " ")));
            }
            said.clear();
        }
        match (tag, &event) {
            (Some((tag, name)), _) if name == "sync" => {
                let millis = attribute(tag, "start")
                    .and_then(|it| it.trim_end_matches("ms").parse::<f64>().ok());
                (now, is_spoken) = (millis.and_then(|it| time::from_seconds(it / 1000.0)), true);
                cues.open(now, None);
            }
            (Some((tag, _)), _) if !cues.list.is_empty() => {
                // That one names the speaker.
                is_spoken =
                    !attribute(tag, "id").is_some_and(|id| id.eq_ignore_ascii_case("source"));
                if cues.list.last().is_some_and(|cue| cue.track > 0 || cues.lines(cue).len() > 0) {
                    cues.open(now, None);
                }
                cues.in_track(&attribute(tag, "class").unwrap_or_default());
            }
            (_, Event::Eof) => return Ok("SAMI"),
            // In a file that was pasted twice, another head follows.
            _ if ends_body => is_spoken = false,
            (_, Event::Comment(_)) => {}
            _ => {
                if said.is_empty() {
                    line = lines.line_at(start + source.len() - source.trim_start().len());
                }
                said.push_str(if said.is_empty() { source.trim_start() } else { source });
            }
        }
    }
}
