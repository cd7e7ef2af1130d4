//! WebVTT, SRT and SBV: a timing line, then lines of text. YouTube's automatic ones roll.

use std::borrow::Cow;

use super::{Stream, spelling, time};
use crate::problem::{Place, Time};

/// A cue no longer than this is only there to scroll the line before it.
const FLASH_MILLIS: u32 = 10;
/// The first timing line is expected within this many lines.
const HEADER_LINES: usize = 1000;

#[derive(Default)]
struct Cue<'a> {
    /// The text above the first timing line has none.
    start: Option<Time>,
    is_flash: bool,
    /// Line numbers and text. No line is blank.
    lines: Vec<(u32, &'a str)>,
    /// The last line is followed by one of spaces: a rolling cue with nothing new to say.
    ends_in_space: bool,
}

impl Cue<'_> {
    fn opens_with(&self, shown: &str) -> bool {
        self.lines.first().is_some_and(|&(_, line)| words(line).trim() == shown.trim())
    }

    fn last_line(&self) -> &str {
        self.lines.last().map_or("", |&(_, line)| line)
    }
}

fn words(line: &str) -> Cow<'_, str> {
    spelling::without_markup(line)
}

fn timing(line: &str) -> Option<(Time, Time)> {
    let (start, end, settings) = time::range(line.trim_start())?;
    (settings.is_ascii() && line.contains(':')).then_some((start, end))
}

fn is_vtt(text: &str) -> bool {
    text.trim_start().starts_with("WEBVTT")
}

pub fn found_in(text: &str) -> bool {
    is_vtt(text) || text.lines().take(HEADER_LINES).any(|line| timing(line).is_some())
}

pub fn read(text: &str, stream: &mut Stream) -> &'static str {
    let is_vtt = is_vtt(text);
    let rolls = rolls(text, is_vtt);
    let mut previous = Cue::default();
    stream.skipped += each_cue(text, is_vtt, |cue| {
        let old_lines = if rolls { old_lines(&cue, &previous) } else { 0 };
        for &(line, said) in &cue.lines[old_lines..] {
            stream.push(Place::new(line, cue.start), &words(said));
        }
        previous = cue;
    });
    match (is_vtt, rolls) {
        (true, true) => "rolling WebVTT",
        (true, false) => "WebVTT",
        (false, true) => "rolling SRT",
        (false, false) if text.contains("->") => "SRT",
        (false, false) => "SBV",
    }
}

/// Rules repeat themselves, so one repeated line proves nothing: it takes a flash, or a habit.
fn rolls(text: &str, is_vtt: bool) -> bool {
    let (mut cues, mut echoes, mut flashes) = (0, 0, 0);
    let mut previous = Cue::default();
    each_cue(text, is_vtt, |cue| {
        cues += 1;
        if (cue.is_flash || cue.lines.len() > 1) && cue.opens_with(&words(previous.last_line())) {
            echoes += 1;
            flashes += usize::from(cue.is_flash);
        }
        previous = cue;
    });
    flashes * 5 >= cues || echoes >= 8 && echoes * 2 > cues
}

/// How many lines at the top of a rolling cue were shown before.
fn old_lines(cue: &Cue, previous: &Cue) -> usize {
    if cue.is_flash {
        return cue.lines.len().min(1);
    }
    let repeats = || cue.opens_with(&words(previous.last_line()));
    let scrolled = previous.is_flash && !previous.lines.is_empty();
    usize::from(match cue.lines.len() {
        0 => false,
        1 => cue.ends_in_space && repeats(),
        _ => scrolled || repeats(),
    })
}

/// Splits on timing lines, as blank lines can stand inside a cue. Returns the count of comments.
fn each_cue<'a>(text: &'a str, is_vtt: bool, mut visit: impl FnMut(Cue<'a>)) -> usize {
    let mut cue = Cue::default();
    let (mut comments, mut in_comment) = (0, false);
    let (mut after_empty, mut last_stood_alone) = (true, false);
    let mut is_numbered = true;
    for (number, line) in (1..).zip(text.lines()) {
        let said = line.trim();
        if let Some((start, end)) = timing(said) {
            let is_name = |&mut (at, last): &mut (u32, &str)| {
                let is_number = last.bytes().all(|byte| byte.is_ascii_digit());
                let touches = at + 1 == number;
                is_number && (touches || is_numbered && !is_vtt)
                    || is_vtt && touches && last_stood_alone
            };
            is_numbered = cue.lines.pop_if(is_name).is_some();
            let is_flash =
                end.millis.checked_sub(start.millis).is_some_and(|it| it <= FLASH_MILLIS);
            let next = Cue { start: Some(start), is_flash, ..Cue::default() };
            visit(std::mem::replace(&mut cue, next));
            in_comment = false;
        } else if said.is_empty() {
            let follows_text = cue.lines.last().is_some_and(|&(at, _)| at + 1 == number);
            cue.ends_in_space |= follows_text && !line.is_empty();
            in_comment = false;
        } else if is_vtt && after_empty && is_comment(said) {
            comments += usize::from(!said.starts_with("WEBVTT"));
            in_comment = true;
        } else if !in_comment {
            last_stood_alone = after_empty && (cue.start.is_none() || !cue.lines.is_empty());
            cue.lines.push((number, said));
        }
        after_empty = said.is_empty();
    }
    visit(cue);
    comments
}

fn is_comment(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("WEBVTT" | "NOTE" | "STYLE" | "REGION"))
}
