//! Why a transcript was refused, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::messages::{Language, Text, text};

/// A place in the user's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: u32,
    pub time: Option<Time>,
    /// Counted from 1 over the whole text. It is given where a line holds too many to be a place.
    pub sentence: Option<u32>,
}

impl Place {
    pub fn new(line: u32, time: Option<Time>) -> Place {
        Place { line, time, sentence: None }
    }

    pub fn text(self) -> Text {
        let place = match self.sentence {
            Some(number) => text!("sentence", number),
            None => text!("line", number = self.line),
        };
        match self.time {
            Some(time) => text!("timed-place", place, time),
            None => place,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}

/// A moment in the video.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub millis: u32,
}

impl Time {
    pub fn seconds(self) -> f64 {
        f64::from(self.millis) / 1000.0
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.millis / 1000;
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// A short quotation from the file, with a note on part of it.
#[derive(Clone, Debug)]
pub struct Label {
    pub place: Place,
    pub excerpt: String,
    /// The bytes of `excerpt` that the note is about.
    pub focus: Range<usize>,
    pub note: Text,
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub message: Text,
    pub labels: Vec<Label>,
    pub notes: Vec<Text>,
    pub help: Option<Text>,
    pub file: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<Text>) -> Problem {
        Problem { message: message.into(), ..Problem::default() }
    }

    pub fn label(mut self, label: Label) -> Problem {
        self.labels.push(label);
        self
    }

    pub fn note(mut self, note: impl Into<Text>) -> Problem {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<Text>) -> Problem {
        self.help = Some(help.into());
        self
    }

    pub fn in_file(mut self, name: &str) -> Problem {
        self.file = Some(printable(name));
        self
    }

    pub fn render(&self, renderer: &Renderer, language: Language) -> String {
        let level =
            |level: Level<'static>, name: Text| level.with_name(name.get(language).to_owned());
        let message = self.message.get(language);
        let title = match (&self.file, self.labels.is_empty()) {
            (Some(file), true) => format!("{file}: {message}"),
            _ => message.to_owned(),
        };
        let mut group = Group::with_title(level(Level::ERROR, text!("error")).primary_title(title));
        for (index, label) in self.labels.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let note =
                format!("{}: {}", label.place.text().get(language), label.note.get(language));
            let snippet = Snippet::source(&label.excerpt)
                .line_start(label.place.line as usize)
                .path(self.file.as_deref())
                .annotation(kind.span(label.focus.clone()).label(note));
            group = group.element(snippet);
        }
        let notes = self
            .notes
            .iter()
            .map(|note| level(Level::NOTE, text!("note")).message(note.get(language)));
        let help = self
            .help
            .iter()
            .map(|help| level(Level::HELP, text!("help")).message(help.get(language)));
        renderer.render(&[group.elements(notes.chain(help))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain(), Language::English))
    }
}

impl std::error::Error for Problem {}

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
