//! What a file shows on the screen, and when. Every format is read into this.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{MAX_BYTES, MAX_LINES};
use crate::Time;

/// A file with more styles or languages has the rest taken as one.
const MOST_TRACKS: usize = 64;

#[derive(Clone, Default)]
pub struct Cue {
    pub start: Option<Time>,
    pub end: Option<Time>,
    lines: Range<u32>,
    pub track: u8,
    /// A blank line follows its text, as in a rolling cue with nothing new to say.
    pub ends_blank: bool,
    /// It only gives a later time to the rest of the line before.
    pub continues_line: bool,
}

#[derive(Default)]
pub struct Cues {
    pub list: Vec<Cue>,
    /// All the lines, normalised so that copies are equal, with nothing between them.
    text: String,
    /// Where each lies in `text`, and its number in the file. None is blank.
    lines: Vec<(Range<u32>, u32)>,
    tracks: Vec<String>,
    /// Of all that was shown, blanks too. Past the limit nothing more is taken.
    pub bytes: usize,
    /// Comments of the format, which were left out.
    pub skipped: usize,
}

impl Cues {
    pub fn open(&mut self, start: Option<Time>, end: Option<Time>) {
        let next = self.lines.len() as u32;
        if !self.overflowed() {
            self.list.push(Cue { start, end, lines: next..next, ..Cue::default() });
        }
    }

    /// For formats with no ends, where lines that have one time are on the screen together.
    pub fn at(&mut self, start: Time) {
        if self.list.last().is_none_or(|cue| cue.start != Some(start)) {
            self.open(Some(start), None);
        }
    }

    /// Puts the open cue in a track, such as a language or a style.
    pub fn in_track(&mut self, name: &str) {
        let known = self.tracks.iter().position(|known| known.eq_ignore_ascii_case(name));
        let index = known.unwrap_or(self.tracks.len());
        if known.is_none() && index < MOST_TRACKS {
            self.tracks.push(name.to_owned());
        }
        if let Some(cue) = self.list.last_mut() {
            cue.track = 1 + index as u8;
        }
    }

    /// Adds lines without markup to the open cue. They stand at `number` in the file.
    pub fn show(&mut self, number: u32, plain: &str) {
        if self.list.is_empty() {
            self.open(None, None);
        }
        let Some(cue) = self.list.last_mut().filter(|_| self.bytes <= MAX_BYTES) else { return };
        let plain = normalised(plain);
        self.bytes += plain.len();
        for line in plain.split('\n').map(str::trim) {
            cue.ends_blank = line.is_empty() && !cue.lines.is_empty();
            if !line.is_empty() && self.lines.len() <= MAX_LINES {
                let start = self.text.len() as u32;
                self.text.push_str(line);
                self.lines.push((start..self.text.len() as u32, number));
                cue.lines.end += 1;
            }
        }
    }

    /// For formats whose cues may stand in any order.
    pub fn sort(&mut self) {
        self.list.sort_by_key(|cue| cue.start);
    }

    pub fn overflowed(&self) -> bool {
        self.lines.len().max(self.list.len()) > MAX_LINES
    }

    /// Each with its number in the file.
    pub fn lines(
        &self,
        cue: &Cue,
    ) -> impl DoubleEndedIterator<Item = (u32, &str)> + ExactSizeIterator {
        let lines = self.lines[cue.lines.start as usize..cue.lines.end as usize].iter();
        lines.map(|(span, number)| (*number, &self.text[span.start as usize..span.end as usize]))
    }

    pub fn words(&self, cue: &Cue) -> impl Iterator<Item = &str> {
        self.lines(cue).flat_map(|(_, line)| line.split_whitespace())
    }
}

/// NFKC: composed Hangul, and narrow letters and digits. It may grow, and is cut past the limit.
pub fn normalised(text: &str) -> Cow<'_, str> {
    // Hangul syllables start with the bytes EA to ED.
    let unusual = |byte: u8| byte >= 0xc0 && !(0xea..=0xed).contains(&byte);
    if !text.bytes().fold(false, |found, byte| found | unusual(byte)) {
        return text.into();
    }
    let is_visible =
        |it: &char| !matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let mut bytes = 0;
    let fits = |letter: &char| {
        bytes += letter.len_utf8();
        bytes <= MAX_BYTES + 4
    };
    // Without `stream_safe`, a run of combining marks is held whole.
    text.chars().filter(is_visible).stream_safe().nfkc().take_while(fits).collect()
}
