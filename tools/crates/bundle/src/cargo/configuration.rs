//! What Cargo's configuration adds to a build: `--cfg` flags and environment variables.
//!
//! They come from several files and variables, and stable Cargo has no command that prints them.
//! So Cargo is run in the project's folder on a tiny package of ours, and rustc tells what it got.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::command::{Cargo, JUDGE_PLATFORM, answer};
use crate::project::Variables;

const MANIFEST: &str = "package = { name = 'probe', version = '0.0.0', edition = '2021' }
lib.path = 'lib.rs'
workspace = {}";

/// What `--cfg` sets in every crate.
#[derive(Default)]
pub struct Flags {
    /// From `--cfg 'feature="name"'`.
    pub features: BTreeSet<String>,
    /// The names of all others.
    pub conditions: BTreeSet<String>,
}

pub fn flags(cargo: &Cargo) -> Result<Flags> {
    let mut command = probe(cargo, "")?;
    command.args(["--target", JUDGE_PLATFORM, "--", "--print=cfg"]);
    let mut flags = Flags::default();
    for line in answer(&mut command)?.lines() {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        if name == "feature" {
            flags.features.insert(value.trim_matches('"').to_owned());
        } else if !is_set_by_rustc(name) {
            flags.conditions.insert(name.to_owned());
        }
    }
    Ok(flags)
}

/// These describe the platform and the profile, which are the judge's own. `--cfg` can't set them.
fn is_set_by_rustc(condition: &str) -> bool {
    condition.starts_with("target_") || ["debug_assertions", "panic", "unix"].contains(&condition)
}

/// Those of `names` that Cargo decides for every crate alike, such as `CARGO` and all of `[env]`.
pub fn variables(folder: &Path, names: &BTreeSet<String>) -> Result<Variables> {
    let read = |name| format!("const _: Option<&str> = option_env!({name:?});");
    let cargo = Cargo::new(folder)?;
    let report = cargo.scratch.path().join("read.d");
    let mut command = probe(&cargo, &names.iter().map(read).collect::<String>())?;
    command.args(["--", "--cap-lints=allow"]).arg(format!("--emit=dep-info={}", report.display()));
    answer(&mut command)?;

    let mut variables = Variables::new();
    let report = fs::read_to_string(report).context("cannot read a temporary file")?;
    for line in report.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
        let (name, value) = match line.split_once('=') {
            Some((name, value)) => (name, Some(unescaped(value))),
            None => (line, None),
        };
        // A value that we have too may only have been handed on from the user's shell.
        let is_cargos = match &value {
            Some(value) => name == "CARGO" || env::var(name).as_ref() != Ok(value),
            None => name.starts_with("CARGO"),
        };
        if is_cargos {
            variables.insert(name.to_owned(), value);
        }
    }
    Ok(variables)
}

/// In its report, rustc escapes backslashes and line ends.
fn unescaped(value: &str) -> String {
    let parts = value.split(r"\\").map(|part| part.replace(r"\n", "\n").replace(r"\r", "\r"));
    parts.collect::<Vec<_>>().join(r"\")
}

/// The command that compiles a package of ours with this `source`. rustc's flags may follow `--`.
fn probe(cargo: &Cargo, source: &str) -> Result<Command> {
    let package = cargo.scratch.path();
    for (name, text) in [("Cargo.toml", MANIFEST), ("lib.rs", source)] {
        fs::write(package.join(name), text).context("cannot write a temporary file")?;
    }
    let mut command = cargo.command("rustc --profile=check --offline")?;
    command.arg("--manifest-path").arg(package.join("Cargo.toml"));
    Ok(command)
}
