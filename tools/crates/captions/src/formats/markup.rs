//! The tags, escapes and entities that formats allow within a cue. Converters mix them freely.

use std::borrow::Cow;

use quick_xml::escape::{resolve_xml_entity, unescape_with};
use quick_xml::events::BytesStart;

/// By its name without a prefix, in any case. The value may be unquoted, as in HTML.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found = attributes.find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case(name))?;
    Some(found.value.trim().to_owned())
}

/// The text as it is spoken, with a line feed for each break.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '{', '&', '\\']) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    // Ruby spells out a word a second time, and a drawing is all numbers.
    let mut is_hidden = false;
    for part in text.split_inclusive(['>', '}']) {
        let start = part.rfind(['<', '{']).filter(|&start| {
            let opens = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'/';
            match &part.as_bytes()[start..] {
                [b'<', first, .., b'>'] => opens(first),
                other => matches!(other, [b'{', b'\\', .., b'}']),
            }
        });
        let (words, tag) = part.split_at(start.unwrap_or(part.len()));
        plain.push_str(if is_hidden { "" } else { words });
        let name = tag.strip_prefix('<').and_then(|it| it.split(['>', ' ', '.']).next());
        match name.unwrap_or("").trim_end_matches('/').to_ascii_lowercase().as_str() {
            "br" => plain.push('\n'),
            "rt" | "rp" => is_hidden = true,
            "/rt" | "/rp" | "/ruby" | "rb" => is_hidden = false,
            _ => {}
        }
        let mut scales =
            tag.split("\\p").skip(1).filter_map(|rest| rest.chars().next()?.to_digit(10));
        is_hidden = scales.next().map_or(is_hidden, |scale| scale > 0);
    }
    unescaped(&plain).replace("\\N", "\n").replace("\\n", "\n").replace("\\h", " ").into()
}

/// Named entities beyond XML's five are spaces and signs, which carry no meaning here.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    let resolve = |name: &str| match name {
        "times" => Some("×"),
        _ if name.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            resolve_xml_entity(name).or(Some(" "))
        }
        _ => None,
    };
    unescape_with(text, resolve).unwrap_or(text.into())
}
