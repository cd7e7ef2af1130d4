//! Which game a command is about, and with which options. No command decides that for itself.
//!
//! The game is the transcript's or the weights', else the record's, else the stand-in's. An option
//! is the flag's, else the record's, else the default.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kipagen_judge::{Game, JUDGE_LIMIT};
use kipagen_rule::board::Mark;
use kipagen_rule::weights::Weights;
use kipagen_system::files;

use super::input::{Input, RepairOptions};
use super::values::{one_of, parse_weights};
use super::{terminal, wrong_call};
use crate::deriving::stand_in;
use crate::output::record::Source;
use crate::output::{OutputFolder, Record, Strategy};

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
    #[arg(long, value_parser = one_of::<Strategy>())]
    pub strategy: Option<Strategy>,
    /// The mark of HAVANA, who moves first [default: X, or as recorded]
    #[arg(long, ignore_case = true, value_name = "MARK", value_parser = one_of::<Mark>())]
    pub havana_mark: Option<Mark>,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The stand-in is not worth showing unasked.
    Show,
    Check,
    /// The record will be replaced, so one of a later release is an error even if it isn't needed.
    Write,
}

pub struct ChosenGame {
    pub input: Input,
    pub record: Option<Record>,
    recorded_strategy: Option<Strategy>,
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

    pub fn choose(&self, transcript: Option<&Path>, purpose: Purpose) -> Result<ChosenGame> {
        let is_named = transcript.is_some() || self.weights.is_some();
        let record = match self.folder().record() {
            // A damaged one gives way to a game that is named.
            Ok(record) if is_named => record.and_then(Result::ok),
            Err(_) if is_named && purpose != Purpose::Write => None,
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
            (.., None) if purpose == Purpose::Show => {
                return Err(wrong_call(&format!(
                    "give a transcript or --weights, since {} has no record",
                    self.folder().name()
                )));
            }
            (.., None) => {
                terminal::remark(format_args!(
                    "no transcript is given and {} has no record, so the built-in stand-in is used",
                    self.folder().name()
                ));
                Input::stored("stand-in".to_owned(), stand_in::TEXT, None, &self.repair)?
            }
        };
        // A transcript that is only shown has nothing to do with the folder's submission.
        let is_apart = purpose == Purpose::Show && transcript.is_some();
        let recorded_strategy = record.as_ref().filter(|_| !is_apart).map(|it| it.strategy);
        Ok(ChosenGame { input, record, recorded_strategy })
    }

    fn reopen(&self, source: &Source) -> Result<Input> {
        let path =
            source.path.as_deref().filter(|&path| path != "-").context("it was not a file")?;
        let input = Input::open(Path::new(path), Some(source), &self.repair)?;
        ensure!(input.digest() == source.digest, "{} has changed", files::name(Path::new(path)));
        Ok(input)
    }
}

impl ChosenGame {
    pub fn strategy(&self, given: Option<Strategy>) -> Strategy {
        option("--strategy", given, self.recorded_strategy, Strategy::default())
    }

    pub fn havana(&self, given: Option<Mark>) -> Mark {
        option("--havana-mark", given, self.record.as_ref().map(|it| it.havana_mark), Mark::X)
    }

    pub fn limit(&self, given: Option<usize>) -> usize {
        given.or(self.record.as_ref().and_then(|it| it.limit)).unwrap_or(JUDGE_LIMIT)
    }
}

/// The user hears of a change, and of a recorded value that they may not expect.
fn option<T: Copy + PartialEq + std::fmt::Display>(
    flag: &str,
    given: Option<T>,
    recorded: Option<T>,
    default: T,
) -> T {
    match (given, recorded) {
        (Some(given), Some(recorded)) if given != recorded => {
            terminal::note(format_args!("{flag} changes from {recorded}, as recorded, to {given}"));
        }
        (None, Some(recorded)) if recorded != default => {
            terminal::note(format_args!("{flag} is {recorded}, as recorded"));
        }
        _ => {}
    }
    given.or(recorded).unwrap_or(default)
}

impl Options {
    /// The game that a submission is checked against.
    pub fn load(&self, transcript: Option<&Path>) -> Result<Game> {
        let mut game = self.sources.choose(transcript, Purpose::Check)?;
        let (strategy, havana) = (game.strategy(self.strategy), game.havana(self.havana_mark));
        Ok(Game { results: game.input.rules(strategy)?.results, havana })
    }
}
