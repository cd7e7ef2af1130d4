//! Why a transcript was refused, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use kipagen_captions::{Excerpt, Place};
use kipagen_inquiry::Testimony;

use super::{Language, Text, place, text};

/// A short quotation from the file, with a note on part of it.
#[derive(Clone, Debug)]
pub struct Label {
    pub place: Place,
    pub excerpt: String,
    /// The bytes of `excerpt` that the note is about.
    pub focus: Range<usize>,
    pub note: Text,
}

impl Label {
    pub fn new(excerpt: Excerpt, note: impl Into<Text>) -> Label {
        let Excerpt { place, text, focus } = excerpt;
        Label { place, excerpt: text, focus, note: note.into() }
    }

    /// On one heard sentence.
    pub fn at(testimony: Testimony, sentence: usize, note: impl Into<Text>) -> Label {
        Label::new(testimony.excerpt(sentence..sentence + 1), note)
    }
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

    #[cfg(feature = "cli")]
    pub fn in_file(mut self, name: &str) -> Problem {
        self.file = Some(kipagen_printable::printable(name));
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
                format!("{}: {}", place::of(label.place).get(language), label.note.get(language));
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
