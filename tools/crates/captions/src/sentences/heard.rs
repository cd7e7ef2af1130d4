//! What was heard: each sentence with its place in the text and all the readings that it may have.

use std::ops::Range;

use kipagen_rule::sentence::{Sentence, in_shorthand};

use super::words::{self, Candidate, ELSE, SLOTS, Slot, Words};

/// A stretch of text that is, or looks like, one sentence of the rules.
#[derive(Clone, Debug)]
pub struct Heard {
    /// Bytes of the stream's text.
    pub span: Range<usize>,
    /// Best first. Several mean that the spelling leaves doubt, and none that it can't be read.
    pub readings: Vec<Candidate>,
    /// Spelt as the grammar spells it, rather than matched by sound.
    pub exact: bool,
    /// What each word sounds like. A fragment has these too, though it has no reading.
    pub words: Words,
    /// Which of the user's answers it comes from, if not from the recogniser.
    pub answer: Option<usize>,
    /// For an answer, what the recogniser wrote in its place, if anything.
    pub recognised: Option<Box<Heard>>,
    /// For an answer, what earlier answers gave in its place, the oldest first. Each counts as a
    /// hearing of its own, even where it is the same sentence.
    pub earlier: Vec<Sentence>,
    /// It is an answer that the person marked with `?`.
    pub is_unsure: bool,
}

impl Heard {
    /// A sentence that is spelt exactly. With `None`, it is text that can't be read.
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
        self.best().map_or("?".to_owned(), |sentence| in_shorthand(&[sentence]))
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
        self.best().is_some_and(|best| best == said || best == said.bare())
    }

    /// The likeliest reading, if it can be read at all.
    #[inline]
    pub fn best(&self) -> Option<Sentence> {
        self.readings.first().map(|reading| reading.sentence)
    }
}

/// All that was heard in a text.
#[derive(Debug, Default)]
pub struct Hearing {
    pub heard: Vec<Heard>,
    /// Stretches of text that are no part of the rules: titles, sound tags and the like.
    pub skipped: usize,
}
