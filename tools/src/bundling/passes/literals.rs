//! Gives each literal its shortest spelling, on one line.

use std::collections::HashSet;

use proc_macro2::Literal;
use syn::visit_mut::VisitMut;
use syn::{File, Lit};

pub fn run(file: &mut File) {
    Literals.visit_file_mut(file);
}

struct Literals;

impl VisitMut for Literals {
    fn visit_lit_mut(&mut self, lit: &mut Lit) {
        if let Some(shorter) = shortest(lit) {
            *lit = Lit::new(shorter);
        }
    }
}

pub fn shortest(lit: &Lit) -> Option<Literal> {
    let source = quote::quote!(#lit).to_string();
    let text = match lit {
        Lit::Int(int) => integer(int.base10_parse().ok()?, int.suffix()),
        Lit::Float(number) => float(number.base10_digits(), number.suffix()),
        _ if !lit.suffix().is_empty() => return None,
        Lit::Str(text) => return Some(string(&text.value(), &source)),
        Lit::ByteStr(bytes) => format!("b{}", quoted(&latin1(&bytes.value()), '"', escape_byte)),
        Lit::CStr(text) => {
            format!("c{}", quoted(&latin1(text.value().as_bytes()), '"', escape_byte))
        }
        Lit::Byte(byte) => format!("b{}", quoted(&latin1(&[byte.value()]), '\'', escape_byte)),
        Lit::Char(symbol) => quoted(&symbol.value().to_string(), '\'', |symbol| {
            escape(symbol, source.contains(symbol))
        }),
        _ => return None,
    };
    text.parse().ok()
}

/// A character beyond ASCII is written as itself only if it was in `source`, the old spelling.
pub fn string(value: &str, source: &str) -> Literal {
    let written: HashSet<char> = source.chars().collect();
    let text = quoted(value, '"', |symbol| escape(symbol, written.contains(&symbol)));
    text.parse().unwrap_or_else(|_| Literal::string(value))
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn escape_byte(symbol: char) -> Option<String> {
    match symbol {
        '\0' => Some("\\0".to_owned()),
        ' '..='~' => None,
        _ => Some((symbol as u8).escape_ascii().to_string()),
    }
}

fn escape(symbol: char, was_written: bool) -> Option<String> {
    let breaks_line = symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}');
    match symbol.is_ascii() {
        true => escape_byte(symbol),
        false if was_written && !breaks_line => None,
        false => Some(symbol.escape_unicode().to_string()),
    }
}

/// The shorter of the escaped and the raw form.
fn quoted(value: &str, quote: char, escape: impl Fn(char) -> Option<String>) -> String {
    let mut escaped = String::from(quote);
    let mut can_be_raw = quote == '"';
    for symbol in value.chars() {
        if let Some(sequence) = escape(symbol) {
            can_be_raw = false;
            escaped += &sequence;
        } else {
            escaped.extend((symbol == quote || symbol == '\\').then_some('\\'));
            escaped.push(symbol);
        }
    }
    escaped.push(quote);
    let fence = (0..8).map(|count| "#".repeat(count)).find(|f| !value.contains(&format!("\"{f}")));
    let raw = fence.filter(|_| can_be_raw).map(|fence| format!("r{fence}\"{value}\"{fence}"));
    raw.filter(|raw| raw.len() < escaped.len()).unwrap_or(escaped)
}

fn integer(value: u128, suffix: &str) -> String {
    let (decimal, hex) = (format!("{value}{suffix}"), format!("{value:#x}{suffix}"));
    // In `0x1f32` the suffix would be read as digits.
    if hex.len() < decimal.len() && !suffix.starts_with('f') { hex } else { decimal }
}

/// Only zeros are dropped, so the value is the same at any precision.
fn float(digits: &str, suffix: &str) -> String {
    let (mantissa, exponent) = digits.split_at(digits.find('e').unwrap_or(digits.len()));
    let mut mantissa = mantissa;
    if mantissa.contains('.') {
        mantissa = mantissa.trim_end_matches('0');
    }
    if !exponent.is_empty() || !suffix.is_empty() {
        mantissa = mantissa.trim_end_matches('.');
    }
    format!("{mantissa}{exponent}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short(source: &str) -> String {
        shortest(&syn::parse_str(source).unwrap()).unwrap().to_string()
    }

    #[test]
    fn numbers_take_their_shortest_form() {
        for (source, expected) in [
            ("1_000u32", "1000u32"),
            ("0b101", "5"),
            ("18446744073709551615", "0xffffffffffffffff"),
            ("10.0", "10."),
            ("10.0f32", "10f32"),
            ("1.50E10", "1.5e10"),
            ("100f64", "100f64"),
        ] {
            assert_eq!(short(source), expected);
        }
    }

    #[test]
    fn text_stays_on_one_line_and_as_ascii_as_it_was() {
        assert_eq!(short("r\"a\nb\""), r#""a\nb""#);
        assert_eq!(short(r#""\x41\'\u{d55c}글""#), r#""A'\u{d55c}글""#);
        assert_eq!(short(r#""\\\\""#), r#"r"\\""#);
    }

    #[test]
    fn every_byte_keeps_its_value() {
        let bytes: Vec<u8> = (0..=255).collect();
        let text = short(&Literal::byte_string(&bytes).to_string());
        assert_eq!(syn::parse_str::<syn::LitByteStr>(&text).unwrap().value(), bytes);
        assert!(text.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
    }
}
