//! What a text without rules seems to be instead.

use kipagen_rule::sentence::cursor::letter;

use super::heard::Heard;
use crate::error::{Error, TextKind};
use crate::formats::PLAIN;
use crate::letters::is_hangul;
use crate::stream::Stream;

/// Characters that are judged.
const SAMPLE: usize = 1 << 16;
/// Korean prose sounds like a rule by chance about once in this many bytes.
const BYTES_A_CHANCE: usize = 20_000;
/// What sounds like rules is no chance if it is over this share of the text.
const CHANCE_SHARE: f64 = 0.25;

// A text is of a kind if more than this share of its characters are typical of that.
const BINARY_SHARE: f64 = 0.25;
const DAMAGED_SHARE: f64 = 1.0 / 3.0;
const KOREAN_SHARE: f64 = 0.25;
const ENGLISH_SHARE: f64 = 0.5;

/// Whether nothing was read, or only the few look-alikes that any long Korean text has.
pub fn is_chance(heard: &[Heard], text: &str) -> bool {
    let read = || heard.iter().filter(|sentence| !sentence.readings.is_empty());
    let bytes: usize = read().map(|sentence| sentence.span.len()).sum();
    !read().any(|sentence| sentence.exact)
        && read().count() <= 1 + text.len() / BYTES_A_CHANCE
        && bytes as f64 <= CHANCE_SHARE * text.len() as f64
}

pub fn no_rules(stream: &Stream, unreadable: Option<&Heard>) -> Error {
    let text = &stream.text;
    if text.is_empty() {
        return if stream.format == PLAIN { Error::Empty } else { Error::NoCaptionText };
    }
    let kind = kind_of_text(stream);
    match unreadable {
        Some(heard) if heard.span.len() * 2 > text.len() => {
            Error::OnlyFragment(kind, stream.excerpt(heard.span.clone()))
        }
        _ => {
            let start = text.find(|symbol| letter(symbol).is_some()).unwrap_or(0);
            let first_line = start..start + text[start..].find('\n').unwrap_or(0);
            Error::NoRules(kind, stream.excerpt(first_line))
        }
    }
}

fn kind_of_text(stream: &Stream) -> TextKind {
    let text = &stream.text;
    let visible = || text.chars().take(SAMPLE).filter(|symbol| !symbol.is_whitespace());
    let share = |is_typical: fn(char) -> bool| {
        visible().filter(|&symbol| is_typical(symbol)).count() as f64 / visible().count() as f64
    };
    let is_damaged =
        |symbol| matches!(symbol, '\u{80}'..='\u{ff}' | '?' | char::REPLACEMENT_CHARACTER);
    if share(char::is_control) > BINARY_SHARE {
        TextKind::Binary
    } else if share(is_damaged) > DAMAGED_SHARE {
        TextKind::Damaged
    } else if text.starts_with("http") && text.lines().count() == 1 {
        TextKind::Link
    } else if share(is_hangul) > KOREAN_SHARE {
        TextKind::KoreanProse
    } else if share(|symbol| symbol.is_ascii_alphabetic()) > ENGLISH_SHARE {
        let is_timed = stream.place(text.len()).time.is_some();
        if is_timed { TextKind::EnglishCaptions } else { TextKind::English }
    } else {
        TextKind::Other
    }
}
