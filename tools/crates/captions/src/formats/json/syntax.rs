//! Values as JSON writes them, and as Python prints its lists, dictionaries and objects. That also
//! covers JSON with `NaN`, and JSON that was pasted with remarks or stray commas.

use std::borrow::Cow;
use std::mem::{replace, take};

use crate::error::{Damage, Error};
use crate::limits::{Limit, MAX_DEPTH};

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
    let is_tuple =
        text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with(['[', '(']))
            && inside[word(inside).len()..].starts_with(',');
    let is_too_deep = text[..text.len() - inside.len()].matches(['[', '{']).count() > MAX_DEPTH;
    is_object
        || is_tuple
        || is_too_deep
        || text.starts_with(['[', '{']) && inside.starts_with(['"', '\'', ']', '}'])
}

/// Each document in `text`, and the format's name.
pub fn parse(text: &str) -> Result<(Vec<Value<'_>>, &'static str), Error> {
    let mut parser = Parser {
        current: Value::default(),
        outer: Vec::new(),
        key: Cow::default(),
        format: "JSON",
        line: 1,
        values: 0,
    };
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        rest = &rest[parser.step(rest)?..];
    }
    if !parser.outer.is_empty() {
        return Err(parser.broken(Damage::OpenBrackets));
    }
    Ok((parser.current.items, parser.format))
}

struct Parser<'a> {
    /// The innermost open list or record. At the top, it is the list of documents.
    current: Value<'a>,
    /// The values around `current`, each with the bracket that leads back to it.
    outer: Vec<(Value<'a>, u8)>,
    /// The key of the next value.
    key: Cow<'a, str>,
    format: &'static str,
    line: u32,
    /// How many have been read.
    values: usize,
}

impl<'a> Parser<'a> {
    /// Reads what `rest` starts with, and returns its length.
    fn step(&mut self, rest: &'a str) -> Result<usize, Error> {
        let first = rest.as_bytes()[0];
        if matches!(first, b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b'=') {
            self.line += u32::from(first == b'\n');
            return Ok(1);
        }
        if matches!(first, b'}' | b']' | b')') {
            self.close(first)?;
            return Ok(1);
        }
        if self.outer.is_empty() && !opens(rest) {
            return self.skip_remark(rest);
        }
        Limit::Values.check(self.values + 1)?;
        // Python writes the name of an object's class before its bracket.
        let name = word(rest).len();
        let closer = match rest.as_bytes().get(name) {
            Some(b'{') => b'}',
            Some(b'[') => b']',
            Some(b'(') => b')',
            _ => return self.read_token(rest),
        };
        self.open(closer)?;
        Ok(name + 1)
    }

    fn open(&mut self, closer: u8) -> Result<(), Error> {
        if self.outer.len() == MAX_DEPTH {
            return Err(self.broken(Damage::TooDeep));
        }
        self.outer.push((take(&mut self.current), closer));
        self.current.key = take(&mut self.key);
        self.values += 1;
        Ok(())
    }

    fn close(&mut self, bracket: u8) -> Result<(), Error> {
        let Some((around, _)) = self.outer.pop_if(|(_, closer)| *closer == bracket) else {
            return Err(self.broken(Damage::UnmatchedBracket));
        };
        let mut finished = replace(&mut self.current, around);
        finished.items.shrink_to_fit();
        self.current.items.push(finished);
        self.key = Cow::default();
        Ok(())
    }

    /// Passes over a title, a comment or a line of a log. Korean after a document may be speech.
    fn skip_remark(&self, rest: &str) -> Result<usize, Error> {
        let remark = rest.lines().next().unwrap_or(rest);
        if self.values > 0 && !remark.is_ascii() && !remark.starts_with(['#', '/', '`']) {
            return Err(self.broken(Damage::UnquotedText));
        }
        Ok(remark.len())
    }

    fn read_token(&mut self, rest: &'a str) -> Result<usize, Error> {
        let (token, length) = token(rest).map_err(|damage| self.broken(damage))?;
        if rest.starts_with('\'') {
            self.format = "Python repr";
        }
        let text = if token.contains('\\') { unescaped(token).into() } else { token.into() };
        if rest[length..].trim_start().starts_with([':', '=']) {
            self.key = text;
        } else {
            let key = take(&mut self.key);
            let is_quoted = length > token.len();
            self.current.items.push(Value {
                key,
                text,
                is_quoted,
                line: self.line,
                ..Value::default()
            });
            self.values += 1;
        }
        Ok(length)
    }

    fn broken(&self, damage: Damage) -> Error {
        Error::Broken { format: self.format, line: self.line, damage }
    }
}

/// A leading string without its quotes, or a bare word or number, and its length in `text`.
fn token(text: &str) -> Result<(&str, usize), Damage> {
    let bytes = text.as_bytes();
    if !text.starts_with(['"', '\'']) {
        return match word(text).len() {
            0 => Err(Damage::UnquotedText),
            length => Ok((&text[..length], length)),
        };
    }
    let mut at = 1;
    loop {
        match bytes.get(at) {
            None | Some(b'\n') => return Err(Damage::OpenString),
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
        // Each half of a surrogate pair is replaced, since nothing that a pair spells is in a rule.
        let (hex, rest) = after.as_str().split_at_checked(digits).unwrap_or(("", after.as_str()));
        text.push(u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).unwrap_or(symbol));
        escaped = rest;
    }
    text + escaped
}
