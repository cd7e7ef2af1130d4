//! A stream of text to the sentences that were heard in it.

mod asides;
mod cursor;
mod diagnosis;
mod exact;
mod sentence;
mod shorthand;
mod sound;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::ops::Range;

pub use sentence::{Opener, Sentence};

use self::cursor::Cursor;
use self::exact::{Found, Scanner};
use self::sound::{Aligner, Phone};
use crate::captions::Stream;
use crate::problem::Problem;

pub const MAX_SENTENCES: usize = 200_000;
/// Bounds the work of matching by sound. An hour of speech has about 50,000 sounds.
pub const MAX_SOUNDS: usize = 1_500_000;

/// One way to understand a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub sentence: Sentence,
    /// How much less likely than the best reading, as a natural logarithm. The best costs 0.
    pub cost: f32,
}

/// A stretch of text that is, or looks like, one sentence of the rules.
#[derive(Clone, Debug)]
pub struct Heard {
    /// Bytes of the stream's text.
    pub span: Range<usize>,
    /// Best first. Several mean that the spelling leaves doubt, and none that it can't be read.
    pub readings: Vec<Reading>,
    /// Spelt as the grammar spells it, rather than matched by sound.
    pub exact: bool,
}

impl Heard {
    /// The likeliest reading, if it can be read at all.
    pub fn best(&self) -> Option<Sentence> {
        self.readings.first().map(|reading| reading.sentence)
    }
}

#[derive(Debug, Default)]
pub struct Hearing {
    pub heard: Vec<Heard>,
    /// Stretches of text that are no part of the rules: titles, sound tags and the like.
    pub skipped: usize,
}

/// A stretch of the text, before any matching by sound.
enum Part {
    Read(Heard),
    Unread(Vec<Phone>),
}

pub fn read(stream: &Stream) -> Result<Hearing, Problem> {
    let (text, asides) = asides::blank(&stream.text);
    let aligner: LazyCell<Aligner> = LazyCell::new(Aligner::new);
    let mut hearing = Hearing { heard: Vec::new(), skipped: stream.skipped + asides };
    for part in split(stream, &text, &aligner)? {
        match part {
            Part::Read(heard) => hearing.heard.push(heard),
            Part::Unread(phones) => {
                let first = hearing.heard.len();
                sound::listen(&aligner, &phones, &mut hearing);
                for heard in &mut hearing.heard[first..] {
                    heard.exact = is_spelt_exactly(heard, &text);
                }
            }
        }
    }
    if let Some(extra) = hearing.heard.get(MAX_SENTENCES) {
        return Err(diagnosis::too_many_sentences(stream, extra.span.clone()));
    }
    if diagnosis::is_chance(&hearing.heard, &text) {
        return Err(diagnosis::no_rules(stream, hearing.heard.first()));
    }
    Ok(hearing)
}

/// Reads what is spelt exactly, and checks the limits before the slow work starts.
fn split(stream: &Stream, text: &str, aligner: &LazyCell<Aligner>) -> Result<Vec<Part>, Problem> {
    let mut parts = Vec::new();
    let (mut sentences, mut sounds_left) = (0, MAX_SOUNDS);
    let mut open_test = None;
    for (mut span, found) in Scanner::new(text) {
        let reading = match found {
            Found::Spelt(sentence) | Found::Shorthand(sentence) => {
                Some(Reading { sentence, cost: 0.0 })
            }
            Found::BrokenShorthand => None,
            Found::Other => {
                // This may be the ending of the test before it.
                if let Some(start) = open_test.take() {
                    parts.pop();
                    span.start = start;
                }
                let phones = aligner.alphabet.phones(text, span.clone(), sounds_left);
                sounds_left = sounds_left
                    .checked_sub(phones.len())
                    .ok_or_else(|| diagnosis::too_many_sounds(stream, span))?;
                parts.push(Part::Unread(phones));
                continue;
            }
        };
        sentences += 1;
        if sentences > MAX_SENTENCES {
            return Err(diagnosis::too_many_sentences(stream, span));
        }
        open_test =
            matches!(found, Found::Spelt(it) if it.winner().is_none()).then_some(span.start);
        parts.push(Part::Read(Heard {
            span,
            exact: reading.is_some(),
            readings: reading.into_iter().collect(),
        }));
    }
    Ok(parts)
}

fn is_spelt_exactly(heard: &Heard, text: &str) -> bool {
    let mut cursor = Cursor { text: &text[heard.span.clone()], at: 0 };
    matches!(heard.readings[..], [only] if exact::spelt(&mut cursor) == Some(only.sentence))
        && cursor.seek().is_none()
}
