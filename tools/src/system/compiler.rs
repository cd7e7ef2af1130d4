//! Compiling a source file as the judge does.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::files;
use crate::cli::{JUDGE_LIMIT, terminal};
use crate::problem::printable;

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

    /// The variable that names its tool, the usual tool, the file, and the tool's other arguments.
    fn recipe(self) -> (&'static str, &'static str, &'static str, &'static [&'static str]) {
        match self {
            Language::Rust => {
                ("RUSTC", "rustc", "Main.rs", &["--edition", "2021", "-O", "-o", "Main"])
            }
            Language::Cpp => ("CXX", "g++", "Main.cc", &["-std=gnu++17", "-O2", "-o", "Main"]),
            Language::Python => ("PYTHON", "python3", "Main.py", &["-m", "py_compile"]),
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

    pub fn warn_if_too_long_for_kipa(&self) {
        let (name, size) = (&self.name, self.bytes.len());
        if size > JUDGE_LIMIT {
            let over = size - JUDGE_LIMIT;
            terminal::warn(format_args!(
                "{name} is {size} bytes, {over} over the problem's limit of {JUDGE_LIMIT}"
            ));
        }
    }
}

/// A compiled program, which is deleted when this is dropped.
pub struct Built {
    pub command: Vec<OsString>,
    _folder: TempDir,
}

pub enum Compilation {
    Built(Built),
    /// The compiler's messages.
    Rejected(String),
    NoCompiler,
}

pub fn compile(language: Language, source: &[u8]) -> Result<Compilation> {
    let (variable, usual, file, arguments) = language.recipe();
    let mut tool = PathBuf::from(env::var_os(variable).unwrap_or_else(|| usual.into()));
    // The tool runs in another folder.
    if tool.components().count() > 1 {
        tool = std::path::absolute(tool).context("cannot find the current folder")?;
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    fs::write(folder.path().join(file), source).context("cannot write a temporary file")?;
    let run = Command::new(&tool)
        .args(arguments)
        .arg(file)
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output();
    Ok(match run {
        Err(error) if error.kind() == ErrorKind::NotFound => Compilation::NoCompiler,
        Err(error) => {
            return Err(error).with_context(|| format!("cannot run {}", files::name(&tool)));
        }
        Ok(output) if output.status.success() => {
            let command = match language {
                Language::Python => vec![tool.into(), folder.path().join(file).into()],
                Language::Rust | Language::Cpp => vec![folder.path().join("Main").into()],
            };
            Compilation::Built(Built { command, _folder: folder })
        }
        Ok(output) => {
            let messages: Vec<String> =
                String::from_utf8_lossy(&output.stderr).lines().map(printable).collect();
            Compilation::Rejected(messages.join("\n"))
        }
    })
}
