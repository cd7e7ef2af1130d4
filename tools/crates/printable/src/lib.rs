//! Makes text from a user's file safe to print. Every crate that quotes such text uses [`printable`].
//!
//! ```
//! use kipagen_printable::printable;
//!
//! assert_eq!(printable("two\nlines\x1b[2J"), "two lines\u{fffd}[2J");
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\n' | '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(shown).collect()
}
