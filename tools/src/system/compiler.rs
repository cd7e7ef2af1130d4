//! Compiling a source file as the judge does.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::executable::Executable;
use super::{files, interrupt, platform};
use crate::problem::printable;

/// The edition of Rust that the judge compiles.
pub const JUDGE_EDITION: u16 = 2021;
const MAX_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    /// Standard input is taken to be Rust.
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension().and_then(|it| it.to_str()).map(str::to_lowercase).as_deref() {
            _ if path == Path::new("-") => Some(Language::Rust),
            Some("rs") => Some(Language::Rust),
            Some("cpp" | "cc" | "cxx" | "c++") => Some(Language::Cpp),
            Some("py") => Some(Language::Python),
            _ => None,
        }
    }

    /// The variable that names its tool, the usual tool, and the source file.
    fn recipe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Language::Rust => ("RUSTC", "rustc", "Main.rs"),
            Language::Cpp => ("CXX", "g++", "Main.cc"),
            Language::Python => ("PYTHON", platform::PYTHON, "Main.py"),
        }
    }

    pub fn missing(self) -> String {
        let (variable, tool, ..) = self.recipe();
        let what = if self == Language::Rust { "Rust (https://rustup.rs)" } else { "it" };
        format!("{tool} was not found; install {what} or set {variable} to its path")
    }
}

pub struct SourceFile {
    pub name: String,
    pub language: Language,
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub fn rust(name: &str, bytes: &[u8]) -> SourceFile {
        SourceFile { name: name.to_owned(), language: Language::Rust, bytes: bytes.to_owned() }
    }

    /// A file with an ending that tells no language is taken to be Rust.
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = Language::of(path).unwrap_or(Language::Rust);
        Ok(SourceFile {
            name: files::name(path),
            language,
            bytes: files::read(path, MAX_SOURCE_BYTES)?,
        })
    }

    /// The inner error is the compiler's messages.
    pub fn build(&self) -> Result<Result<Executable, String>> {
        let flags = match self.language {
            Language::Rust => format!("--edition {JUDGE_EDITION} -O -o Main{EXE_SUFFIX}"),
            Language::Cpp => format!("-std=gnu++17 -O2 -o Main{EXE_SUFFIX}"),
            Language::Python => "-m py_compile".to_owned(),
        };
        Ok(match compile(self.language, &self.bytes, &flags)? {
            Compilation::Accepted(executable) => Ok(executable),
            Compilation::Rejected(messages) => Err(messages),
            Compilation::NoCompiler => bail!(self.language.missing()),
        })
    }
}

pub enum Compilation<T> {
    Accepted(T),
    /// The compiler's messages.
    Rejected(String),
    NoCompiler,
}

/// Whether rustc accepts `source` with these flags. Nothing is built.
pub fn check_rust(source: &str, edition: u16, flags: &str) -> Result<Compilation<()>> {
    let flags = format!("--edition {edition} -O --emit metadata {flags}");
    Ok(match compile(Language::Rust, source.as_bytes(), &flags)? {
        Compilation::Accepted(_) => Compilation::Accepted(()),
        Compilation::Rejected(messages) => Compilation::Rejected(messages),
        Compilation::NoCompiler => Compilation::NoCompiler,
    })
}

fn compile(language: Language, source: &[u8], flags: &str) -> Result<Compilation<Executable>> {
    let (variable, usual, file) = language.recipe();
    let mut tool = PathBuf::from(env::var_os(variable).unwrap_or_else(|| usual.into()));
    // The tool runs in another folder.
    if tool.components().count() > 1 {
        tool = std::path::absolute(tool).context("cannot find the current folder")?;
    }
    let _delay = interrupt::delay()?;
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    fs::write(folder.path().join(file), source).context("cannot write a temporary file")?;
    let mut command = Command::new(&tool);
    command.args(flags.split_whitespace()).arg(file).current_dir(&folder).stdin(Stdio::null());
    Ok(match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Compilation::NoCompiler,
        Err(error) => {
            return Err(error).with_context(|| format!("cannot run {}", files::name(&tool)));
        }
        Ok(output) if output.status.success() => {
            let command: Vec<OsString> = match language {
                Language::Python => vec![tool.into(), folder.path().join(file).into()],
                _ => vec![folder.path().join(format!("Main{EXE_SUFFIX}")).into()],
            };
            Compilation::Accepted(Executable::new(command, Some(folder))?)
        }
        Ok(output) => {
            let messages: Vec<String> =
                String::from_utf8_lossy(&output.stderr).lines().map(printable).collect();
            Compilation::Rejected(messages.join("\n"))
        }
    })
}
