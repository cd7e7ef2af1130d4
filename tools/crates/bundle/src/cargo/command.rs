//! Running Cargo without leaving a trace in the user's project.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use kipagen_printable::printable;
use kipagen_system::interrupt::{self, Delay};
use kipagen_system::rustc;
use tempfile::TempDir;

pub const JUDGE_PLATFORM: &str = "x86_64-unknown-linux-gnu";

pub struct Cargo {
    /// Where it is run, and so finds its configuration.
    pub folder: PathBuf,
    /// Stands in for the project's `target`. There Cargo notes what it has learnt of rustc, which
    /// spares each later command several runs of that.
    pub scratch: TempDir,
    _delay: Delay,
}

impl Cargo {
    pub fn new(folder: &Path) -> Result<Cargo> {
        let delay = interrupt::delay()?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        Ok(Cargo { folder: folder.to_owned(), scratch, _delay: delay })
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Result<Command> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(arguments.split(' ')).arg("--color=never").current_dir(&self.folder);
        for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            cargo.env(variable, self.scratch.path());
        }
        rustc::set_for_cargo(&mut cargo)?;
        Ok(cargo)
    }
}

/// What `cargo` prints, if it succeeds.
pub fn answer(cargo: &mut Command) -> Result<String> {
    let output = cargo.output().context("cannot run cargo")?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        let error = messages.lines().skip_while(|line| !line.starts_with("error"));
        bail!("cargo says:\n  {}", error.map(printable).collect::<Vec<_>>().join("\n  "));
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Stable Cargo can't resolve without writing the lock file, so that is put back as it was.
pub fn restoring<T>(lock: &Path, job: impl FnOnce() -> Result<T>) -> Result<T> {
    let _delay = interrupt::delay()?;
    let before = if lock.exists() { Some(fs::read(lock)?) } else { None };
    let outcome = job();
    if fs::read(lock).ok() != before {
        let restored = match before {
            Some(bytes) => fs::write(lock, bytes),
            None => fs::remove_file(lock),
        };
        restored.context("cannot put Cargo.lock back as it was")?;
    }
    outcome
}
