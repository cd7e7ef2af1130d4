//! Which game a command is about: the transcript's or the weights', else the record's, else the
//! stand-in's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::input::{Input, RepairOptions};
use super::values::parse_weights;
use super::{terminal, wrong_call};
use crate::board::Mark;
use crate::deriving::stand_in;
use crate::deriving::weights::Weights;
use crate::judging::Game;
use crate::output::record::Source;
use crate::output::{OutputFolder, Record, Strategy};
use crate::system::files;

/// What stands in for a transcript, and how one is read.
#[derive(clap::Args)]
pub struct Sources {
    /// The output folder, whose record is used when no transcript is given [default: generated]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(skip)]
    followed: Option<OutputFolder>,
    /// Sixteen known weights, row by row, in place of a transcript
    #[arg(long, value_name = "LIST", value_parser = parse_weights, conflicts_with_all = ["said", "ask"])]
    pub weights: Option<Weights>,
    #[command(flatten)]
    pub repair: RepairOptions,
}

#[derive(clap::Args)]
pub struct Options {
    /// What decides the winner [default: weights, or as recorded]
    #[arg(long)]
    strategy: Option<Strategy>,
    /// The mark of HAVANA, who moves first [default: X, or as recorded]
    #[arg(long, ignore_case = true, value_name = "MARK")]
    havana_mark: Option<Mark>,
    #[command(flatten)]
    pub sources: Sources,
}

/// A transcript and the options that go with it.
pub struct ChosenGame {
    pub input: Input,
    pub strategy: Strategy,
    pub havana: Mark,
    pub record: Option<Record>,
}

impl Sources {
    pub fn folder(&self) -> OutputFolder {
        let named = self.out.as_deref().map(OutputFolder::open);
        named
            .or(self.followed.clone())
            .unwrap_or_else(|| OutputFolder::open(Path::new("generated")))
    }

    /// A submission that lies in an output folder belongs to that folder's game.
    pub fn follow(&mut self, submission: &Path) {
        self.followed = OutputFolder::around(submission);
    }

    /// For commands that only show something: the stand-in is not worth showing unasked.
    pub fn require(&self, transcript: Option<&Path>) -> Result<(Input, Option<Record>)> {
        if transcript.is_none() && self.weights.is_none() && !self.folder().has_record() {
            let folder = self.folder().name();
            return Err(wrong_call(&format!(
                "give a transcript or --weights, since {folder} has no record"
            )));
        }
        self.open(transcript, false)
    }

    /// With `writes`, a record of a later release is an error even if it isn't needed.
    fn open(&self, transcript: Option<&Path>, writes: bool) -> Result<(Input, Option<Record>)> {
        let record = match self.folder().record() {
            // A damaged one gives way to a game that is named.
            Ok(record) if transcript.is_some() || self.weights.is_some() => {
                record.and_then(Result::ok)
            }
            Err(_) if !writes && (transcript.is_some() || self.weights.is_some()) => None,
            record => record?.transpose()?,
        };
        let source = record.as_ref().and_then(|record| record.source.as_ref());
        let name = self.folder().record_name();
        let input = match (transcript, &self.weights, &record) {
            (Some(_), Some(_), _) => {
                return Err(wrong_call("--weights stands in place of a transcript; give only one"));
            }
            (Some(path), ..) => Input::open(path, source, &self.repair)?,
            (_, Some(weights), _) => Input::of_weights(weights, &self.repair)?,
            (.., Some(Record { source: Some(source), .. })) if self.repair.gives_answers() => {
                self.reopen(source).with_context(|| {
                    format!("answers need the transcript that {name} was made from; name it again")
                })?
            }
            (.., Some(record)) => {
                Input::stored(name, &record.transcript.join("\n"), source.cloned(), &self.repair)?
            }
            (.., None) => {
                terminal::remark(format_args!(
                    "no transcript is given and {} has no record, so the built-in stand-in is used",
                    self.folder().name()
                ));
                Input::stored("stand-in".to_owned(), stand_in::TEXT, None, &self.repair)?
            }
        };
        Ok((input, record))
    }

    fn reopen(&self, source: &Source) -> Result<Input> {
        let path =
            source.path.as_deref().filter(|&path| path != "-").context("it was not a file")?;
        let input = Input::open(Path::new(path), Some(source), &self.repair)?;
        ensure!(input.digest() == source.digest, "{} has changed", files::name(Path::new(path)));
        Ok(input)
    }
}

/// The flag's value, else the recorded one, else the default. The user hears of a change, and of a
/// recorded value that they may not expect.
pub fn option<T: Copy + PartialEq + std::fmt::Display>(
    flag: &str,
    given: Option<T>,
    recorded: Option<T>,
    default: T,
) -> T {
    match (given, recorded) {
        (Some(given), Some(recorded)) if given != recorded => {
            terminal::remark(format_args!(
                "note: {flag} changes from {recorded}, as recorded, to {given}"
            ));
        }
        (None, Some(recorded)) if recorded != default => {
            terminal::remark(format_args!("note: {flag} is {recorded}, as recorded"));
        }
        _ => {}
    }
    given.or(recorded).unwrap_or(default)
}

impl Options {
    pub fn choose(&self, transcript: Option<&Path>, writes: bool) -> Result<ChosenGame> {
        let (input, record) = self.sources.open(transcript, writes)?;
        let (strategy, havana) = record.as_ref().map(|it| (it.strategy, it.havana_mark)).unzip();
        Ok(ChosenGame {
            input,
            strategy: option("--strategy", self.strategy, strategy, Strategy::default()),
            havana: option("--havana-mark", self.havana_mark, havana, Mark::X),
            record,
        })
    }

    /// The game that a submission is checked against.
    pub fn load(&self, transcript: Option<&Path>) -> Result<Game> {
        let ChosenGame { mut input, strategy, havana, .. } = self.choose(transcript, false)?;
        Ok(Game { results: input.rules(strategy)?.results, havana })
    }
}
