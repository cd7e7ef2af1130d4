//! A stream of text to the sentences that were heard in it.

mod asides;
mod cursor;
mod diagnosis;
mod exact;
mod sentence;
mod shorthand;

use std::ops::Range;

pub use sentence::{Opener, Sentence};

use self::exact::{Found, Scanner};
use crate::captions::Stream;
use crate::problem::Problem;

pub const MAX_SENTENCES: usize = 200_000;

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

#[derive(Debug, Default)]
pub struct Hearing {
    pub heard: Vec<Heard>,
    /// Stretches of text that are no part of the rules: titles, sound tags and the like.
    pub skipped: usize,
}

pub fn read(stream: &Stream) -> Result<Hearing, Problem> {
    let (text, asides) = asides::blank(&stream.text);
    let mut hearing = Hearing { heard: Vec::new(), skipped: stream.skipped + asides };
    for (span, found) in Scanner::new(&text) {
        let readings = match found {
            Found::Spelt(sentence) | Found::Shorthand(sentence) => {
                vec![Reading { sentence, cost: 0.0 }]
            }
            Found::Other
                if !["행", "열", "라면", "이겼", "아니"]
                    .iter()
                    .any(|word| text[span.clone()].contains(word)) =>
            {
                hearing.skipped += 1;
                continue;
            }
            _ => Vec::new(),
        };
        hearing.heard.push(Heard { span, exact: !readings.is_empty(), readings });
        if hearing.heard.len() > MAX_SENTENCES {
            return Err(Problem::new(format!(
                "the file is over the limit of {MAX_SENTENCES} sentences"
            )));
        }
    }
    if hearing.heard.iter().all(|heard| heard.readings.is_empty()) {
        return Err(diagnosis::no_rules(stream, hearing.heard.first()));
    }
    Ok(hearing)
}
