//! Why a file was refused, and where.

use crate::file_kind::FileKind;
use crate::limits::Limit;
use crate::place::Excerpt;

/// Why a file gave no sentences.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    WrongKind(FileKind),
    TooLarge(Limit),
    Broken {
        format: &'static str,
        line: u32,
        damage: Damage,
    },
    Empty,
    /// It is in a format for captions, but none of its cues has text.
    NoCaptionText,
    /// The excerpt is the text's first line.
    NoRules(TextKind, Excerpt),
    /// Most of the text is like a rule, but can't be read.
    OnlyFragment(TextKind, Excerpt),
    /// The excerpt is the first sentence too many.
    TooManySentences(Excerpt),
    /// The limit is passed in the text that starts with the excerpt.
    TooManySounds(Excerpt),
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Error::TooLarge(limit)
    }
}

/// What is wrong with JSON or XML.
#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    OpenBrackets,
    OpenString,
    OpenTags,
    UnmatchedBracket,
    UnquotedText,
    TooDeep,
    /// In the XML parser's own words, which may quote the file at any length.
    Markup(String),
}

/// What a text without rules seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Binary,
    /// Its Hangul was lost in a wrong encoding.
    Damaged,
    Link,
    KoreanProse,
    EnglishCaptions,
    English,
    Other,
}
