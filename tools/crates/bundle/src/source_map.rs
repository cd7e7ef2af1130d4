//! The way back from a token to its place in the user's files.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use kipagen_printable::printable;
use proc_macro2::Span;

/// Where a token was written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenOrigin<'a> {
    /// Its crate's index in the project.
    pub owner: usize,
    pub path: &'a Path,
    /// Both count from 1, as rustc's do.
    pub line: usize,
    pub column: usize,
}

impl Display for TokenOrigin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", shown(self.path), self.line, self.column)
    }
}

/// The crate and the path of each file that has been loaded, under the name that its spans give.
#[derive(Default)]
pub struct SourceMap(HashMap<String, (usize, PathBuf)>);

impl SourceMap {
    /// `span` is that of any token of the file.
    pub fn add(&mut self, span: Span, owner: usize, path: &Path) {
        self.0.insert(span.file(), (owner, path.to_owned()));
    }

    /// `None` for a token that the bundler made.
    pub fn origin(&self, span: Span) -> Option<TokenOrigin<'_>> {
        let (owner, path) = self.0.get(&span.file())?;
        let start = span.start();
        Some(TokenOrigin { owner: *owner, path, line: start.line, column: start.column + 1 })
    }

    pub fn error(&self, span: Span, message: impl Display) -> anyhow::Error {
        let file = self.origin(span).map_or("the program".to_owned(), |origin| shown(origin.path));
        located(&file, span, message)
    }
}

pub fn located(file: &str, span: Span, message: impl Display) -> anyhow::Error {
    let start = span.start();
    anyhow!("{file}:{}:{}: {}", start.line, start.column + 1, printable(&message.to_string()))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
