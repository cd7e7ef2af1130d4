//! Compiling a source file as the judge does.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::problem::printable;

pub const MISSING: &str =
    "rustc was not found; install Rust (https://rustup.rs) or set RUSTC to its path";

/// A compiled program, which is deleted when this is dropped.
pub struct Program {
    pub path: PathBuf,
    _folder: TempDir,
}

pub enum Outcome {
    Built(Program),
    /// The compiler's messages.
    Rejected(String),
    NoCompiler,
}

pub fn compile(source: &[u8]) -> Result<Outcome> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    fs::write(folder.path().join("Main.rs"), source).context("cannot write a temporary file")?;
    let run = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--edition", "2021", "-O", "-o", "Main", "Main.rs"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output();
    Ok(match run {
        Err(error) if error.kind() == ErrorKind::NotFound => Outcome::NoCompiler,
        Err(error) => return Err(error).context("cannot run rustc"),
        Ok(output) if output.status.success() => {
            Outcome::Built(Program { path: folder.path().join("Main"), _folder: folder })
        }
        Ok(output) => {
            let messages: Vec<String> =
                String::from_utf8_lossy(&output.stderr).lines().map(printable).collect();
            Outcome::Rejected(messages.join("\n"))
        }
    })
}
