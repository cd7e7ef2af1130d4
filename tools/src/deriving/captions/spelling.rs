//! One way to write each character: composed Hangul, narrow letters and digits, no markup.

use std::borrow::Cow;

use quick_xml::escape::{resolve_xml_entity, unescape_with};
use unicode_normalization::char::{compose, decompose_compatible};

/// NFKC, except that no character becomes several, so that the text cannot grow.
pub fn standard(text: &str) -> Cow<'_, str> {
    // Hangul syllables start with the bytes EA to ED.
    let unusual = |byte: u8| byte >= 0xc0 && !(0xea..=0xed).contains(&byte);
    if !text.bytes().fold(false, |found, byte| found | unusual(byte)) {
        return text.into();
    }
    let mut standard = String::with_capacity(text.len());
    for symbol in text.chars().filter(|&symbol| !is_invisible(symbol)).map(narrow) {
        match standard.chars().next_back().and_then(|last| compose(last, symbol)) {
            Some(composed) => {
                standard.pop();
                standard.push(composed);
            }
            None => standard.push(symbol),
        }
    }
    standard.into()
}

fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn narrow(symbol: char) -> char {
    let (mut parts, mut last) = (0, symbol);
    decompose_compatible(symbol, |part| (parts, last) = (parts + 1, part));
    if parts == 1 && last.is_ascii() { last } else { symbol }
}

/// Text without its `<c>` and `{\an8}` tags, and with its entities resolved.
pub fn without_markup(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '{', '&']) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for part in text.split_inclusive(['>', '}']) {
        let tag = part.rfind(['<', '{']).filter(|&start| {
            let opens = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'/';
            match &part.as_bytes()[start..] {
                [b'<', first, .., b'>'] => opens(first),
                other => matches!(other, [b'{', b'\\', .., b'}']),
            }
        });
        plain.push_str(&part[..tag.unwrap_or(part.len())]);
    }
    unescaped(&plain).into_owned().into()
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
