//! The command line. A command parses its flags, calls a tool and prints.

mod advice;
mod agreement;
mod bundle;
mod derive;
mod explain;
mod explanation;
mod export;
mod game;
mod generate;
mod input;
mod judge;
mod player;
mod program;
mod prompt;
mod sample;
mod size;
mod synth;
mod terminal;
mod values;
mod verify;
mod wrong_call;

use std::error::Error;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::input::Refused;
use self::values::one_of;
use self::wrong_call::WrongCall;
use crate::messages::Language;
use crate::output::Failure;

#[derive(Parser)]
#[command(
    name = "kipagen",
    version,
    about,
    after_help = "\
Examples:
  kipagen generate captions.vtt --verify     from raw captions to a proved submission
  kipagen derive captions.vtt                only show the weights
  kipagen size                               bytes against the judge's limit

Exit status: 0 for success, 1 for refused input, an open doubt or a failed check, 2 for a wrong call."
)]
struct Call {
    #[command(subcommand)]
    command: Command,
    /// The language of questions, reports and results [default: the locale's]
    #[arg(long, global = true, ignore_case = true, help_heading = "Language", value_parser = one_of::<Language>())]
    lang: Option<Language>,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Args),
    Derive(derive::Args),
    Export(export::Args),
    Explain(explain::Args),
    Verify(verify::Args),
    Bundle(bundle::Args),
    Size(size::Args),
    Judge(judge::Args),
    Synth(synth::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(kipagen completions bash)")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the `kipagen` command with this process's arguments.
pub fn main() -> ExitCode {
    kipagen_system::platform::spare_address_space();
    let Call { command, lang } = Call::parse();
    if let Some(language) = lang {
        terminal::set_language(language);
    }
    let outcome = match command {
        Command::Generate(args) => generate::run(args),
        Command::Derive(args) => derive::run(args),
        Command::Export(args) => export::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Size(args) => size::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Synth(args) => synth::run(args),
        Command::Completions { shell } => completions(shell),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if let Some(WrongCall(message)) = error.downcast_ref() {
        Call::command().error(ErrorKind::ArgumentConflict, terminal::local(message.clone())).exit();
    }
    match error.downcast_ref() {
        Some(Refused { problem, .. }) => terminal::refuse(problem),
        None => {
            terminal::error(error.chain().map(in_users_language).collect::<Vec<_>>().join(": "))
        }
    }
    ExitCode::FAILURE
}

fn in_users_language(cause: &(dyn Error + 'static)) -> String {
    match cause.downcast_ref() {
        Some(Failure(message)) => terminal::local(message.clone()),
        None => cause.to_string(),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "kipagen", &mut script);
    terminal::print(String::from_utf8(script)?)
}
