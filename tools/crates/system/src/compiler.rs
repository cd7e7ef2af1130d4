//! Compiling a source file as the judge does.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use kipagen_printable::printable;

use super::executable::Executable;
use super::{files, interrupt, platform};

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

    /// The tool and any flags of the user's, as in `CXX="g++ -std=c++20"`.
    fn tool(self) -> Result<Vec<OsString>> {
        let (variable, usual, _) = self.recipe();
        let value = env::var_os(variable).filter(|it| !it.is_empty()).unwrap_or(usual.into());
        // A path may hold spaces or backslashes of its own.
        let line = value.to_str().filter(|it| it.contains(' ') && !Path::new(it).is_file());
        let mut words = match line {
            None => vec![value],
            Some(line) => {
                let words = shlex::split(line).filter(|words| !words.is_empty());
                let words = words.with_context(|| format!("{variable} is not a command"))?;
                words.into_iter().map(OsString::from).collect()
            }
        };
        // The tool may run in another folder.
        if Path::new(&words[0]).components().count() > 1 {
            words[0] = path::absolute(&words[0]).context("cannot find the current folder")?.into();
        }
        Ok(words)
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
    /// Of Rust.
    pub edition: u16,
}

impl SourceFile {
    pub fn rust(name: &str, bytes: &[u8]) -> SourceFile {
        let (name, bytes) = (name.to_owned(), bytes.to_owned());
        SourceFile { name, language: Language::Rust, bytes, edition: JUDGE_EDITION }
    }

    /// A file with an ending that tells no language is taken to be Rust.
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = Language::of(path).unwrap_or(Language::Rust);
        let bytes = files::read(path, MAX_SOURCE_BYTES)?;
        Ok(SourceFile { name: files::name(path), language, bytes, edition: JUDGE_EDITION })
    }

    /// The inner error is the compiler's messages.
    pub fn build(&self) -> Result<Result<Executable, String>> {
        let flags = match self.language {
            Language::Rust => format!("--edition={} -O", self.edition),
            Language::Cpp => "-O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ".to_owned(),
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
    let flags = format!("--edition={edition} -O --emit metadata {flags}");
    Ok(match compile(Language::Rust, source.as_bytes(), &flags)? {
        Compilation::Accepted(_) => Compilation::Accepted(()),
        Compilation::Rejected(messages) => Compilation::Rejected(messages),
        Compilation::NoCompiler => Compilation::NoCompiler,
    })
}

fn compile(language: Language, source: &[u8], flags: &str) -> Result<Compilation<Executable>> {
    let (mut tool, (.., file)) = (language.tool()?, language.recipe());
    let _delay = interrupt::delay()?;
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let [main, program] = [file, &format!("Main{EXE_SUFFIX}")].map(|name| folder.path().join(name));
    fs::write(&main, source).context("cannot write a temporary file")?;
    let is_overridden = |flag: &&str| {
        let is_given = |kind| tool.iter().any(|word| word.to_string_lossy().starts_with(kind));
        ["-std=", "-O"].into_iter().any(|kind| flag.starts_with(kind) && is_given(kind))
    };
    let mut command = Command::new(&tool[0]);
    command.args(&tool[1..]).args(flags.split_whitespace().filter(|flag| !is_overridden(flag)));
    match language {
        // Here, so that a flag such as `-I include` finds its folder.
        Language::Cpp => command.arg(&main).arg("-o").arg(&program),
        _ => command.arg(file).current_dir(&folder),
    };
    Ok(match command.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Compilation::NoCompiler,
        Err(error) => {
            return Err(error).context(format!("cannot run {}", files::name(tool[0].as_ref())));
        }
        Ok(output) if output.status.success() => {
            tool.push(main.into());
            let command = if language == Language::Python { tool } else { vec![program.into()] };
            Compilation::Accepted(Executable::new(command, Some(folder))?)
        }
        Ok(output) => {
            let messages =
                String::from_utf8_lossy(&output.stderr).replace(&*main.to_string_lossy(), file);
            Compilation::Rejected(Vec::from_iter(messages.lines().map(printable)).join("\n"))
        }
    })
}
