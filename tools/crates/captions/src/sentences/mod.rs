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
mod words;

use std::ops::Range;
use std::sync::LazyLock;

pub use heard::{Heard, Hearing};
use kipagen_rule::sentence::cursor::Cursor;
use kipagen_rule::sentence::{Sentence, spelt};
pub use limits::{MAX_SENTENCES, MAX_SOUNDS};
use rayon::prelude::*;
pub use words::{Candidate, ELSE, SLOTS, Slot, Word, Words, ending};

use self::exact::{ExactReader, Spelling};
use self::sound::{Aligner, Phone};
use crate::error::Error;
use crate::letters::normalised;
use crate::place::Place;
use crate::stream::Stream;

/// Fewer sounds than this, such as those of a title, are not worth starting other threads for.
const FEW_SOUNDS: usize = 1000;

/// A stretch of the text, before any matching by sound.
enum Part {
    /// It has no sentence if it is broken shorthand.
    Read(Range<usize>, Option<Sentence>),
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
    let aligner: LazyLock<Aligner> = LazyLock::new(Aligner::new);
    let text = reader.text();
    let parts = split(stream, reader, &aligner)?;
    let mut by_sound = listen_by_sound(&parts, text, &aligner).into_iter();
    let mut hearing = Hearing { heard: Vec::with_capacity(parts.len()), skipped: 0 };
    for part in parts {
        match part {
            Part::Read(span, sentence) => hearing.heard.push(Heard::new(span, sentence)),
            Part::Unread(_) => {
                let Hearing { heard, skipped } = by_sound.next().unwrap_or_default();
                hearing.heard.extend(heard);
                hearing.skipped += skipped;
            }
        }
    }
    if let Some(extra) = hearing.heard.get(MAX_SENTENCES) {
        return Err(Error::TooManySentences(stream.excerpt(extra.span.clone())));
    }
    Ok(hearing)
}

/// What each of the unread parts says.
fn listen_by_sound(parts: &[Part], text: &str, aligner: &LazyLock<Aligner>) -> Vec<Hearing> {
    let listen = |phones: &[Phone]| {
        let mut hearing = sound::listen(aligner, phones);
        for heard in &mut hearing.heard {
            heard.exact = is_spelt_exactly(heard, text);
        }
        hearing
    };
    let unread = parts.iter().filter_map(|part| match part {
        Part::Read(..) => None,
        Part::Unread(phones) => Some(phones.as_slice()),
    });
    let unread: Vec<&[Phone]> = unread.collect();
    if unread.iter().map(|phones| phones.len()).sum::<usize>() < FEW_SOUNDS {
        unread.into_iter().map(listen).collect()
    } else {
        unread.into_par_iter().map(listen).collect()
    }
}

/// Reads what is spelt exactly, and checks the limits before the slow work starts.
fn split(
    stream: &Stream,
    reader: ExactReader,
    aligner: &LazyLock<Aligner>,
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
        parts.push(Part::Read(span, sentence));
    }
    Ok(parts)
}

fn is_spelt_exactly(heard: &Heard, text: &str) -> bool {
    let mut cursor = Cursor { text: &text[heard.span.clone()], at: 0 };
    matches!(heard.readings[..], [only] if spelt(&mut cursor) == Some(only.sentence))
        && cursor.seek().is_none()
}
