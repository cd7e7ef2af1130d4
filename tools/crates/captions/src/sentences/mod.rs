//! A stream of text to the sentences that were heard in it.
//!
//! Asides such as sound tags are blanked first. What is spelt exactly, or typed in shorthand, is read
//! in one quick pass. Only the text that is left between those sentences is matched by sound.

mod asides;
mod diagnosis;
mod exact;
mod heard;
mod limits;
mod shorthand;
mod sound;
#[cfg(test)]
mod tests;
mod words;

use std::cell::LazyCell;
use std::ops::Range;

pub use heard::{Heard, Hearing};
use kipagen_rule::sentence::cursor::Cursor;
use kipagen_rule::sentence::{Sentence, spelt};
pub use limits::{MAX_SENTENCES, MAX_SOUNDS};
pub use words::{Candidate, ELSE, SLOTS, Slot, Word, Words, ending};

use self::exact::{ExactReader, Spelling};
use self::sound::{Aligner, Phone};
use crate::error::Error;
use crate::letters::normalised;
use crate::place::Place;
use crate::stream::Stream;

/// A stretch of the text, before any matching by sound.
enum Part {
    Read(Heard),
    Unread(Vec<Phone>),
}

/// The sentences in `stream`. It is refused if it has none, or is too long.
pub fn read(stream: &Stream) -> Result<Hearing, Error> {
    let (text, asides) = asides::blank(&stream.text);
    let mut hearing = listen(stream, ExactReader::new(&text))?;
    hearing.skipped += stream.skipped + asides;
    if diagnosis::is_chance(&hearing.heard, &text) {
        return Err(diagnosis::no_rules(stream, hearing.heard.first()));
    }
    Ok(hearing)
}

/// Reads an answer, which must be only sentences or shorthand. Each comes with whether it is marked
/// with `?`. The error is the text that is neither.
pub fn read_typed(typed: &str) -> Result<Vec<(Sentence, bool)>, String> {
    let mut stream = Stream::default();
    stream.push(Place::default(), &normalised(typed));
    let text = &stream.text;
    let hearing = listen(&stream, ExactReader::in_shorthand(text))
        .map_err(|_| stream.quote(0..text.len()))?;
    let expect_no_letters =
        |span: Range<usize>| match (Cursor { text: &text[span.clone()], at: 0 }).seek() {
            Some(_) => Err(stream.quote(span)),
            None => Ok(()),
        };
    let mut sentences = Vec::new();
    let mut read = 0;
    for Heard { span, readings, .. } in hearing.heard {
        expect_no_letters(read..span.start)?;
        let [reading] = readings[..] else { return Err(stream.quote(span)) };
        let mut next = Cursor { text, at: span.end };
        next.seek();
        sentences.push((reading.sentence, text[span.start..next.at].contains('?')));
        read = span.end;
    }
    expect_no_letters(read..text.len())?;
    if sentences.is_empty() { Err(String::new()) } else { Ok(sentences) }
}

fn listen(stream: &Stream, reader: ExactReader) -> Result<Hearing, Error> {
    let aligner: LazyCell<Aligner> = LazyCell::new(Aligner::new);
    let text = reader.text();
    let mut hearing = Hearing::default();
    for part in split(stream, reader, &aligner)? {
        match part {
            Part::Read(heard) => hearing.heard.push(heard),
            Part::Unread(phones) => {
                let first = hearing.heard.len();
                sound::listen(&aligner, &phones, &mut hearing);
                for heard in &mut hearing.heard[first..] {
                    heard.exact = is_spelt_exactly(heard, text);
                }
            }
        }
    }
    if let Some(extra) = hearing.heard.get(MAX_SENTENCES) {
        return Err(Error::TooManySentences(stream.excerpt(extra.span.clone())));
    }
    Ok(hearing)
}

/// Reads what is spelt exactly, and checks the limits before the slow work starts.
fn split(
    stream: &Stream,
    reader: ExactReader,
    aligner: &LazyCell<Aligner>,
) -> Result<Vec<Part>, Error> {
    let text = reader.text();
    let mut parts = Vec::new();
    let mut sentences = 0;
    let mut sounds_left = MAX_SOUNDS;
    // Where the last sentence starts, if it is a test with no winner.
    let mut open_test = None;
    for (mut span, spelling) in reader {
        let sentence = match spelling {
            Spelling::Exact(sentence) | Spelling::Shorthand(sentence) => Some(sentence),
            Spelling::BrokenShorthand => None,
            Spelling::Other => {
                // This may be the ending of the test before it.
                if let Some(start) = open_test.take() {
                    parts.pop();
                    span.start = start;
                }
                let phones = aligner.alphabet.phones(text, span.clone(), sounds_left);
                sounds_left = sounds_left
                    .checked_sub(phones.len())
                    .ok_or_else(|| Error::TooManySounds(stream.excerpt(span)))?;
                parts.push(Part::Unread(phones));
                continue;
            }
        };
        sentences += 1;
        if sentences > MAX_SENTENCES {
            return Err(Error::TooManySentences(stream.excerpt(span)));
        }
        open_test = match spelling {
            Spelling::Exact(sentence) if sentence.winner().is_none() => Some(span.start),
            _ => None,
        };
        parts.push(Part::Read(Heard::new(span, sentence)));
    }
    Ok(parts)
}

fn is_spelt_exactly(heard: &Heard, text: &str) -> bool {
    let mut cursor = Cursor { text: &text[heard.span.clone()], at: 0 };
    matches!(heard.readings[..], [only] if spelt(&mut cursor) == Some(only.sentence))
        && cursor.seek().is_none()
}
