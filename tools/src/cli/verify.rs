use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use kipagen_judge::proof::{self, POSITIONS, Tally, grouped};
use kipagen_system::compiler::{Build, SourceFile, SourceLanguage};
use kipagen_system::executable::Executable;
use kipagen_system::files;

use super::game::{self, Standard};
use super::values::seconds;
use super::wrong_call::wrong_call;
use super::{program, terminal};
use crate::messages::text;
use crate::output::Failure;

pub const BATCH_TIME: Duration = Duration::from_secs(10);
/// For Python, and for a command, which may be as slow.
const SLOW_BATCH_TIME: Duration = Duration::from_secs(120);

/// Check a kipa submission on every legal position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kipagen verify
  kipagen verify mine.py
  kipagen verify -- node mine.js
  kipagen verify --out my-game
  kipagen verify video.srt --submission mine.rs --havana-mark O")]
pub struct Args {
    /// The transcript of the game [default: the output folder's record],
    /// or the submission, if it is a .rs, .cpp or .py file
    transcript: Option<PathBuf>,
    /// The Rust, C++ or Python source to check [default: DIR/submissions/kipa.rs]
    #[arg(long, value_name = "FILE")]
    submission: Option<PathBuf>,
    /// A command to check instead, for a program in any language
    #[arg(last = true, conflicts_with = "submission")]
    command: Vec<OsString>,
    /// Wall time for each of the 24 batches of boards [default: 10, and 120 for Python or a command]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    game: game::Options,
}

pub fn run(mut args: Args) -> Result<()> {
    if args.submission.is_none() {
        args.submission = args.transcript.take_if(|path| program::is_program(path));
    }
    if !args.command.is_empty() {
        if args.submission.is_some() {
            return Err(wrong_call("give a source file or a command, not both"));
        }
        let game = args.game.load(args.transcript.as_deref())?;
        let time_limit = args.time_limit.unwrap_or(SLOW_BATCH_TIME);
        return check("the program", &Executable::new(args.command, None)?, &game, time_limit);
    }
    let named = args.submission.as_deref().map(program::read).transpose()?;
    if let Some(submission) = &args.submission {
        args.game.sources.follow(submission);
    }
    let game = args.game.load(args.transcript.as_deref())?;
    let generated = args.game.sources.folder().kipa_submission();
    ensure!(
        named.is_some() || generated.exists(),
        "there is no submission at {}; run `kipagen generate`, or name one with --submission",
        files::name(&generated)
    );
    let source = named.map_or_else(|| SourceFile::read(&generated), Ok)?;
    program::warn_if_too_long(&source);
    let usual =
        if source.language == SourceLanguage::Python { SLOW_BATCH_TIME } else { BATCH_TIME };
    prove(&source, &game, args.time_limit.unwrap_or(usual))
}

/// Compiles `source` and compares its answers with the oracle's on every position.
pub fn prove(source: &SourceFile, standard: &Standard, time_limit: Duration) -> Result<()> {
    let name = &source.name;
    match source.build()? {
        Build::Done(program) => check(name, &program, standard, time_limit),
        Build::Rejected(messages) => bail!("{name} does not compile:\n{messages}"),
    }
}

fn check(
    name: &str,
    program: &Executable,
    standard: &Standard,
    time_limit: Duration,
) -> Result<()> {
    let bar = terminal::progress(text!("verifying"), POSITIONS as u64);
    let game = &standard.game;
    let outcome = proof::prove(program, game, time_limit, |boards| bar.inc(boards as u64));
    drop(bar);
    let Tally { checked, wrong, shown } = outcome.context(name.to_owned())?;
    let all = grouped(checked);
    let havana = game.havana;
    terminal::print(shown.concat())?;
    let verdict = match (wrong, standard.is_settled) {
        (0, true) => text!("proved", name, all, havana),
        (0, false) => text!("proved-provisional", name, all),
        (_, true) => bail!(Failure(text!("disproved", name, wrong = grouped(wrong), all, havana))),
        (_, false) => {
            bail!(Failure(text!("disproved-provisional", name, wrong = grouped(wrong), all)))
        }
    };
    terminal::print(terminal::local(verdict) + "\n")
}
