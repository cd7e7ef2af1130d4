//! JSON from any speech service or caption tool. The speech is found by its content.
//!
//! `syntax` parses the values, and `fields` tells what each field holds. `speech` then picks one copy
//! of the phrases, and `timing` gives them their times.

mod fields;
mod phrase;
mod speech;
mod syntax;
mod timing;

use self::fields::Fields;
use self::phrase::Phrase;
use crate::cues::Cues;
use crate::error::Error;
use crate::file_kind::FileKind;
use crate::place::Time;

/// Titles and logs may take this many lines above the first record.
const HEADER_LINES: usize = 50;

pub fn starts(text: &str) -> bool {
    let has_key = |line: &str| ["\":", "':", "text"].iter().any(|key| line.contains(key));
    let mut rest = text.trim_start();
    for (index, line) in rest.split_inclusive('\n').take(HEADER_LINES).enumerate() {
        // Below other text, it takes a key to tell a record from a sound tag.
        if syntax::opens(rest) && (index == 0 || rest.lines().take(HEADER_LINES).any(has_key)) {
            return true;
        }
        let is_speech = line.contains("라면") && !line.starts_with(['#', '/']);
        if is_speech {
            return false;
        }
        rest = &rest[line.len()..];
    }
    false
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Error> {
    let (mut documents, format) = syntax::parse(text)?;
    let fields = Fields::survey(&mut documents);
    let phrases = speech::phrases(&documents, &fields);
    if phrases.is_empty() {
        return Err(Error::WrongKind(FileKind::OtherJson));
    }
    show(&phrases, cues);
    Ok(format)
}

fn show(phrases: &[Phrase], cues: &mut Cues) {
    let mut last_end = 0.0;
    for parts in phrases.chunk_by(|_, next| next.continues_line && next.start.is_none()) {
        let phrase = &parts[0];
        // Some services only say when each phrase ends.
        let start =
            if phrase.end.is_some() { phrase.start.or(Some(last_end)) } else { phrase.start };
        if start.is_some() || cues.list.is_empty() {
            cues.open(start.and_then(Time::from_seconds), phrase.end.and_then(Time::from_seconds));
            if let Some(cue) = cues.list.last_mut() {
                cue.continues_line = phrase.continues_line;
            }
            last_end = phrase.end.or(start).unwrap_or(last_end);
        }
        let words: Vec<_> = parts.iter().map(|part| part.text.trim_matches(' ')).collect();
        cues.show(phrase.line, &words.join(" "));
    }
}
