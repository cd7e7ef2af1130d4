//! What was said, as one text that remembers where each part stood in the file.

use std::ops::Range;

use kipagen_printable::printable;

use crate::place::{Excerpt, Place, Time};
use crate::repetition::Repetition;

/// Characters that are quoted on each side of an excerpt's focus.
const CONTEXT: usize = 16;
/// Characters of the focus itself, which is enough for the longest sentence.
const FOCUS: usize = 48;
/// An estimated time is given this much earlier, so that listening from it misses nothing.
const LEAD_MILLIS: f64 = 5000.0;
/// The slowest speech has about two syllables a second, and a syllable takes three bytes.
const MOST_MILLIS_A_BYTE: f64 = 150.0;

/// The speech of a transcript, with each word once.
#[derive(Debug, Default)]
pub struct Stream {
    /// Such as `SRT` or `rolling WebVTT`.
    pub format: String,
    pub encoding: &'static str,
    /// The pieces, each followed by a line feed or a space.
    pub text: String,
    pieces: Vec<Piece>,
    /// Comments of the format, which were left out of `text`.
    pub skipped: usize,
    pub unread_times: Option<UnreadTimes>,
}

/// What stood in the place of a time, but can't be read as one. None of it is in the text.
#[derive(Clone, Debug)]
pub struct UnreadTimes {
    pub first: Excerpt,
    pub count: usize,
}

/// A part of the text that has one line and one time.
#[derive(Clone, Copy, Debug)]
struct Piece {
    offset: u32,
    place: Place,
}

impl Piece {
    /// In milliseconds a byte. None if either has no time, or the clock goes back.
    fn pace_until(&self, later: &Piece) -> Option<f64> {
        let millis = later.place.time?.millis.checked_sub(self.place.time?.millis)?;
        Some(f64::from(millis) / f64::from((later.offset - self.offset).max(1)))
    }
}

impl Stream {
    pub fn push(&mut self, place: Place, piece: &str) {
        let piece = piece.trim();
        if !piece.is_empty() {
            self.pieces.push(Piece { offset: self.text.len() as u32, place });
            self.text.push_str(piece);
            self.text.push('\n');
        }
    }

    /// Puts the next piece on the line of the last.
    pub fn continue_line(&mut self) {
        if self.text.pop().is_some() {
            self.text.push(' ');
        }
    }

    /// Cuts `span` out of the text. What follows it keeps its places.
    pub fn remove(&mut self, span: Range<usize>) {
        let resumed = Piece { offset: span.start as u32, place: self.place(span.end) };
        let first = self.pieces.partition_point(|piece| (piece.offset as usize) < span.start);
        let after = self.pieces.partition_point(|piece| piece.offset as usize <= span.end);
        for piece in &mut self.pieces[after..] {
            piece.offset -= span.len() as u32;
        }
        self.pieces.splice(first..after, [resumed]);
        self.text.replace_range(span, "");
    }

    /// Where the text at `offset` stood. Far into a long cue the time is estimated, on the early side.
    pub fn place(&self, offset: usize) -> Place {
        let after = self.pieces.partition_point(|piece| piece.offset as usize <= offset);
        let Some(piece) = self.pieces[..after].last() else { return Place::default() };
        let Some(start) = piece.place.time else { return piece.place };

        let usual = self.pieces[0].pace_until(&self.pieces[self.pieces.len() - 1]).unwrap_or(0.0);
        let own = self.pieces.get(after).and_then(|next| piece.pace_until(next));
        // A cue that is slower than usual holds a pause or a lost passage, which may be anywhere in it.
        let pace = own.unwrap_or(usual).min(usual).min(MOST_MILLIS_A_BYTE);
        let bytes = offset.min(self.text.len()) - piece.offset as usize;
        let passed = (pace * bytes as f64 - LEAD_MILLIS) as u32;
        Place { time: Some(Time { millis: start.millis.saturating_add(passed) }), ..piece.place }
    }

    /// Where in the text each new time applies.
    pub fn cues(&self) -> Vec<(usize, Time)> {
        let timed = |piece: &Piece| Some((piece.offset as usize, piece.place.time?));
        let mut cues: Vec<_> = self.pieces.iter().filter_map(timed).collect();
        cues.dedup_by_key(|&mut (_, time)| time);
        cues
    }

    /// About when the text at `offset` is spoken, if the rate is even from one of `cues` to the next.
    pub fn seconds_at(cues: &[(usize, Time)], offset: usize) -> f64 {
        let rate = |(from, earlier): (usize, Time), (to, later): (usize, Time)| {
            (later.seconds() - earlier.seconds()) / (to - from).max(1) as f64
        };
        let after = cues.partition_point(|&(start, _)| start <= offset);
        let Some(&(start, time)) = cues[..after].last() else { return 0.0 };
        let seconds_a_byte = match cues.get(after) {
            Some(&next) => rate((start, time), next),
            // The last cue goes at the rate of all the others.
            None => rate(cues[0], (start, time)),
        };
        time.seconds() + seconds_a_byte * (offset - start) as f64
    }

    /// Some if much of the text still repeats the words just before it, as flattened captions do.
    /// It takes a pass over the text, and is meant to explain why that gave no rule.
    pub fn repetition(&self) -> Option<Repetition> {
        Repetition::of(&self.text)
    }

    /// The words in `span`, on one line, shortened and safe to print.
    pub fn quote(&self, span: Range<usize>) -> String {
        quote(&self.text[span])
    }

    /// The words in `span`, with a little of their line on each side.
    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let on_line = |symbol: &char| *symbol != '\n';
        let before: Vec<char> =
            self.text[..span.start].chars().rev().take_while(on_line).take(CONTEXT).collect();
        let after: String =
            self.text[span.end..].chars().take_while(on_line).take(CONTEXT).collect();
        let before = printable(&before.iter().rev().collect::<String>());
        let quoted = self.quote(span.clone());
        Excerpt {
            place: self.place(span.start),
            focus: before.len()..before.len() + quoted.len(),
            text: before + &quoted + &printable(&after),
        }
    }
}

impl UnreadTimes {
    /// Starts the count with the time that is `written` on `line`.
    pub(crate) fn first_at(line: u32, written: &str) -> UnreadTimes {
        let text = quote(written);
        let first = Excerpt { place: Place::new(line, None), focus: 0..text.len(), text };
        UnreadTimes { first, count: 1 }
    }
}

fn quote(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(FOCUS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
