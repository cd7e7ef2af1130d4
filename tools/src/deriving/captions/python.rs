//! What Python prints of lists, dictionaries and objects, as JSON with the same lines. That covers
//! its own JSON too, which may hold `NaN`, and JSON that was pasted with remarks or stray commas.

use super::{LineCounter, MAX_DEPTH, broken, too_deep};
use crate::problem::Problem;

/// An open bracket.
struct Bracket {
    closer: u8,
    is_record: bool,
    is_empty: bool,
}

fn word(text: &str) -> &str {
    let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    &text[..text.bytes().take_while(is_bare).count()]
}

/// Whether a list, a record or an object such as `Segment(id=1` starts here.
pub fn opens(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '{', ' ', '\t', '\r', '\n']);
    let is_object = inside.starts_with(|first: char| first.is_ascii_uppercase())
        && inside[word(inside).len()..].strip_prefix('(').is_some_and(has_keyword);
    is_object || text.starts_with(['[', '{']) && inside.starts_with(['"', '\'', ']', '}'])
}

fn has_keyword(arguments: &str) -> bool {
    let arguments = arguments.trim_start();
    arguments[word(arguments).len()..].starts_with('=')
}

/// Also gives the format's name.
pub fn as_json(text: &str) -> Result<(String, &'static str), Problem> {
    let (mut json, mut format) = (String::with_capacity(text.len()), "JSON");
    let (mut open, mut after_key, mut has_begun) = (Vec::<Bracket>::new(), false, false);
    let fail =
        |format, at: usize, cause: &str| broken(format, LineCounter::new(text).line_at(at), cause);
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let (start, rest) = (at, &text[at..]);
        at += 1;
        match byte {
            b'\n' => json.push('\n'),
            b' ' | b'\t' | b'\r' | b',' | b':' | b'=' => {}
            b'}' | b']' | b')' => match open.pop().filter(|bracket| bracket.closer == byte) {
                Some(bracket) => json.push(if bracket.is_record { '}' } else { ']' }),
                None => return Err(fail(format, start, "a bracket doesn't match")),
            },
            // A title, a remark or a line of a log.
            _ if open.is_empty() && !opens(rest) => {
                let line = rest.lines().next().unwrap_or(rest);
                if has_begun && !line.is_ascii() && !line.starts_with(['#', '/', '`']) {
                    return Err(fail(format, start, "there is text outside quotes"));
                }
                at = start + line.len();
            }
            _ => {
                let comma = open.last_mut().is_some_and(|it| !std::mem::take(&mut it.is_empty));
                json.extend((comma && !std::mem::take(&mut after_key)).then_some(','));
                let name = word(rest);
                let (bracket, inside) =
                    (rest.as_bytes().get(name.len()), rest.get(name.len() + 1..).unwrap_or(""));
                if let Some(&bracket @ (b'{' | b'[' | b'(')) = bracket {
                    if open.len() == MAX_DEPTH {
                        return Err(fail(format, start, &too_deep()));
                    }
                    let is_record = bracket == b'{' || bracket == b'(' && has_keyword(inside);
                    let closer = if bracket == b'(' { b')' } else { bracket + 2 };
                    open.push(Bracket { closer, is_record, is_empty: true });
                    json.push(if is_record { '{' } else { '[' });
                    (at, has_begun) = (start + name.len() + 1, true);
                    continue;
                }
                let (token, length) = token(rest).map_err(|cause| fail(format, start, cause))?;
                (at, format) = (start + length, if byte == b'\'' { "Python repr" } else { format });
                after_key = text[at..].trim_start().starts_with([':', '=']);
                if after_key || length > token.len() {
                    json += &serde_json::Value::from(unescaped(token)).to_string();
                    json.extend(after_key.then_some(':'));
                } else {
                    json +=
                        if token.parse::<serde_json::Number>().is_ok() { token } else { "null" };
                }
            }
        }
    }
    match open.is_empty() {
        true => Ok((json, format)),
        false => Err(fail(format, text.trim_end().len(), "it ends with brackets open")),
    }
}

/// A leading string without its quotes, or a bare word or number, and its length in `text`.
fn token(text: &str) -> Result<(&str, usize), &'static str> {
    let bytes = text.as_bytes();
    if !text.starts_with(['"', '\'']) {
        return match word(text).len() {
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

pub fn unescaped(mut escaped: &str) -> String {
    let mut text = String::new();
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
    text + escaped
}
