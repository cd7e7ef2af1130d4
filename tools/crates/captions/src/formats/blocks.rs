//! WebVTT, SRT and SBV: a timing line, then lines of text.

use super::{Cues, markup, time};
use crate::Time;

/// The first timing line is expected within this many lines.
const HEADER_LINES: usize = 1000;

fn timing(line: &str) -> Option<(Time, Time)> {
    let (start, end, settings) = time::range(line.trim_start())?;
    // A setting's value, such as the name of a region, may be in any script.
    let is_setting = |word: &str| word.split(':').next().is_some_and(str::is_ascii);
    let is_timing = line.contains(':') || line.contains("-->") && settings.is_empty();
    (is_timing && settings.split_whitespace().all(is_setting)).then_some((start, end))
}

fn is_vtt(text: &str) -> bool {
    text.trim_start().starts_with("WEBVTT")
}

pub fn found_in(text: &str) -> bool {
    is_vtt(text) || text.lines().take(HEADER_LINES).any(|line| timing(line).is_some())
}

/// Splits on timing lines, as blank lines can stand inside a cue.
pub fn read(text: &str, cues: &mut Cues) -> &'static str {
    let is_vtt = is_vtt(text);
    // The last line of text may turn out to be the next cue's name, so it waits, with whether a line
    // of spaces follows it.
    let mut waiting: Option<(u32, &str, bool)> = None;
    let flush = |waiting: Option<(u32, &str, bool)>, cues: &mut Cues| {
        if let Some((number, line, ends_blank)) = waiting {
            cues.show(number, &markup::plain(&line.replace("[br]", "\n")));
            if ends_blank {
                cues.show(number, "");
            }
        }
    };
    let (mut in_comment, mut after_empty, mut last_stood_alone) = (false, true, false);
    let (mut is_numbered, mut awaits_text) = (true, false);
    for (number, line) in (1..).zip(text.lines()) {
        let said = line.trim();
        if let Some((start, end)) = timing(said) {
            let is_name = |&mut (at, last, _): &mut (u32, &str, bool)| {
                let is_number = last.bytes().all(|byte| byte.is_ascii_digit());
                let touches = at + 1 == number;
                is_number && (touches || is_numbered && !is_vtt)
                    || is_vtt && touches && last_stood_alone
            };
            is_numbered = waiting.take_if(is_name).is_some();
            flush(waiting.take(), cues);
            cues.open(Some(start), Some(end));
            (in_comment, awaits_text) = (false, true);
        } else if said.is_empty() {
            if let Some((at, _, ends_blank)) = &mut waiting {
                *ends_blank |= *at + 1 == number && !line.is_empty();
            }
            in_comment = false;
        } else if is_vtt && (after_empty && is_comment(said) || said == "WEBVTT") {
            cues.skipped += usize::from(!said.starts_with("WEBVTT"));
            in_comment = true;
        } else if !in_comment {
            (last_stood_alone, awaits_text) = (after_empty && !awaits_text, false);
            flush(waiting.replace((number, said, false)), cues);
        }
        after_empty = said.is_empty();
    }
    flush(waiting, cues);
    match is_vtt {
        true => "WebVTT",
        false if text.contains("->") => "SRT",
        false => "SBV",
    }
}

fn is_comment(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("WEBVTT" | "NOTE" | "STYLE" | "REGION"))
}
