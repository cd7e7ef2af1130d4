//! Makes text from a user's file safe to print. Every crate that quotes such text uses
//! [`printable`], or [`visible`] where each character counts.
//!
//! ```
//! use kipagen_printable::{printable, visible};
//!
//! assert_eq!(printable("two\nlines\x1b[2J"), "two lines\u{fffd}[2J");
//! assert_eq!(visible("\"가\"\t1\u{a0}2\u{3164}\x1b"), r#""가"\t1\u{a0}2\u{3164}\u{1b}"#);
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\n' | '\t' => ' ',
        // These change the direction in which the rest of the line is drawn.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(shown).collect()
}

/// Users' text with each character that would not show, or would pass for a space, written as Rust
/// escapes it. Nothing is left in it that a terminal would obey.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            ' '..='~' => shown.push(symbol),
            // The Hangul fillers and the empty braille cell are blank, though not for Unicode.
            '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' => {
                shown.extend(symbol.escape_unicode());
            }
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}
