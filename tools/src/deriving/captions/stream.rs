//! What was said, as one text that remembers where each part stood in the file.

use std::ops::Range;

use crate::problem::{Label, Place, Time, printable};

/// Characters quoted on each side of a label, and at most within it.
const CONTEXT: usize = 16;
const FOCUS: usize = 48;

#[derive(Debug, Default)]
pub struct Stream {
    pub format: String,
    pub encoding: &'static str,
    /// The pieces, each followed by a line feed.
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

    /// Cuts `span` out of the text. What follows it keeps its places.
    pub fn remove(&mut self, span: Range<usize>) {
        let (start, end, resumed) = (span.start as u32, span.end as u32, self.place(span.end));
        self.text.replace_range(span, "");
        let first = self.pieces.partition_point(|piece| piece.0 < start);
        let after = self.pieces.partition_point(|piece| piece.0 <= end);
        self.pieces[after..].iter_mut().for_each(|piece| piece.0 -= end - start);
        self.pieces.splice(first..after, [(start, resumed)]);
    }

    pub fn place(&self, offset: usize) -> Place {
        let after = self.pieces.partition_point(|&(start, _)| start as usize <= offset);
        self.pieces[..after].last().map_or(Place::default(), |&(_, place)| place)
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

    pub fn label(&self, span: Range<usize>, note: impl Into<String>) -> Label {
        let on_line = |symbol: &char| *symbol != '\n';
        let before: Vec<char> =
            self.text[..span.start].chars().rev().take_while(on_line).take(CONTEXT).collect();
        let after: String =
            self.text[span.end..].chars().take_while(on_line).take(CONTEXT).collect();
        let before = printable(&before.iter().rev().collect::<String>());
        let quoted = self.quote(span.clone());
        Label {
            place: self.place(span.start),
            focus: before.len()..before.len() + quoted.len(),
            excerpt: before + &quoted + &printable(&after),
            note: note.into(),
        }
    }
}
