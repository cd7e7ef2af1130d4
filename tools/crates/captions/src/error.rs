//! Why a file was refused, and where.

use std::fmt;
use std::ops::Range;

use crate::Place;

/// A short quotation from the file, which is safe to print.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub place: Place,
    pub text: String,
    /// The bytes of `text` that it is quoted for.
    pub focus: Range<usize>,
}

/// Why a file gave no sentences, in English. It prints as its message alone.
#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    /// Each excerpt has a note on its focus.
    pub labels: Vec<(Excerpt, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), labels: Vec::new(), notes: Vec::new(), help: None }
    }

    pub(crate) fn label(mut self, excerpt: Excerpt, note: &str) -> Error {
        self.labels.push((excerpt, note.to_owned()));
        self
    }

    pub(crate) fn note(mut self, note: &str) -> Error {
        self.notes.push(note.to_owned());
        self
    }

    pub(crate) fn help(mut self, help: &str) -> Error {
        self.help = Some(help.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
