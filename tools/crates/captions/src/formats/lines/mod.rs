//! Plain text, and text with times in it: YouTube's panel, Clova Note, consoles and chat models.

mod notation;
mod search;

pub use self::notation::Notation;
use super::{entities, markup};
use crate::cues::Cues;
use crate::place::Time;
use crate::time::{Stamp, Timing, arrow, label};

pub const PLAIN: &str = "plain text";
pub const TIMED: &str = "text with times";

pub fn read(text: &str, notation: Notation, cues: &mut Cues) -> &'static str {
    let mut reader = LineReader {
        cues,
        notation,
        format: PLAIN,
        is_timed: false,
        unlabelled: None,
        number: 0,
        in_brackets: false,
    };
    for line in text.lines() {
        reader.number += 1;
        reader.read_line(line.trim());
    }
    reader.format
}

struct LineReader<'a> {
    cues: &'a mut Cues,
    notation: Notation,
    format: &'static str,
    /// A time has been passed.
    is_timed: bool,
    /// The time just passed, since a spoken label can only come straight after it.
    unlabelled: Option<Time>,
    /// The number of the line that is being read.
    number: u32,
    /// That line starts with a bracket.
    in_brackets: bool,
}

impl LineReader<'_> {
    fn read_line(&mut self, line: &str) {
        self.in_brackets = line.starts_with('[');
        let mut rest = line;
        if self.notation == Notation::Unknown
            && let Some((written, after)) = notation::split_unknown_stamp(line)
        {
            self.cues.open_stamped(self.number, Stamp::new(written, None), Stamp::default());
            rest = after;
        }
        while let Some(timing) = arrow::first(rest) {
            let before = self.take_times(timing.before, rest.len() == line.len());
            rest = self.open_cue(Timing { before, ..timing });
        }
        let said = self.take_times(rest, rest.len() == line.len());
        // In a text without times, `<12XO>` is more likely shorthand than a tag.
        self.show(&if self.is_timed { markup::plain(said) } else { entities::decode(said) });
    }

    /// Opens a cue for each time in `text`, and returns the speech after the last.
    fn take_times<'a>(&mut self, text: &'a str, starts_line: bool) -> &'a str {
        let mut rest = text;
        while !rest.is_empty() {
            if let Some(start) = self.unlabelled.take() {
                rest = label::skip(start, rest).unwrap_or(rest);
            }
            let is_leading = starts_line && rest.len() == text.len();
            let Some(timing) = self.next_time(rest, is_leading) else { break };
            rest = self.open_cue(timing);
        }
        rest
    }

    fn next_time<'a>(&self, text: &'a str, is_leading: bool) -> Option<Timing<'a>> {
        if is_leading
            && matches!(self.notation, Notation::Usual | Notation::Loose)
            && let Some(timing) = search::odd_leading_time(text)
        {
            return Some(timing);
        }
        if self.notation == Notation::Loose {
            search::loose_time(text)
        } else {
            search::usual_time(text)
        }
    }

    /// Returns the text after the times.
    fn open_cue<'a>(&mut self, timing: Timing<'a>) -> &'a str {
        let Timing { before, start, end, after } = timing;
        let is_range = !end.written.is_empty();
        let is_loose = self.notation == Notation::Loose;
        // The first time doesn't name the format, since one alone is as likely part of a title.
        if is_range && self.in_brackets && !is_loose {
            self.format = "Whisper console output";
        } else if self.format == PLAIN && self.is_timed {
            self.format = if before.starts_with("참석자") { "Clova Note" } else { TIMED };
        }
        let is_padding = |symbol: char| is_loose && symbol == ' ';
        let before = before.trim_end_matches(|last| matches!(last, '[' | '(') || is_padding(last));
        self.show(&entities::decode(before));
        match start.time {
            Some(time) if !is_range => self.cues.open_or_join(time),
            _ => self.cues.open_stamped(self.number, start, end),
        }
        self.is_timed = true;
        // Only YouTube's panel has labels, and after a loose time the same words are the next time.
        self.unlabelled = if is_loose { None } else { start.time };
        after.trim_start_matches(|first| matches!(first, ']' | ')') || is_padding(first))
    }

    fn show(&mut self, said: &str) {
        if !said.trim().is_empty() {
            self.cues.show(self.number, said);
        }
    }
}
