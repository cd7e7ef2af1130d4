//! What was said, as one text that remembers where each part stood in the file.

use std::ops::Range;

use kipagen_printable::printable;

use crate::{Excerpt, Place, Time};

/// Characters quoted on each side of an excerpt's focus, and at most within it.
const CONTEXT: usize = 16;
const FOCUS: usize = 48;
/// An estimated time is given so much earlier, so that listening from it misses nothing.
const LEAD_MILLIS: f64 = 5000.0;
/// About two syllables a second.
const MOST_MILLIS_A_BYTE: f64 = 150.0;

#[derive(Debug, Default)]
pub struct Stream {
    pub format: String,
    pub encoding: &'static str,
    /// The pieces, each followed by a line feed or a space.
    pub text: String,
    /// Where each piece starts in `text`, and where it stood in the file.
    pieces: Vec<(u32, Place)>,
    /// Comments of the format, which were left out of `text`.
    pub skipped: usize,
}

impl Stream {
    pub fn push(&mut self, place: Place, piece: &str) {
        let piece = piece.trim();
        if !piece.is_empty() {
            self.pieces.push((self.text.len() as u32, place));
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
        let (start, end, resumed) = (span.start as u32, span.end as u32, self.place(span.end));
        self.text.replace_range(span, "");
        let first = self.pieces.partition_point(|piece| piece.0 < start);
        let after = self.pieces.partition_point(|piece| piece.0 <= end);
        self.pieces[after..].iter_mut().for_each(|piece| piece.0 -= end - start);
        self.pieces.splice(first..after, [(start, resumed)]);
    }

    /// Far into a long cue, the time is a little before the text there can have been reached.
    pub fn place(&self, offset: usize) -> Place {
        let after = self.pieces.partition_point(|&(start, _)| start as usize <= offset);
        let Some(&(start, place)) = self.pieces[..after].last() else { return Place::default() };
        let pace = |from: &(u32, Place), to: &(u32, Place)| {
            let millis = to.1.time?.millis.checked_sub(from.1.time?.millis)?;
            Some(f64::from(millis) / f64::from((to.0 - from.0).max(1)))
        };
        let usual = pace(&self.pieces[0], &self.pieces[self.pieces.len() - 1]).unwrap_or(0.0);
        let own = self.pieces.get(after).and_then(|next| pace(&(start, place), next));
        // A slower cue holds a pause or a lost passage, which may be anywhere in it.
        let pace = own.unwrap_or(usual).min(usual).min(MOST_MILLIS_A_BYTE);
        let bytes = offset.min(self.text.len()) - start as usize;
        let passed = (pace * bytes as f64 - LEAD_MILLIS) as u32;
        let time = place.time.map(|time| Time { millis: time.millis.saturating_add(passed) });
        Place { time, ..place }
    }

    /// Where in the text each new time applies.
    pub fn cues(&self) -> Vec<(usize, Time)> {
        let timed = |&(start, place): &(u32, Place)| Some((start as usize, place.time?));
        let mut cues: Vec<_> = self.pieces.iter().filter_map(timed).collect();
        cues.dedup_by_key(|&mut (_, time)| time);
        cues
    }

    /// About when the text at `offset` is spoken, if the rate is even from one of `cues` to the next.
    pub fn seconds_at(cues: &[(usize, Time)], offset: usize) -> f64 {
        let after = cues.partition_point(|&(start, _)| start <= offset);
        let Some(&(start, time)) = cues[..after].last() else { return 0.0 };
        // The last cue goes at the rate of all the others.
        let (from, to) =
            cues.get(after).map_or((cues[0], (start, time)), |&next| ((start, time), next));
        let rate = (to.1.seconds() - from.1.seconds()) / (to.0 - from.0).max(1) as f64;
        time.seconds() + rate * (offset - start) as f64
    }

    /// The words in `span`, on one line, shortened and safe to print.
    pub fn quote(&self, span: Range<usize>) -> String {
        let text = self.text[span].trim();
        match text.char_indices().nth(FOCUS) {
            Some((end, _)) => printable(&text[..end]) + "…",
            None => printable(text),
        }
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
