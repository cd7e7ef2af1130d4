//! A stream of text to the sentences that were heard in it.

mod asides;
mod diagnosis;
mod exact;
mod shorthand;
mod sound;
#[cfg(test)]
mod tests;
mod words;

use std::cell::LazyCell;
use std::ops::Range;

use kipagen_rule::sentence::cursor::Cursor;
use kipagen_rule::sentence::{Opener, Sentence, in_shorthand, spelt};

use self::exact::{Found, Scanner};
use self::sound::{Aligner, Phone};
use crate::formats::{Stream, normalised};
use crate::{Error, Place};
pub use words::{ELSE, SLOTS, Slot, Word, Words, ending};

pub const MAX_SENTENCES: usize = 200_000;
/// Bounds the work of matching by sound. An hour of speech has about 50,000 sounds.
pub const MAX_SOUNDS: usize = 1_500_000;

/// One way to understand a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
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
    pub readings: Vec<Candidate>,
    /// Spelt as the grammar spells it, rather than matched by sound.
    pub exact: bool,
    /// Also of a fragment, which has no reading.
    pub words: Words,
    /// Which of the user's answers it comes from, if not from the recogniser.
    pub answer: Option<usize>,
    /// Of an answer: what the recogniser wrote in its place, if anything.
    pub recognised: Option<Box<Heard>>,
    /// Of an answer: what the answers that it replaced gave in its place, the oldest first. Each is
    /// a hearing of its own, also where it is the same sentence.
    pub earlier: Vec<Sentence>,
    /// Of an answer: the person marked it with `?`.
    pub is_unsure: bool,
}

impl Heard {
    /// A sentence that is spelt exactly, or with none, text that tells nothing.
    pub fn new(span: Range<usize>, sentence: Option<Sentence>) -> Heard {
        let readings = Vec::from_iter(sentence.map(|sentence| Candidate { sentence, cost: 0.0 }));
        let words = words::words(&readings, [0; SLOTS]);
        Heard {
            span,
            readings,
            exact: sentence.is_some(),
            words,
            answer: None,
            recognised: None,
            earlier: Vec::new(),
            is_unsure: false,
        }
    }

    /// What the recogniser wrote here, which is nothing where an answer has added a sentence.
    #[inline]
    pub fn written(&self) -> Option<&Heard> {
        if self.answer.is_some() { self.recognised.as_deref() } else { Some(self) }
    }

    /// The likeliest reading in shorthand, as a question shows it.
    pub fn brief(&self) -> String {
        self.best().map_or("?".to_owned(), |it| in_shorthand(&[it]))
    }

    /// Of an answer: how often the person has heard just this here, with no `?`.
    pub fn sure_hearings(&self) -> usize {
        let earlier = self.earlier.iter().filter(|&&earlier| self.says(earlier));
        usize::from(self.answer.is_some() && !self.is_unsure) + earlier.count()
    }

    /// Whether an answer has put this in the place of something else, or of nothing.
    pub fn is_corrected(&self) -> bool {
        let written = self.written().and_then(Heard::best);
        self.answer.is_some() && !written.is_some_and(|written| self.says(written))
    }

    /// Whether it surely opens with 아니라면.
    pub fn is_else(&self) -> bool {
        self.words[Slot::Opener as usize].fits == 1 << ELSE
    }

    /// Whether `said` is its likeliest reading, with or without the opener.
    #[inline]
    pub fn says(&self, said: Sentence) -> bool {
        let mut shorthand = said;
        if let Sentence::Test { opener, .. } = &mut shorthand {
            *opener = Opener::Unspoken;
        }
        self.best().is_some_and(|best| best == said || best == shorthand)
    }

    /// The likeliest reading, if it can be read at all.
    #[inline]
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

pub fn read(stream: &Stream) -> Result<Hearing, Error> {
    let (text, asides) = asides::blank(&stream.text);
    let mut hearing = listen(stream, Scanner::new(&text, false))?;
    hearing.skipped += stream.skipped + asides;
    if diagnosis::is_chance(&hearing.heard, &text) {
        return Err(diagnosis::no_rules(stream, hearing.heard.first()));
    }
    Ok(hearing)
}

/// Sentences or shorthand with nothing else among them, and for each whether it has a `?`. The
/// error is the part that is neither.
pub fn read_typed(typed: &str) -> Result<Vec<(Sentence, bool)>, String> {
    let mut stream = Stream::default();
    stream.push(Place::default(), &normalised(typed));
    let text = &stream.text;
    let hearing =
        listen(&stream, Scanner::new(text, true)).map_err(|_| stream.quote(0..text.len()))?;
    let (mut sentences, mut read) = (Vec::new(), 0);
    let passed_over = |span: Range<usize>| {
        let rest = Cursor { text: &text[span.clone()], at: 0 }.seek();
        rest.map_or(Ok(()), |_| Err(stream.quote(span)))
    };
    for Heard { span, readings, .. } in hearing.heard {
        passed_over(read..span.start)?;
        let [reading] = readings[..] else { return Err(stream.quote(span)) };
        let mut next = Cursor { text, at: span.end };
        next.seek();
        sentences.push((reading.sentence, text[span.start..next.at].contains('?')));
        read = span.end;
    }
    passed_over(read..text.len())?;
    if sentences.is_empty() { Err(String::new()) } else { Ok(sentences) }
}

fn listen(stream: &Stream, scanner: Scanner) -> Result<Hearing, Error> {
    let aligner: LazyCell<Aligner> = LazyCell::new(Aligner::new);
    let (mut hearing, text) = (Hearing::default(), scanner.text());
    for part in split(stream, scanner, &aligner)? {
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
        return Err(diagnosis::too_many_sentences(stream, extra.span.clone()));
    }
    Ok(hearing)
}

/// Reads what is spelt exactly, and checks the limits before the slow work starts.
fn split(
    stream: &Stream,
    scanner: Scanner,
    aligner: &LazyCell<Aligner>,
) -> Result<Vec<Part>, Error> {
    let (mut parts, text) = (Vec::new(), scanner.text());
    let (mut sentences, mut sounds_left) = (0, MAX_SOUNDS);
    let mut open_test = None;
    for (mut span, found) in scanner {
        let sentence = match found {
            Found::Spelt(sentence) | Found::Shorthand(sentence) => Some(sentence),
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
        parts.push(Part::Read(Heard::new(span, sentence)));
    }
    Ok(parts)
}

fn is_spelt_exactly(heard: &Heard, text: &str) -> bool {
    let mut cursor = Cursor { text: &text[heard.span.clone()], at: 0 };
    matches!(heard.readings[..], [only] if spelt(&mut cursor) == Some(only.sentence))
        && cursor.seek().is_none()
}
