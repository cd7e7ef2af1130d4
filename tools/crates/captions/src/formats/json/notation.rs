//! Values as JSON writes them, and as Python prints its lists, dictionaries and objects. That also
//! covers JSON with `NaN`, and JSON that was pasted with remarks or stray commas.

use std::borrow::Cow;
use std::mem::take;

use crate::Error;
use crate::formats::{MAX_DEPTH, broken, too_deep, too_large};

const MAX_VALUES: usize = 2_000_000;

#[derive(Default)]
pub struct Value<'a> {
    /// Empty in a list.
    pub key: Cow<'a, str>,
    /// A string's content, a number or a bare word. Empty for a list or a record.
    pub text: Cow<'a, str>,
    pub is_quoted: bool,
    pub items: Vec<Value<'a>>,
    pub line: u32,
    /// Which of the `Fields` it belongs to, once they are surveyed.
    pub field: u16,
}

fn word(text: &str) -> &str {
    let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    &text[..text.bytes().take_while(is_bare).count()]
}

/// Whether a list, a record or an object such as `Segment(id=1` starts here.
pub fn opens(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '{', '(', ' ', '\t', '\r', '\n']);
    let has_keyword = |arguments: &str| arguments[word(arguments).len()..].starts_with('=');
    let is_object = inside.starts_with(|first: char| first.is_ascii_uppercase())
        && inside[word(inside).len()..].strip_prefix('(').map(str::trim).is_some_and(has_keyword);
    let is_tuple = text.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with(['[', '(']))
        && inside[word(inside).len()..].starts_with(',');
    let is_too_deep = text[..text.len() - inside.len()].matches(['[', '{']).count() > MAX_DEPTH;
    is_object
        || is_tuple
        || is_too_deep
        || text.starts_with(['[', '{']) && inside.starts_with(['"', '\'', ']', '}'])
}

/// Each document in `text`, and the format's name.
pub fn parse(text: &str) -> Result<(Vec<Value<'_>>, &'static str), Error> {
    // `outer` holds the values around `current`, each with the bracket that leads back to it.
    let (mut current, mut outer) = (Value::default(), Vec::<(Value, u8)>::new());
    let (mut format, mut key, mut line, mut count) = ("JSON", Cow::default(), 1, 0);
    let mut rest = text.trim_end();
    while let Some(&byte) = rest.as_bytes().first() {
        let fail = move |cause: &str| broken(format, line, cause);
        let name = word(rest);
        let length = match (byte, rest.as_bytes().get(name.len())) {
            (b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b'=', _) => {
                line += u32::from(byte == b'\n');
                1
            }
            (b'}' | b']' | b')', _) => {
                let around = outer.pop().filter(|&(_, closer)| closer == byte);
                let (mut around, _) = around.ok_or_else(|| fail("a bracket doesn't match"))?;
                current.items.shrink_to_fit();
                around.items.push(current);
                (current, key) = (around, Cow::default());
                1
            }
            // A title, a remark or a line of a log.
            _ if outer.is_empty() && !opens(rest) => {
                let remark = rest.lines().next().unwrap_or(rest);
                if count > 0 && !remark.is_ascii() && !remark.starts_with(['#', '/', '`']) {
                    return Err(fail("there is text outside quotes"));
                }
                remark.len()
            }
            _ if count == MAX_VALUES => return Err(too_large(format!("{MAX_VALUES} values"))),
            (_, Some(b'{' | b'[' | b'(')) if outer.len() == MAX_DEPTH => {
                return Err(fail(&too_deep()));
            }
            (_, Some(&bracket @ (b'{' | b'[' | b'('))) => {
                outer.push((current, if bracket == b'(' { b')' } else { bracket + 2 }));
                (current, count) = (Value { key: take(&mut key), ..Value::default() }, count + 1);
                name.len() + 1
            }
            _ => {
                let (token, length) = token(rest).map_err(fail)?;
                format = if byte == b'\'' { "Python repr" } else { format };
                let text =
                    if token.contains('\\') { unescaped(token).into() } else { token.into() };
                if rest[length..].trim_start().starts_with([':', '=']) {
                    key = text;
                } else {
                    let (key, is_quoted) = (take(&mut key), length > token.len());
                    current.items.push(Value { key, text, is_quoted, line, ..Value::default() });
                    count += 1;
                }
                length
            }
        };
        rest = &rest[length..];
    }
    match outer.is_empty() {
        true => Ok((current.items, format)),
        false => Err(broken(format, line, "it ends with brackets open")),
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

fn unescaped(mut escaped: &str) -> String {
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
