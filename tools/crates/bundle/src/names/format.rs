//! The variables that a format string captures, as in `{total:>width$}`.

use std::ops::Range;

use proc_macro2::Literal;
use syn::Lit;
use unicode_normalization::UnicodeNormalization;

use crate::tokens::string;

/// The variables that `literal` captures, if it is a format string.
pub fn captures(literal: &Literal) -> Vec<String> {
    let Lit::Str(text) = Lit::new(literal.clone()) else { return vec![] };
    let text = text.value();
    names(&text).into_iter().map(|name| text[name].nfc().collect()).collect()
}

/// The format string with the new names of its variables.
pub fn renamed<'a>(literal: &Literal, new_name: impl Fn(&str) -> Option<&'a String>) -> Literal {
    let Lit::Str(old) = Lit::new(literal.clone()) else { return literal.clone() };
    let mut text = old.value();
    for (place, name) in names(&text).into_iter().zip(captures(literal)).rev() {
        if let Some(new) = new_name(&name) {
            text.replace_range(place, new);
        }
    }
    if text == old.value() { literal.clone() } else { string(&text, literal) }
}

/// Where in `text` arguments are named.
fn names(text: &str) -> Vec<Range<usize>> {
    let mut names = vec![];
    let mut at = 0;
    while let Some(offset) = text[at..].find('{') {
        at += offset + 1;
        if text[at..].starts_with('{') {
            at += 1;
            continue;
        }
        at = text.len() - text[at..].trim_start().len();
        let argument = word_at(text, at);
        at = argument.end;
        names.push(argument);
        let rest = text[at..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        at = text.len() - rest.trim_start().len();
        if !text[at..].starts_with(':') {
            continue;
        }
        at += 1;
        // Any character can be the fill, even a brace or a dollar.
        let mut symbols = text[at..].chars();
        if let (Some(fill), Some('<' | '^' | '>')) = (symbols.next(), symbols.next()) {
            at += fill.len_utf8() + 1;
        }
        while let Some(symbol) = text[at..].chars().next()
            && symbol != '}'
        {
            let word = word_at(text, at);
            at = word.end.max(at + symbol.len_utf8());
            if text[word.end..].starts_with('$') {
                names.push(word);
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The identifier at `start`; empty if there is none.
fn word_at(text: &str, start: usize) -> Range<usize> {
    let rest = &text[start..];
    let ends = |symbol: char| symbol.is_ascii() && !symbol.is_alphanumeric() && symbol != '_';
    let is_word = rest.starts_with(|first: char| first.is_alphabetic() || first == '_');
    start..start + if is_word { rest.find(ends).unwrap_or(rest.len()) } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_widths_and_precisions_are_found() {
        let cases: &[(&str, &[&str])] = &[
            ("{a} {{b}} {{{c}}}", &["a", "c"]),
            ("{total:>width$.digits$e}", &["total", "width", "digits"]),
            ("{0:0width$} {:1$} {:x?}", &["width"]),
            ("{:}>w$} {:a<5} {:$^9}", &["w"]),
            ("{합계 } {", &["합계"]),
        ];
        for (text, expected) in cases {
            let found: Vec<&str> = names(text).into_iter().map(|name| &text[name]).collect();
            assert_eq!(found, *expected, "{text}");
        }
    }
}
