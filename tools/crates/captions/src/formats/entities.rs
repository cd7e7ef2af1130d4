//! HTML's entities, as a browser reads them.
//!
//! The `html_escape` crate reads those that are well formed. A browser also reads some that lack
//! their semicolon, and subtitles rely on that: `&nbsp` is how many SAMI files clear the screen.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use html_escape::decode_html_entities;

/// Letters in the longest name that may go without a semicolon, such as `middot`.
const LONGEST_BARE_NAME: usize = 6;

pub fn decode(text: &str) -> Cow<'_, str> {
    let Some((before, references)) = text.split_once('&') else { return text.into() };
    let mut plain = before.to_owned();
    for part in references.split('&') {
        match by_number(part).or_else(|| by_name(part)) {
            Some((meaning, rest)) => plain.extend([&meaning, rest]),
            None => plain.extend(["&", part]),
        }
    }
    plain.into()
}

/// A number that is no character is replaced, so its digits are never left in the text.
fn by_number(part: &str) -> Option<(String, &str)> {
    let number = part.strip_prefix('#')?;
    let (number, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    let rest = number.trim_start_matches(|symbol: char| symbol.is_digit(radix));
    let digits = &number[..number.len() - rest.len()];
    if digits.is_empty() {
        return None;
    }
    let meaning = match u32::from_str_radix(digits, radix).ok().and_then(char::from_u32) {
        None | Some('\0') => char::REPLACEMENT_CHARACTER.to_string(),
        Some(control @ '\u{80}'..='\u{9f}') => WINDOWS_1252.decode(&[control as u8]).0.into_owned(),
        Some(symbol) => symbol.to_string(),
    };
    Some((meaning, rest.strip_prefix(';').unwrap_or(rest)))
}

fn by_name(part: &str) -> Option<(String, &str)> {
    let (name, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_alphanumeric).count());
    if let Some(rest) = rest.strip_prefix(';')
        && let Some(meaning) = meaning_of(name)
    {
        return Some((meaning, rest));
    }
    // Only the oldest names may lack the semicolon: those of Latin-1, and four of XML's.
    let is_old = |symbol: char| matches!(symbol, '\u{a0}'..='\u{ff}' | '&' | '<' | '>' | '"');
    (1..=name.len().min(LONGEST_BARE_NAME)).rev().find_map(|length| {
        let meaning = meaning_of(&name[..length])?;
        if meaning.chars().all(is_old) { Some((meaning, &part[length..])) } else { None }
    })
}

fn meaning_of(name: &str) -> Option<String> {
    let entity = format!("&{name};");
    let meaning = decode_html_entities(&entity);
    if meaning == entity { None } else { Some(meaning.into_owned()) }
}
