//! JSON from any speech service or caption tool. The speech is found by its content.
//!
//! `notation` parses the values, `fields` tells what each field holds, and `speech` picks the phrases.

mod fields;
mod notation;
mod speech;

use self::fields::Fields;
use self::speech::Phrase;
use super::time::from_seconds;
use super::{Cues, WHERE_TO_GET_ONE};
use crate::Error;

/// Titles and logs may take so many lines above the first record.
const HEADER_LINES: usize = 50;

pub fn starts(text: &str) -> bool {
    let mut rest = text.trim_start();
    for (index, line) in rest.split_inclusive('\n').take(HEADER_LINES).enumerate() {
        // Below other text, it takes a key to tell a record from a sound tag.
        let has_key = |line: &str| ["\":", "':", "text"].iter().any(|key| line.contains(key));
        if notation::opens(rest) && (index == 0 || rest.lines().take(HEADER_LINES).any(has_key)) {
            return true;
        } else if line.contains("라면") && !line.starts_with(['#', '/']) {
            break;
        }
        rest = &rest[line.len()..];
    }
    false
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let (mut documents, format) = notation::parse(text)?;
    let fields = Fields::survey(&mut documents);
    let said = documents.iter().filter_map(|document| speech::within(document, &fields));
    let mut last_end = 0.0;
    said.for_each(|speech| show(&speech.phrases, &mut last_end, cues));
    if cues.list.is_empty() {
        let message = "this seems to be JSON without captions: none of its text reads as the rules";
        return Err(Error::new(message).help(WHERE_TO_GET_ONE));
    }
    Ok(format)
}

fn show(phrases: &[Phrase], last_end: &mut f64, cues: &mut Cues) {
    for parts in phrases.chunk_by(|_, next| next.continues_line && next.start.is_none()) {
        let phrase = &parts[0];
        // Some services only say when each phrase ends.
        if let Some(start) = phrase.start.or(phrase.end.and(Some(*last_end))) {
            cues.open(from_seconds(start), phrase.end.and_then(from_seconds));
            if let Some(cue) = cues.list.last_mut() {
                cue.continues_line = phrase.continues_line;
            }
            *last_end = phrase.end.unwrap_or(start);
        }
        let words: Vec<_> = parts.iter().map(|part| part.text.trim_matches(' ')).collect();
        cues.show(phrase.line, &words.join(" "));
    }
}
