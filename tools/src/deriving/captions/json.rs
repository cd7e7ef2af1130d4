//! JSON, JSON Lines and Python's repr of the same records: json3, youtube-transcript-api, Whisper.
//!
//! A JSON crate would read neither the repr nor tell the line of each value, so one small scanner
//! reads all three. It is lax about commas and strict about quotes and brackets.

use super::{LineCounter, MAX_DEPTH, Stream, WHERE_TO_GET_ONE, spelling, time};
use crate::problem::{Place, Problem, Time};

/// These start the comments and code fences that a paste may have around it.
const REMARKS: [char; 3] = ['#', '/', '`'];

/// An open list or record.
#[derive(Default)]
struct Frame<'a> {
    closer: u8,
    /// The key whose value is being read.
    key: &'a str,
    text: String,
    place: Place,
    /// Records within this one gave text, so its own is the same again.
    has_parts: bool,
    /// Within the words or tokens of a segment, which say the same again.
    is_detail: bool,
}

pub fn starts(text: &str) -> bool {
    let remarks = text.split_inclusive('\n').take_while(|line| line.starts_with(REMARKS));
    let text = text[remarks.map(str::len).sum()..].trim_start();
    let inside = text.trim_start_matches(['[', '{', ' ', '\t', '\r', '\n']);
    let opens = inside.len() < text.len();
    opens && inside.starts_with(['"', '\'', ']', '}']) || inside.starts_with("FetchedTranscript")
}

pub fn read(text: &str, stream: &mut Stream) -> Result<&'static str, Problem> {
    let mut lines = LineCounter::new(text);
    let mut frames: Vec<Frame> = Vec::new();
    let (mut format, mut at) = ("JSON", 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        let start = at;
        at += 1;
        match byte {
            b'{' | b'[' | b'(' if frames.len() == MAX_DEPTH => {
                let cause = format!("it nests deeper than the limit of {MAX_DEPTH}");
                return Err(lines.broken(format, start, &cause));
            }
            b'{' | b'[' | b'(' => {
                let is_detail = frames.last().is_some_and(|outer| {
                    outer.is_detail || matches!(outer.key, "words" | "tokens")
                });
                let closer = if byte == b'(' { b')' } else { byte + 2 };
                frames.push(Frame { closer, is_detail, ..Frame::default() });
            }
            b'}' | b']' | b')' => match frames.pop().filter(|frame| frame.closer == byte) {
                Some(frame) => close(frame, &mut frames, stream),
                None => return Err(lines.broken(format, start, "a bracket doesn't match")),
            },
            b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b'=' => {}
            _ if REMARKS.contains(&byte.into()) && frames.is_empty() => {
                at = text[at..].find('\n').map_or(text.len(), |length| at + length);
            }
            _ => {
                let (token, length) =
                    token(&text[start..]).map_err(|cause| lines.broken(format, start, cause))?;
                at = start + length;
                if byte == b'\'' {
                    format = "Python repr";
                }
                let Some(frame) = frames.last_mut().filter(|it| !it.is_detail) else { continue };
                if text[at..].trim_start().starts_with([':', '=']) {
                    frame.key = token;
                } else {
                    let quoted = length > token.len();
                    value(token, quoted, lines.line_at(start), &mut frames);
                }
            }
        }
    }
    if !frames.is_empty() {
        return Err(lines.broken(format, text.trim_end().len(), "it ends with brackets open"));
    }
    if stream.text.is_empty() {
        let message = "this seems to be JSON without captions: no `text` or `utf8` holds any";
        return Err(Problem::new(message).help(WHERE_TO_GET_ONE));
    }
    Ok(format)
}

/// A leading string without its quotes, or a bare word or number, and its length in `text`.
fn token(text: &str) -> Result<(&str, usize), &'static str> {
    let bytes = text.as_bytes();
    if !text.starts_with(['"', '\'']) {
        let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        return match bytes.iter().take_while(is_bare).count() {
            0 => Err("there is text outside quotes"),
            length => Ok((&text[..length], length)),
        };
    }
    let mut at = 1;
    loop {
        match bytes.get(at) {
            None | Some(b'\n') => return Err("a string is never closed"),
            Some(b'\\') => at += 2,
            Some(&byte) if byte == bytes[0] => return Ok((&text[1..at], at + 1)),
            Some(_) => at += 1,
        }
    }
}

fn value(token: &str, quoted: bool, line: u32, frames: &mut [Frame]) {
    let seconds = || time::precise(token).map(|(time, _)| time);
    let say = |frame: &mut Frame| {
        if frame.text.is_empty() {
            frame.place.line = line;
        }
        push_unescaped(&mut frame.text, token);
    };
    let set = |frame: &mut Frame, time: Option<Time>| frame.place.time = frame.place.time.or(time);
    match frames {
        [.., event, _, Frame { key: "utf8", .. }] if quoted => say(event),
        [.., record @ Frame { key: "text", .. }] if quoted => say(record),
        [.., record @ Frame { key: "start", .. }] => set(record, seconds()),
        [.., record @ Frame { key: "tStartMs", .. }]
        | [.., record @ Frame { key: "offsets", .. }, Frame { key: "from", .. }] => {
            set(record, time::from_millis(token));
        }
        [.., record @ Frame { key: "timestamp" | "timestamps", .. }, _] => set(record, seconds()),
        _ => {}
    }
}

fn close(frame: Frame, outer: &mut [Frame], stream: &mut Stream) {
    if !frame.has_parts {
        stream.push(frame.place, &spelling::without_markup(&frame.text));
    }
    if let Some(outer) = outer.last_mut() {
        outer.has_parts |= frame.has_parts || !frame.text.is_empty();
    }
}

fn push_unescaped(text: &mut String, mut escaped: &str) {
    while let Some((plain, rest)) = escaped.split_once('\\') {
        text.push_str(plain);
        let mut after = rest.chars();
        let (symbol, digits) = match after.next() {
            Some('n' | 'r') => ('\n', 0),
            Some('t' | 'b' | 'f') | None => (' ', 0),
            Some('x') => (char::REPLACEMENT_CHARACTER, 2),
            Some('u') => (char::REPLACEMENT_CHARACTER, 4),
            Some('U') => (char::REPLACEMENT_CHARACTER, 8),
            Some(other) => (other, 0),
        };
        // Surrogates are replaced: nothing that they spell is part of a rule.
        let (hex, rest) = after.as_str().split_at_checked(digits).unwrap_or(("", after.as_str()));
        text.push(u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).unwrap_or(symbol));
        escaped = rest;
    }
    text.push_str(escaped);
}
