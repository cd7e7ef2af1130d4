//! From what was shown to what was said: each spoken word once, however often it is on the screen.
//!
//! Rules repeat themselves, so one repeat proves nothing. Words are left out only if the whole file
//! has a habit of showing them again. Words that are said twice stay twice.

mod flash;
mod highlights;
mod layers;
mod numbering;
mod repeats;
mod rolling;
mod runs;
mod splits;
mod timeline;

use self::repeats::SpokenLine;
use crate::cues::{Cue, Cues};
use crate::place::Place;
use crate::stream::Stream;

const ROLLING: &str = "rolling ";
const HIGHLIGHTED: &str = "highlighted ";
const REPEATED: &str = "repeated ";

pub fn spoken(mut cues: Cues, format: &str, encoding: &'static str) -> Stream {
    numbering::drop_cue_numbers(&mut cues);
    let mut list = std::mem::take(&mut cues.list);
    layers::drop_translations(&cues, &mut list);
    timeline::estimate_lost_starts(&cues, &mut list);
    timeline::sort_if_shuffled(&mut list);
    let SaidOnce { lines, habits } = once_each(&cues, list);

    let mut stream = Stream::default();
    for line in lines {
        if line.continues_line {
            stream.continue_line();
        }
        stream.push(line.place, line.text);
    }
    stream.format = habits + format;
    stream.encoding = encoding;
    stream.skipped = cues.skipped;
    stream.unread_times = cues.unread_times;
    stream
}

/// The lines that were said, and the names of the file's habits, each followed by a space.
struct SaidOnce<'a> {
    lines: Vec<SpokenLine<'a>>,
    habits: String,
}

impl SaidOnce<'_> {
    fn bytes(&self) -> usize {
        self.lines.iter().map(|line| line.text.len() + 1).sum()
    }
}

fn once_each(cues: &Cues, list: Vec<Cue>) -> SaidOnce<'_> {
    if !timeline::is_coarse(&list) {
        let said = by_clock(cues, list, true);
        if !said.habits.is_empty() {
            return said;
        }
        return repeated(&said.lines).unwrap_or(said);
    }
    // Whole seconds run cues together, so the text alone may show copies that the clock misses.
    let by_text = repeated(&new_lines(cues, &list, &[])).or_else(|| {
        let (lines, old_words) = rolling::old_words_by_line(cues, &list)?;
        Some(SaidOnce { lines: new_lines(cues, &lines, &old_words), habits: ROLLING.to_owned() })
    });
    let has_ends = list.iter().any(|cue| cue.end.is_some());
    let said = by_clock(cues, list, has_ends);
    match by_text {
        // Highlights are told by their times, which the text alone can only guess at.
        Some(by_text) if by_text.bytes() < said.bytes() && !said.habits.contains(HIGHLIGHTED) => {
            by_text
        }
        _ => said,
    }
}

fn repeated<'a>(lines: &[SpokenLine<'a>]) -> Option<SaidOnce<'a>> {
    Some(SaidOnce { lines: repeats::once_each(lines)?, habits: REPEATED.to_owned() })
}

/// `knows_lengths` is whether the times are good enough to tell how long a cue lasts.
fn by_clock(cues: &Cues, mut list: Vec<Cue>, knows_lengths: bool) -> SaidOnce<'_> {
    let mut habits = String::new();
    timeline::end_at_next_start(&mut list);
    layers::drop_layers(cues, &mut list);
    if highlights::merge(cues, &mut list) {
        habits.push_str(HIGHLIGHTED);
    }
    let old_words = rolling::old_words(cues, &list);
    if old_words.is_some() {
        habits.insert_str(0, ROLLING);
    }
    if habits.is_empty() && knows_lengths && splits::merge(cues, &mut list) {
        habits.push_str(REPEATED);
    }
    SaidOnce { lines: new_lines(cues, &list, &old_words.unwrap_or_default()), habits }
}

/// The lines of `list`, without as many of each cue's first words as `old_words` gives.
fn new_lines<'a>(cues: &'a Cues, list: &[Cue], old_words: &[usize]) -> Vec<SpokenLine<'a>> {
    let mut lines = Vec::new();
    for (index, cue) in list.iter().enumerate() {
        let mut old = old_words.get(index).copied().unwrap_or(0);
        let mut continues_line = cue.continues_line;
        for (number, mut text) in cues.lines(cue) {
            while old > 0 && !text.is_empty() {
                text = text.trim_start_matches(|symbol: char| !symbol.is_whitespace()).trim_start();
                old -= 1;
            }
            if !text.is_empty() {
                lines.push(SpokenLine {
                    text,
                    place: Place::new(number, cue.start),
                    continues_line,
                });
                continues_line = false;
            }
        }
    }
    lines
}
