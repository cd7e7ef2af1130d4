//! WebVTT, SRT and SBV: a timing line, then lines of text.
//!
//! The text is cut at the timing lines, since blank lines can stand inside a cue too.

use super::markup;
use crate::cues::Cues;
use crate::letters::{looks_like_shorthand, normalised};
use crate::time::{Stamp, Timing, arrow, unit, usual};

/// The first timing line is expected within this many lines.
const HEADER_LINES: usize = 1000;

pub fn found_in(text: &str) -> bool {
    let is_timing_line = |line: &str| {
        let line = line.trim();
        let is_plain = |timing: Timing| {
            timing.before.trim().bytes().all(|byte| byte.is_ascii_digit())
                && timing.after.is_empty()
        };
        usual_timing(line).is_some()
            || arrow::is_in(line) && arrow::first(&normalised(line)).is_some_and(is_plain)
    };
    is_vtt(text) || text.lines().take(HEADER_LINES).any(is_timing_line)
}

pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let mut reader = BlockReader::new(text, cues);
    for (number, line) in (1..).zip(text.lines()) {
        reader.read_line(number, line);
        reader.after_blank = line.trim().is_empty();
    }
    reader.flush();
    if reader.is_vtt {
        "WebVTT"
    } else if text.contains("->") {
        "SRT"
    } else {
        "SBV"
    }
}

fn is_vtt(text: &str) -> bool {
    text.trim_start().starts_with("WEBVTT")
}

/// A timing line as the formats define it.
fn usual_timing(line: &str) -> Option<Timing<'_>> {
    let (start, end, settings) = usual::range(line)?;
    // A setting's value, such as the name of a region, may be in any script.
    let is_setting = |word: &str| {
        word.split(':').next().is_some_and(str::is_ascii) && !looks_like_shorthand(word)
    };
    let has_clocks = line.contains(':') || line.contains("-->") && settings.is_empty();
    // Anything that touches the end is more of that time, which only `arrow` can read.
    let is_cut_short =
        line.contains('>') && settings.starts_with(|next: char| !next.is_whitespace());
    if !has_clocks || is_cut_short || !settings.split_whitespace().all(is_setting) {
        return None;
    }
    let [start, end] = [start, end].map(|time| Stamp { written: "", time: Some(time) });
    Some(Timing { before: "", start, end, after: "" })
}

/// A line that is only an arrow between words without digits, such as `NaN --> NaN`.
fn blank_timing(line: &str) -> Option<Timing<'_>> {
    let (start, end) = line.split_once("-->")?;
    let [start, end] = [start, end].map(|side| Stamp::new(side.trim(), None));
    let is_one_word = |stamp: Stamp| !stamp.written.contains(' ') && !has_speech(stamp.written);
    if !is_one_word(start) || !is_one_word(end) {
        return None;
    }
    Some(Timing { before: "", start, end, after: "" })
}

fn has_speech(text: &str) -> bool {
    !text.is_ascii() || looks_like_shorthand(text)
}

/// How many of the file's bare numbers make a second. It is 1 unless they are whole numbers.
fn per_second(text: &str) -> f64 {
    let whole_start =
        |line: &str| line.split_once("-->").map(|(start, _)| start.trim().parse::<u64>());
    let Some(Ok(first)) = text.lines().find_map(whole_start) else { return 1.0 };
    let last = text.lines().rev().filter_map(whole_start).find_map(Result::ok).unwrap_or(first);
    let speech = text.lines().filter(|line| !line.contains("-->")).flat_map(str::chars);
    let letters = speech.filter(|symbol| symbol.is_alphanumeric()).count();
    unit::per_second(last as f64 - first as f64, letters, last as f64)
}

/// The last line of text, which waits since it may turn out to be the name of the next cue.
struct WaitingLine {
    number: u32,
    text: String,
    /// A blank line stands above it, and it is not the first text of its cue.
    stands_alone: bool,
    /// A line of spaces follows it.
    ends_blank: bool,
}

struct BlockReader<'a> {
    cues: &'a mut Cues,
    is_vtt: bool,
    per_second: f64,
    waiting: Option<WaitingLine>,
    in_comment: bool,
    after_blank: bool,
    /// The last cue had a name or a number.
    is_numbered: bool,
    /// The open cue has no text yet.
    awaits_text: bool,
}

impl<'a> BlockReader<'a> {
    fn new(text: &str, cues: &'a mut Cues) -> BlockReader<'a> {
        BlockReader {
            cues,
            is_vtt: is_vtt(text),
            per_second: per_second(text),
            waiting: None,
            in_comment: false,
            after_blank: true,
            is_numbered: true,
            awaits_text: false,
        }
    }

    fn read_line(&mut self, number: u32, whole_line: &str) {
        let line = whole_line.trim();
        if line.is_empty() {
            if let Some(waiting) = &mut self.waiting {
                waiting.ends_blank |= waiting.number + 1 == number && !whole_line.is_empty();
            }
            self.in_comment = false;
        } else if self.per_second == 1.0
            && let Some(timing) = usual_timing(line)
        {
            self.open_cue(number, &timing);
        } else if self.is_vtt && (self.after_blank && opens_comment(line) || line == "WEBVTT") {
            self.cues.skipped += usize::from(!line.starts_with("WEBVTT"));
            self.in_comment = true;
        } else if arrow::is_in(line) {
            self.read_arrows(number, &normalised(line));
        } else {
            self.add_text(number, line);
        }
    }

    /// A line that may have unusual times, or speech beside them.
    fn read_arrows(&mut self, number: u32, line: &str) {
        let mut rest = line;
        while let Some(mut timing) = arrow::first(rest).or_else(|| blank_timing(rest)) {
            if has_speech(timing.before) {
                self.add_text(number, timing.before);
            }
            timing.start = arrow::stamp(timing.start.written, self.per_second);
            timing.end = arrow::stamp(timing.end.written, self.per_second);
            self.open_cue(number, &timing);
            rest = timing.after.trim_start_matches([']', ')']);
        }
        if rest.len() == line.len() || has_speech(rest) {
            self.add_text(number, rest);
        }
    }

    fn open_cue(&mut self, number: u32, timing: &Timing) {
        self.is_numbered = self.waiting.as_ref().is_some_and(|last| self.names_cue(last, number));
        if self.is_numbered {
            self.waiting = None;
        }
        self.flush();
        self.cues.open_stamped(number, timing.start, timing.end);
        self.in_comment = false;
        self.awaits_text = true;
    }

    /// Whether `last` is the name or number of the cue whose timing is on line `timing_line`.
    fn names_cue(&self, last: &WaitingLine, timing_line: u32) -> bool {
        let text = normalised(&last.text);
        let digits = text.trim_matches(|symbol: char| symbol.is_ascii_punctuation());
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let touches = last.number + 1 == timing_line;
        if self.is_vtt {
            touches && (is_number || last.stands_alone)
        } else {
            is_number && (touches || self.is_numbered)
        }
    }

    fn add_text(&mut self, number: u32, text: &str) {
        if self.in_comment {
            return;
        }
        self.flush();
        let stands_alone = self.after_blank && !self.awaits_text;
        let text = if text.contains("[br]") { text.replace("[br]", "\n") } else { text.to_owned() };
        self.waiting = Some(WaitingLine { number, text, stands_alone, ends_blank: false });
        self.awaits_text = false;
    }

    fn flush(&mut self) {
        let Some(line) = self.waiting.take() else { return };
        self.cues.show(line.number, &markup::plain(&line.text));
        if line.ends_blank {
            self.cues.show(line.number, "");
        }
    }
}

fn opens_comment(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("WEBVTT" | "NOTE" | "STYLE" | "REGION"))
}
