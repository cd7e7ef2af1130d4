//! The command line. Files, processes and printing live here and nowhere else.

mod bundle;
mod files;
mod game;
mod judge;
mod rustc;
mod size;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// The judge's limit on a kipa submission, in bytes.
const JUDGE_LIMIT: usize = 2023;

#[derive(Parser)]
#[command(name = "kipagen", version, about)]
enum Command {
    Verify(verify::Args),
    Bundle(bundle::Args),
    Size(size::Args),
    Judge(judge::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Verify(args) => verify::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Size(args) => size::run(args),
        Command::Judge(args) => judge::run(args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    terminal::remark(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}
