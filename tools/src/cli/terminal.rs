//! Results to standard output; remarks and progress to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints `text` as it is. Colour reaches only a terminal, and a closed pipe is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints a line to standard error.
pub fn remark(text: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    remark(format_args!("note: {text}"));
}

pub fn warn(text: impl Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    remark(format_args!("{style}warning{style:#}: {text}"));
}

pub fn error(text: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    remark(format_args!("{style}error{style:#}: {text}"));
}

/// A bar that is drawn only on a terminal, and cleared when dropped.
pub fn progress(job: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(job)
        .with_finish(ProgressFinish::AndClear)
}
