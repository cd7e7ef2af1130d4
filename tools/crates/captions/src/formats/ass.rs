//! ASS and SSA. Only `Dialogue` events are shown; the rest is styles, comments and metadata.

use super::{Cues, markup, time};

/// The fields of an event, unless the file says otherwise. The text is always the last.
const FIELDS: &str = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";

fn after<'a>(line: &'a str, kind: &str) -> Option<&'a str> {
    let (name, rest) = line.trim_start().split_at_checked(kind.len())?;
    name.eq_ignore_ascii_case(kind).then_some(rest)
}

pub fn found_in(text: &str) -> bool {
    let is_sign = |line: &str| {
        after(line, "[Script Info]").is_some()
            || after(line, "Dialogue:")
                .is_some_and(|event| event.split(',').nth(2).and_then(time::clock).is_some())
    };
    text.lines().take(100).any(is_sign)
}

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let names = |list: &str| -> Vec<String> {
        list.split(',').take(32).map(|it| it.trim().to_lowercase()).collect()
    };
    let mut fields = names(FIELDS);
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(listed) =
            after(line, "Format:").map(names).filter(|it| it.contains(&"text".to_owned()))
        {
            fields = listed;
        } else if let Some(event) = after(line, "Dialogue:") {
            let values: Vec<&str> = event.splitn(fields.len(), ',').collect();
            let field = |name: &str| values.get(fields.iter().position(|it| it == name)?).copied();
            let time = |name| Some(time::precise(field(name)?.trim())?.0);
            cues.open(time("start"), time("end"));
            cues.in_track(field("style").unwrap_or(""));
            // Anything in braces is hidden, tag or not.
            cues.show(number, &markup::plain(&field("text").unwrap_or("").replace('{', "{\\")));
        } else {
            cues.skipped += usize::from(after(line, "Comment:").is_some());
        }
    }
    cues.sort();
    "ASS"
}
