//! The judge's Rust compiler, which the variable `RUSTC` may describe.

use std::env;
use std::process::Command;

use anyhow::Result;

use crate::tool::Tool;

/// The edition of Rust that the judge is reported to compile.
pub const JUDGE_EDITION: u16 = 2021;
pub const MISSING: &str =
    "rustc was not found; install Rust (https://rustup.rs) or set RUSTC to its path";

fn tool() -> Result<Tool> {
    Tool::from_environment("RUSTC", "rustc")
}

/// [`JUDGE_EDITION`], unless an `--edition` in `RUSTC` says that the judge is another.
pub fn judge_edition() -> u16 {
    let given = || tool().ok()?.take_option("--edition")?.parse().ok();
    given().unwrap_or(JUDGE_EDITION)
}

/// rustc with the judge's flags and the user's, for code of this edition.
pub fn command(edition: u16) -> Result<Command> {
    let mut tool = tool()?;
    tool.take_option("--edition");
    let mut command = tool.command();
    command.arg(format!("--edition={edition}"));
    if !tool.has_flag_starting("-O") {
        command.arg("-O");
    }
    Ok(command)
}

/// Cargo reads `RUSTC` too, but only as a path. So it is given the compiler without the flags, or
/// left to find its own if the variable starts with a launcher, as in `rustup run nightly rustc`.
pub fn set_for_cargo(cargo: &mut Command) -> Result<()> {
    let Tool { program, flags } = tool()?;
    let is_rustc = program.file_stem().is_some_and(|name| name == "rustc");
    let is_given = env::var_os("RUSTC").is_some_and(|value| !value.is_empty());
    if is_given && (is_rustc || flags.is_empty()) {
        cargo.env("RUSTC", program);
    } else {
        cargo.env_remove("RUSTC");
    }
    Ok(())
}
