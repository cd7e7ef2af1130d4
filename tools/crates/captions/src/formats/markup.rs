//! The tags, tokens and escapes that formats allow within a cue. Converters mix them freely.

use std::borrow::Cow;

use memchr::memchr3;
use quick_xml::events::BytesStart;

use super::entities;

/// Bytes in the name of the longest token, such as `startoftranscript`, with room to spare.
const LONGEST_TOKEN: usize = 40;

/// By its name without a prefix, in any case. The value may be unquoted, as in HTML.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found =
        attributes.find(|other| other.key.local_name().as_ref().eq_ignore_ascii_case(name))?;
    Some(found.value.trim().to_owned())
}

/// The text as it is spoken, with a line feed for each break.
pub fn plain(text: &str) -> Cow<'_, str> {
    if memchr3(b'<', b'{', b'&', text.as_bytes()).is_none() && !text.contains('\\') {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    // Ruby spells out a word a second time, and a drawing is all numbers.
    let mut is_hidden = false;
    for part in text.split_inclusive(['>', '}']) {
        let (words, tag) = split_off_tag(part);
        if !is_hidden {
            shown.push_str(words);
        }
        match tag_name(tag).to_ascii_lowercase().as_str() {
            "br" => shown.push('\n'),
            "rt" | "rp" => is_hidden = true,
            "/rt" | "/rp" | "/ruby" | "rb" => is_hidden = false,
            _ => {}
        }
        if let Some(scale) = drawing_scale(tag) {
            is_hidden = scale > 0;
        }
    }
    let decoded = entities::decode(&shown);
    let plain = without_tokens(&decoded);
    if !plain.contains('\\') {
        return plain.into_owned().into();
    }
    plain.replace("\\N", "\n").replace("\\n", "\n").replace("\\h", " ").into()
}

/// Without a recogniser's own tokens, such as `<|ko|>` and `<|22.00|>`. The times among them start
/// again in each half minute, so they are no clock.
pub fn without_tokens(text: &str) -> Cow<'_, str> {
    if !text.contains("<|") {
        return text.into();
    }
    let mut parts = text.split("<|");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_token =
            |name: &str| name.len() <= LONGEST_TOKEN && name.is_ascii() && !name.contains('\n');
        match part.split_once("|>") {
            Some((name, rest)) if is_token(name) => plain.push_str(rest),
            _ => plain.extend(["<|", part]),
        }
    }
    plain.into()
}

/// The words of `part`, and the `<tag>` or `{\tag}` that it ends with, if any.
fn split_off_tag(part: &str) -> (&str, &str) {
    let Some(start) = part.rfind(['<', '{']) else { return (part, "") };
    let is_tag = match &part.as_bytes()[start..] {
        [b'<', first, .., b'>'] => first.is_ascii_alphanumeric() || *first == b'/',
        [b'{', b'\\', .., b'}'] => true,
        _ => false,
    };
    if is_tag { part.split_at(start) } else { (part, "") }
}

fn tag_name(tag: &str) -> &str {
    let inside = tag.strip_prefix('<').unwrap_or("");
    inside.split(['>', ' ', '.']).next().unwrap_or("").trim_end_matches('/')
}

/// In ASS, `\p1` starts a drawing and `\p0` ends it.
fn drawing_scale(tag: &str) -> Option<u32> {
    if !tag.contains('\\') {
        return None;
    }
    tag.split("\\p").skip(1).find_map(|rest| rest.chars().next()?.to_digit(10))
}
