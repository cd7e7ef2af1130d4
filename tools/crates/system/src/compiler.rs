//! Compiling a source file as the judge does.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use kipagen_printable::printable;

use crate::executable::Executable;
pub use crate::rustc::JUDGE_EDITION;
use crate::tool::Tool;
use crate::{files, interrupt, platform, rustc};

const MAX_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum SourceLanguage {
    Rust,
    Cpp,
    Python,
}

impl SourceLanguage {
    /// Standard input is taken to be Rust.
    pub fn of(path: &Path) -> Option<SourceLanguage> {
        if path == Path::new("-") {
            return Some(SourceLanguage::Rust);
        }
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "rs" => Some(SourceLanguage::Rust),
            "cpp" | "cc" | "cxx" | "c++" => Some(SourceLanguage::Cpp),
            "py" => Some(SourceLanguage::Python),
            _ => None,
        }
    }

    /// What the judge calls a submission.
    fn file_name(self) -> &'static str {
        match self {
            SourceLanguage::Rust => "Main.rs",
            SourceLanguage::Cpp => "Main.cc",
            SourceLanguage::Python => "Main.py",
        }
    }

    fn missing_compiler(self) -> String {
        let (tool, variable) = match self {
            SourceLanguage::Rust => return rustc::MISSING.to_owned(),
            SourceLanguage::Cpp => ("g++", "CXX"),
            SourceLanguage::Python => (platform::PYTHON, "PYTHON"),
        };
        format!("{tool} was not found; install it or set {variable} to its path")
    }
}

pub struct SourceFile {
    pub name: String,
    pub language: SourceLanguage,
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub fn rust(name: &str, bytes: &[u8]) -> SourceFile {
        SourceFile {
            name: name.to_owned(),
            language: SourceLanguage::Rust,
            bytes: bytes.to_owned(),
        }
    }

    /// A file with an ending that tells no language is taken to be Rust.
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = SourceLanguage::of(path).unwrap_or(SourceLanguage::Rust);
        let bytes = files::read(path, MAX_SOURCE_BYTES)?;
        Ok(SourceFile { name: files::name(path), language, bytes })
    }

    pub fn build(&self) -> Result<Build> {
        let _delay = interrupt::delay()?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let source = folder.path().join(self.language.file_name());
        let binary = folder.path().join(format!("Main{EXE_SUFFIX}"));
        let mut to_run = vec![OsString::from(&binary)];
        let compiler = match self.language {
            SourceLanguage::Rust => in_folder_of(&source, rustc::command(rustc::judge_edition())?),
            SourceLanguage::Cpp => cpp_compiler(&source, &binary)?,
            SourceLanguage::Python => {
                let python = Tool::from_environment("PYTHON", platform::PYTHON)?;
                let mut compiler = python.command();
                compiler.args(["-m", "py_compile"]);
                to_run = vec![python.program.into()];
                to_run.extend(python.flags.into_iter().map(OsString::from));
                to_run.push(source.clone().into());
                in_folder_of(&source, compiler)
            }
        };
        match compile(compiler, &source, &self.bytes)? {
            Compilation::Accepted => Ok(Build::Done(Executable::new(to_run, Some(folder))?)),
            Compilation::Rejected(messages) => Ok(Build::Rejected(messages)),
            Compilation::NoCompiler => bail!(self.language.missing_compiler()),
        }
    }
}

pub enum Build {
    Done(Executable),
    /// The compiler's messages.
    Rejected(String),
}

pub enum Compilation {
    Accepted,
    /// The compiler's messages.
    Rejected(String),
    NoCompiler,
}

/// Whether the judge's rustc accepts `text`. Nothing is built.
pub fn check_rust(text: &str) -> Result<Compilation> {
    let _delay = interrupt::delay()?;
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let source = folder.path().join(SourceLanguage::Rust.file_name());
    let mut compiler = rustc::command(rustc::judge_edition())?;
    compiler.arg("--emit=metadata");
    compile(in_folder_of(&source, compiler), &source, text.as_bytes())
}

/// Has `compiler` work on `source` in that file's own folder, so its output stays there.
fn in_folder_of(source: &Path, mut compiler: Command) -> Command {
    compiler.args(source.file_name()).current_dir(source.with_file_name(""));
    compiler
}

/// It runs in the user's folder, so that a flag such as `-I include` finds what it names.
fn cpp_compiler(source: &Path, binary: &Path) -> Result<Command> {
    let tool = Tool::from_environment("CXX", "g++")?;
    let mut compiler = tool.command();
    for (kind, usual) in [("-O", "-O2"), ("-std=", "-std=gnu++17")] {
        if !tool.has_flag_starting(kind) {
            compiler.arg(usual);
        }
    }
    compiler.args(["-DONLINE_JUDGE", "-DBOJ"]).arg(source).arg("-o").arg(binary);
    Ok(compiler)
}

/// Writes `bytes` to `source`, which `compiler` has been told to read, and runs it.
fn compile(mut compiler: Command, source: &Path, bytes: &[u8]) -> Result<Compilation> {
    fs::write(source, bytes).context("cannot write a temporary file")?;
    let output = match compiler.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Compilation::NoCompiler),
        outcome => outcome.with_context(|| {
            format!("cannot run {}", files::name(compiler.get_program().as_ref()))
        })?,
    };
    if output.status.success() {
        return Ok(Compilation::Accepted);
    }
    // The temporary folder is gone by the time that the user reads of it.
    let file_name = source.file_name().unwrap_or_default().to_string_lossy();
    let messages =
        String::from_utf8_lossy(&output.stderr).replace(&*source.to_string_lossy(), &file_name);
    let lines: Vec<String> = messages.lines().map(printable).collect();
    Ok(Compilation::Rejected(lines.join("\n")))
}
