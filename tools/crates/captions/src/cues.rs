//! What a file shows on the screen, and when. Every format is read into this.

use std::ops::Range;

use crate::letters::{has_digit, normalised};
use crate::limits::{Limit, MAX_BYTES, MAX_LINES};
use crate::place::Time;
use crate::stream::UnreadTimes;
use crate::time::Stamp;

/// If a file has more styles or languages than this, the rest are taken as one.
const MOST_TRACKS: usize = 64;

/// Lines that are on the screen together.
#[derive(Clone, Default)]
pub struct Cue {
    pub start: Option<Time>,
    pub end: Option<Time>,
    /// Indices into `Cues::lines`.
    lines: Range<u32>,
    /// Its style or language, counted from 1. It is 0 in a format that has none.
    pub track: u8,
    /// Its format gives it a start, which is missing or can't be read.
    pub has_lost_start: bool,
    /// A blank line follows its text, as in a rolling cue with nothing new to say.
    pub ends_blank: bool,
    /// It only gives a later time to the rest of the line before.
    pub continues_line: bool,
}

impl Cue {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// How long it is shown.
    pub fn millis(&self) -> Option<u32> {
        self.end?.millis.checked_sub(self.start?.millis)
    }

    /// Each of its lines as a cue with no end.
    pub fn line_by_line(&self) -> impl Iterator<Item = Cue> + use<> {
        let start = self.start;
        self.lines.clone().map(move |index| Cue {
            start,
            lines: index..index + 1,
            ..Cue::default()
        })
    }
}

struct StoredLine {
    /// Bytes of `Cues::text`.
    span: Range<u32>,
    number: u32,
}

#[derive(Default)]
pub struct Cues {
    pub list: Vec<Cue>,
    /// All the lines, normalised so that copies are equal, with nothing between them.
    text: String,
    /// Blank lines are not among these.
    lines: Vec<StoredLine>,
    tracks: Vec<String>,
    /// The size of all that was shown, with its blanks. Past the limit nothing more is taken.
    bytes: usize,
    /// Comments of the format, which were left out.
    pub skipped: usize,
    pub unread_times: Option<UnreadTimes>,
}

impl Cues {
    pub fn open(&mut self, start: Option<Time>, end: Option<Time>) {
        let next = self.lines.len() as u32;
        if self.list.len() <= MAX_LINES {
            let has_lost_start = start.is_none();
            self.list.push(Cue { start, end, lines: next..next, has_lost_start, ..Cue::default() });
        }
    }

    /// Opens a cue with the times that stand on `line`, and notes any that can't be read.
    pub fn open_stamped(&mut self, line: u32, start: Stamp, end: Stamp) {
        self.note_if_unread(line, start);
        self.note_if_unread(line, end);
        self.open(start.time, end.time);
    }

    /// For formats with no ends, where lines that have one time are on the screen together.
    pub fn open_or_join(&mut self, start: Time) {
        // A line that is only a number may be the next cue's own, so it must stay the last of this.
        let ends_with_number = |cue: &Cue| {
            self.last_line(cue).is_some_and(|line| {
                line.is_ascii() && has_digit(line) && !line.contains(char::is_alphabetic)
            })
        };
        if self.list.last().is_none_or(|cue| cue.start != Some(start) || ends_with_number(cue)) {
            self.open(Some(start), None);
        }
    }

    pub fn note_if_unread(&mut self, line: u32, stamp: Stamp) {
        if stamp.time.is_some() || stamp.written.is_empty() {
            return;
        }
        match &mut self.unread_times {
            Some(unread) => unread.count += 1,
            None => self.unread_times = Some(UnreadTimes::first_at(line, stamp.written)),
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

    /// Adds lines without markup to the open cue. They stand on line `number` of the file.
    pub fn show(&mut self, number: u32, plain: &str) {
        if self.bytes > MAX_BYTES {
            return;
        }
        if self.list.is_empty() {
            self.list.push(Cue::default());
        }
        let Some(cue) = self.list.last_mut() else { return };
        let plain = normalised(plain);
        self.bytes += plain.len();
        for line in plain.split('\n').map(str::trim) {
            cue.ends_blank = line.is_empty() && !cue.is_empty();
            if !line.is_empty() && self.lines.len() <= MAX_LINES {
                let start = self.text.len() as u32;
                self.text.push_str(line);
                self.lines.push(StoredLine { span: start..self.text.len() as u32, number });
                cue.lines.end += 1;
            }
        }
    }

    /// Keeps only the first `length` bytes of the last line of the cue at `index`.
    pub fn shorten_last_line(&mut self, index: usize, length: usize) {
        let cue = &mut self.list[index];
        if length == 0 {
            cue.lines.end -= 1;
        } else {
            let span = &mut self.lines[cue.lines.end as usize - 1].span;
            span.end = span.start + length as u32;
        }
    }

    /// Sorts the cues from index `first` on, for formats in which they may stand in any order.
    /// A cue with no start or no text stays behind the one before it.
    pub fn sort_from(&mut self, first: usize) {
        let mut start = None;
        let mut keyed = Vec::new();
        for cue in self.list.drain(first..) {
            if cue.start.is_some() && !cue.is_empty() {
                start = cue.start;
            }
            keyed.push((start, cue));
        }
        keyed.sort_by_key(|&(start, _)| start);
        self.list.extend(keyed.into_iter().map(|(_, cue)| cue));
    }

    pub fn check_limits(&self) -> Result<(), Limit> {
        Limit::Lines.check(self.lines.len().max(self.list.len()))?;
        Limit::NormalisedBytes.check(self.bytes)
    }

    /// The lines of `cue`, each after its number in the file.
    pub fn lines(&self, cue: &Cue) -> impl DoubleEndedIterator<Item = (u32, &str)> + use<'_> {
        let lines = self.lines[cue.lines.start as usize..cue.lines.end as usize].iter();
        lines
            .map(|line| (line.number, &self.text[line.span.start as usize..line.span.end as usize]))
    }

    pub fn last_line(&self, cue: &Cue) -> Option<&str> {
        self.lines(cue).next_back().map(|(_, line)| line)
    }

    pub fn words(&self, cue: &Cue) -> impl Iterator<Item = &str> + use<'_> {
        self.lines(cue).flat_map(|(_, line)| line.split_whitespace())
    }

    pub fn letters(&self, cue: &Cue) -> usize {
        self.words(cue).map(|word| word.chars().count()).sum()
    }

    pub fn have_same_words(&self, one: &Cue, other: &Cue) -> bool {
        self.words(one).eq(self.words(other))
    }
}
