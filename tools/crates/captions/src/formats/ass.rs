//! ASS and SSA. Only `Dialogue` events are shown; the rest is styles, comments and metadata.

use super::markup;
use crate::cues::Cues;
use crate::time::{Stamp, loose, usual};

/// The fields of an event, unless the file says otherwise. The text is always the last.
const FIELDS: &str = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
/// Fields that are read from a `Format` line. The longest in use has 23.
const MOST_FIELDS: usize = 32;
/// The file's title or its first event is expected within this many lines.
const HEADER_LINES: usize = 100;

pub fn found_in(text: &str) -> bool {
    let is_event = |line: &str| {
        let end = after(line, "Dialogue:").and_then(|event| event.split(',').nth(2));
        end.and_then(usual::clock).is_some()
    };
    let mut header = text.lines().take(HEADER_LINES);
    header.any(|line| after(line, "[Script Info]").is_some() || is_event(line))
}

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let mut fields = field_names(FIELDS);
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(list) = after(line, "Format:") {
            // The styles have a `Format` line too.
            let names = field_names(list);
            if names.iter().any(|name| name == "text") {
                fields = names;
            }
        } else if let Some(event) = after(line, "Dialogue:") {
            let values: Vec<&str> = event.splitn(fields.len(), ',').collect();
            let field = |wanted: &str| {
                let mut pairs = fields.iter().zip(&values);
                pairs.find(|(name, _)| *name == wanted).map_or("", |(_, value)| *value)
            };
            cues.open_stamped(number, stamp(field("start")), stamp(field("end")));
            cues.in_track(field("style"));
            // Anything in braces is hidden, whether or not it is a tag.
            cues.show(number, &markup::plain(&field("text").replace('{', "{\\")));
        } else if after(line, "Comment:").is_some() {
            cues.skipped += 1;
        }
    }
    cues.sort_from(0);
    "ASS"
}

/// What follows `kind` on a line that starts with it, in any case.
fn after<'a>(line: &'a str, kind: &str) -> Option<&'a str> {
    let (name, rest) = line.trim_start().split_at_checked(kind.len())?;
    if name.eq_ignore_ascii_case(kind) { Some(rest) } else { None }
}

fn field_names(list: &str) -> Vec<String> {
    list.split(',').take(MOST_FIELDS).map(|name| name.trim().to_lowercase()).collect()
}

fn stamp(field: &str) -> Stamp<'_> {
    let written = field.trim();
    Stamp::new(written, loose::whole(written).or_else(|| written.parse().ok()))
}
