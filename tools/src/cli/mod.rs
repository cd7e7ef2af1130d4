//! The command line. A command parses its flags, calls a tool and prints.

mod ask;
mod bundle;
mod derive;
mod explain;
mod export;
mod game;
mod generate;
mod input;
mod judge;
mod program;
mod prompt;
mod sample;
mod size;
mod synth;
mod terminal;
mod values;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::input::Refused;
use self::values::one_of;
use crate::messages::{Failure, Language, Text};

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
    /// The language of questions and of repair's messages [default: the locale's]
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
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    match error.downcast_ref::<Refused>().map(|it| &it.problem).or(error.downcast_ref()) {
        Some(problem) => terminal::refuse(problem),
        None => terminal::error(match error.downcast_ref() {
            Some(Failure(text)) => {
                format!("{error:#}").replace(&**text, &terminal::local(text.clone()))
            }
            None => format!("{error:#}"),
        }),
    }
    ExitCode::FAILURE
}

/// For a mistake in the arguments that clap can't see.
fn wrong_call(message: impl Into<Text>) -> anyhow::Error {
    Call::command().error(clap::error::ErrorKind::ArgumentConflict, terminal::local(message)).into()
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "kipagen", &mut script);
    terminal::print(String::from_utf8(script)?)
}
