//! Refusals: a text that is too long, and what one without rules seems to be instead.

use std::ops::Range;

use kipagen_rule::sentence::cursor::letter;

use super::{Heard, MAX_SENTENCES, MAX_SOUNDS};
use crate::Error;
use crate::formats::{Stream, WHERE_TO_GET_ONE};

/// Characters that are judged.
const SAMPLE: usize = 1 << 16;
const EXPECTED: &str = "expected sentences such as `만일 2행 3열이 X라면 O가 이겼습니다.`, or shorthand such as `23XO`";
const SAVE_AGAIN: &str =
    "its Hangul was lost in a wrong encoding: get the original again and save it as UTF-8";

/// Whether nothing was read, or only the few look-alikes that any long Korean text has.
pub fn is_chance(heard: &[Heard], text: &str) -> bool {
    let read = || heard.iter().filter(|it| !it.readings.is_empty());
    let bytes: usize = read().map(|it| it.span.len()).sum();
    !read().any(|it| it.exact)
        && read().count() <= 1 + text.len() / 20_000
        && bytes * 4 <= text.len()
}

pub fn no_rules(stream: &Stream, unreadable: Option<&Heard>) -> Error {
    let text = &stream.text;
    if text.is_empty() {
        let what = if stream.format == "plain text" { "is empty" } else { "holds no caption text" };
        return Error::new(format!("the file {what}")).help(WHERE_TO_GET_ONE);
    }
    let count = |test: fn(char) -> bool| text.chars().take(SAMPLE).filter(|&it| test(it)).count();
    let all = count(|symbol| !symbol.is_whitespace());
    let is_timed = stream.place(text.len()).time.is_some();
    let (kind, help) = if count(|it| it.is_control() && !it.is_whitespace()) * 4 > all {
        ("binary data", WHERE_TO_GET_ONE)
    } else if count(|it| matches!(it, '\u{80}'..='\u{ff}' | '?' | '\u{fffd}')) * 3 > all {
        ("damaged text", SAVE_AGAIN)
    } else if text.starts_with("http") && text.lines().count() == 1 {
        ("a link, and kipagen downloads nothing", WHERE_TO_GET_ONE)
    } else if count(|it| matches!(it, '가'..='힣')) * 4 > all {
        ("Korean prose, not the rules of the game", WHERE_TO_GET_ONE)
    } else if count(|it| it.is_ascii_alphabetic()) * 2 > all {
        let kind = if is_timed { "English captions" } else { "English text" };
        (
            kind,
            "choose the video's Korean captions, not a translation; give Whisper `--language ko`",
        )
    } else {
        ("text of another kind", WHERE_TO_GET_ONE)
    };
    let first_line = || {
        let start = text.find(|symbol| letter(symbol).is_some()).unwrap_or(0);
        start..start + text[start..].find('\n').unwrap_or(0)
    };
    let (message, span, note) = match unreadable {
        Some(heard) if heard.span.len() * 2 > text.len() => (
            "no whole sentence of the rules was found".to_owned(),
            heard.span.clone(),
            "this looks like a rule, but can't be read",
        ),
        _ => (
            format!("no rules were found: this seems to be {kind}"),
            first_line(),
            "it starts like this",
        ),
    };
    Error::new(message).label(stream.excerpt(span), note).note(EXPECTED).help(help)
}

pub fn too_many_sentences(stream: &Stream, extra: Range<usize>) -> Error {
    Error::new(format!("the file is over the limit of {MAX_SENTENCES} sentences"))
        .label(stream.excerpt(extra), "the limit is passed here")
        .help("the whole video has about 1,250: check that this is the right file")
}

pub fn too_many_sounds(stream: &Stream, stretch: Range<usize>) -> Error {
    Error::new(format!(
        "the text that is not spelt as rules is over the limit of {MAX_SOUNDS} sounds"
    ))
    .label(stream.excerpt(stretch), "the limit is passed in the text that starts here")
    .help("that is some 30 hours of speech: check that this is the transcript, not other prose")
}
