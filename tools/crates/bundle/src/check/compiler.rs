//! Having rustc check source without building it, and reading what it reports.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{self, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use kipagen_system::interrupt::{self, Delay};
use kipagen_system::rustc;
use tempfile::TempDir;

use crate::program::Program;
use crate::project::Crate;

/// The name under which rustc sees a bundle.
pub const BUNDLE_FILE: &str = "Main.rs";
/// Only `--force-warn` gets a lint past this, and no `allow` in the source can stop that one.
pub const NO_LINTS: &str = "--cap-lints=allow";

#[derive(Debug)]
pub struct NoRustc;

impl fmt::Display for NoRustc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(rustc::MISSING)
    }
}

pub struct Diagnostics {
    pub is_accepted: bool,
    all: Vec<Diagnostic>,
    /// What is not JSON, as from a launcher or about a bad flag.
    pub plain_lines: Vec<String>,
}

impl Diagnostics {
    pub fn of_level(&self, level: DiagnosticLevel) -> impl Iterator<Item = &Diagnostic> {
        self.all.iter().filter(move |diagnostic| diagnostic.level == level)
    }
}

/// The places that a diagnostic points at, the main one first. Each is followed by the calls of
/// the macros that it is in, from the inside out.
pub fn spans(diagnostic: &Diagnostic) -> Vec<&DiagnosticSpan> {
    let mut direct = Vec::from_iter(&diagnostic.spans);
    direct.sort_by_key(|span| !span.is_primary);
    let mut spans = vec![];
    for mut span in direct {
        spans.push(span);
        while let Some(expansion) = &span.expansion {
            span = &expansion.span;
            spans.push(span);
        }
    }
    spans
}

pub struct Compiler {
    folder: TempDir,
    /// The libraries that have been compiled into the folder, or have failed to be.
    tried: HashSet<usize>,
    _delay: Delay,
}

impl Compiler {
    pub fn new() -> Result<Compiler> {
        let delay = interrupt::delay()?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        Ok(Compiler { folder, tried: HashSet::new(), _delay: delay })
    }

    pub fn check_bundle(&self, text: &str, edition: u16, flags: &[&str]) -> Result<Diagnostics> {
        let path = self.folder.path().join(BUNDLE_FILE);
        fs::write(path, text).context("cannot write a temporary file")?;
        self.run(rustc::command(edition)?.args(["--emit=metadata", BUNDLE_FILE]).args(flags))
    }

    /// Checks one crate's own files as `edition`. Its dependencies keep their own editions.
    pub fn check_crate(
        &mut self,
        program: &Program,
        index: usize,
        edition: u16,
        flags: &[&str],
    ) -> Result<Diagnostics> {
        let mut command = self.command_for_crate(program, index, edition)?;
        self.run(command.args(flags))
    }

    /// Also compiles the libraries that the command needs.
    fn command_for_crate(
        &mut self,
        program: &Program,
        index: usize,
        edition: u16,
    ) -> Result<Command> {
        let subject = &program.project.crates[index];
        let mut command = rustc::command(edition)?;
        command.arg(if index == 0 { "--crate-type=bin" } else { "--crate-type=lib" });
        command.arg(format!("--crate-name={}", subject.name));
        // Two crates may have one name, such as a package's binary and its library.
        command.arg(format!("-Cmetadata={index}"));
        command.arg(format!("--emit=metadata={}", metadata_file(subject, index, edition)));
        command.args(["-L.", NO_LINTS]).arg(path::absolute(&subject.root)?);
        if let Some(settings) = &subject.settings {
            command.args(settings.features.iter().map(|name| format!("--cfg=feature={name:?}")));
            for (name, value) in &settings.variables {
                match value {
                    Some(value) => command.env(name, value),
                    None => command.env_remove(name),
                };
            }
        }
        for (name, used) in &subject.dependencies {
            if program.libraries.iter().any(|(_, loaded)| loaded == used)
                && let Some(file) = self.library(program, *used)?
            {
                command.arg(format!("--extern={name}={}", file.display()));
            }
        }
        Ok(command)
    }

    /// The library's metadata, unless it does not compile. Its users may yet do without it.
    fn library(&mut self, program: &Program, index: usize) -> Result<Option<PathBuf>> {
        let library = &program.project.crates[index];
        if self.tried.insert(index) {
            self.check_crate(program, index, library.edition, &[])?;
        }
        let file = self.folder.path().join(metadata_file(library, index, library.edition));
        Ok(if file.exists() { Some(file) } else { None })
    }

    fn run(&self, command: &mut Command) -> Result<Diagnostics> {
        let output = match command.arg("--error-format=json").current_dir(&self.folder).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(NoRustc),
            outcome => outcome.context("cannot run rustc")?,
        };
        interrupt::check()?;
        let is_accepted = output.status.success();
        let mut diagnostics = Diagnostics { is_accepted, all: vec![], plain_lines: vec![] };
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            match serde_json::from_str(line) {
                Ok(diagnostic) => diagnostics.all.push(diagnostic),
                Err(_) => diagnostics.plain_lines.push(line.to_owned()),
            }
        }
        Ok(diagnostics)
    }
}

/// rustc finds the dependencies of a dependency by the start of this name.
fn metadata_file(subject: &Crate, index: usize, edition: u16) -> String {
    format!("lib{}-{index}-{edition}.rmeta", subject.name)
}
