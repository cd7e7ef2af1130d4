//! Results to standard output; remarks and progress to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;

use annotate_snippets::Renderer;
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use language_tags::LanguageTag;

use crate::messages::problem::Problem;
use crate::messages::{Language, Text, text};

static LANGUAGE: OnceLock<Language> = OnceLock::new();

pub fn set_language(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

/// The locale's, unless one was set.
fn language() -> Language {
    *LANGUAGE.get_or_init(|| {
        match LanguageTag::parse(&sys_locale::get_locale().unwrap_or_default()) {
            Ok(tag) if tag.primary_language() == "ko" => Language::Korean,
            _ => Language::English,
        }
    })
}

pub fn local(text: impl Into<Text>) -> String {
    text.into().get(language()).to_owned()
}

/// Prints `text` as it is. Colour reaches only a terminal, and a closed pipe is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints a line to standard error.
pub fn remark(text: impl Into<Text>) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{}", local(text));
}

pub fn note(text: impl Into<Text>) {
    remark(format_args!("{}: {}", local(text!("note")), local(text)));
}

pub fn warn(text: impl Into<Text>) {
    let style = AnsiColor::Yellow.on_default().bold();
    remark(format_args!("{style}{}{style:#}: {}", local(text!("warning")), local(text)));
}

pub fn error(text: impl Into<Text>) {
    let style = AnsiColor::Red.on_default().bold();
    remark(format_args!("{style}{}{style:#}: {}", local(text!("error")), local(text)));
}

pub fn refuse(problem: &Problem) {
    remark(problem.render(&Renderer::styled(), language()));
}

/// A bar that is drawn only on a terminal, and cleared when dropped.
pub fn progress(job: impl Into<Text>, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(local(job))
        .with_finish(ProgressFinish::AndClear)
}
