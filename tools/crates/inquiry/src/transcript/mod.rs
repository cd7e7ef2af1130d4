//! A transcript as the recogniser wrote it, and the same with answers in their places.

mod doubling;

use std::ops::Range;

use kipagen_captions::sentences::{self, Heard, Hearing};
use kipagen_captions::{Error, Excerpt, Place, Stream};

/// A rule with fewer sentences was written by hand, or is too short to correct itself.
const SHORT: usize = 150;
/// With more sentences in a line, a line is no place.
const CROWDED: usize = 4;

pub struct Transcript {
    pub stream: Stream,
    pub hearing: Hearing,
    /// Where the longest second copy of some sentences was left out, and how many were in all.
    pub copies: Option<(Place, usize)>,
}

/// All that was heard: what the recogniser wrote, with any answers in their places.
#[derive(Clone, Copy)]
pub struct Testimony<'a> {
    pub transcript: &'a Transcript,
    pub heard: &'a [Heard],
}

impl Transcript {
    pub fn read(bytes: &[u8]) -> Result<Transcript, Error> {
        let stream = kipagen_captions::read(bytes)?;
        let hearing = sentences::read(&stream)?;
        let mut transcript = Transcript { stream, hearing, copies: None };
        transcript.drop_copies();
        Ok(transcript)
    }

    pub fn unanswered(&self) -> Testimony<'_> {
        Testimony { transcript: self, heard: &self.hearing.heard }
    }

    /// Which written sentence, counted from 1, is at `offset` in the text or next after it.
    pub(crate) fn number(&self, offset: usize) -> usize {
        1 + self.hearing.heard.partition_point(|heard| heard.span.end <= offset)
    }

    pub fn place(&self, offset: usize) -> Place {
        let place = self.stream.place(offset);
        let number = self.number(offset);
        let shares_line = |index: Option<usize>| {
            let other = index.and_then(|index| self.hearing.heard.get(index));
            other.is_some_and(|other| self.stream.place(other.span.start).line == place.line)
        };
        let is_crowded = shares_line((number - 1).checked_sub(CROWDED))
            || shares_line(Some(number - 1 + CROWDED));
        Place { sentence: is_crowded.then_some(number as u32), ..place }
    }

    fn drop_copies(&mut self) {
        let mut work = 0;
        while let Some(copy) = doubling::longest_copy(&self.hearing.heard, &self.stream, &mut work)
        {
            let place = self.place(self.hearing.heard[copy.start + 1].span.start);
            self.copies.get_or_insert((place, 0)).1 += copy.len();
            let heard = &mut self.hearing.heard;
            let cut = heard[copy.start - 1].span.end..heard[copy.end - 1].span.end;
            heard.drain(copy.clone());
            for Heard { span, .. } in &mut heard[copy.start..] {
                *span = span.start.max(cut.end) - cut.len()..span.end.max(cut.end) - cut.len();
            }
            self.stream.remove(cut);
        }
    }
}

impl Testimony<'_> {
    pub fn is_short(&self) -> bool {
        self.heard.len() < SHORT
    }

    /// The origins of a tree that has each of these sentences as it stands.
    pub(crate) fn one_to_one(&self) -> Vec<Option<usize>> {
        (0..self.heard.len()).map(Some).collect()
    }

    /// That of a sentence. Past the end, it is the last one's.
    pub fn place(&self, at: usize) -> Place {
        self.transcript.place(self.span(at..at).start)
    }

    /// The words of some sentences or, if the range is empty, of the one beside it.
    pub fn excerpt(&self, sentences: Range<usize>) -> Excerpt {
        let place = self.place(sentences.start);
        Excerpt { place, ..self.transcript.stream.excerpt(self.span(sentences)) }
    }

    pub(crate) fn span(&self, sentences: Range<usize>) -> Range<usize> {
        let first = sentences.start.min(self.heard.len() - 1);
        let last = sentences.end.saturating_sub(1).clamp(first, self.heard.len() - 1);
        self.heard[first].span.start..self.heard[last].span.end
    }
}
