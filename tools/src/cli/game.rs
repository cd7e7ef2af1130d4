//! Which game a command is about, and with which options. No command decides that for itself.
//!
//! The game is the transcript's or the weights', else the record's. An option is the flag's, else the
//! record's, else the default.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kipagen_judge::sample::Sample;
use kipagen_judge::{Game, JUDGE_LIMIT};
use kipagen_rule::board::Mark;
use kipagen_rule::weights::Weights;
use kipagen_system::files;

use super::input::{Input, RepairOptions};
use super::terminal;
use super::values::{one_of, parse_weights};
use super::wrong_call::wrong_call;
use crate::messages::text;
use crate::output::record::Source;
use crate::output::{self, Failure, OutputFolder, Record, Strategy};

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
pub enum Intent {
    Show,
    Check,
    /// The record is compared or replaced, so one of a later release is an error even if the game
    /// doesn't need it.
    Compare,
    Write,
}

pub struct ChosenGame {
    pub input: Input,
    pub record: Option<Record>,
    recorded_strategy: Option<Strategy>,
    /// The recorded transcript, if it has changed and the game is derived from it anew.
    pub changed: Option<PathBuf>,
}

/// The game that a submission is checked against.
pub struct Standard {
    pub game: Game,
    pub is_settled: bool,
}

impl Sources {
    pub fn folder(&self) -> OutputFolder {
        let named = self.out.as_deref().map(OutputFolder::open);
        named
            .or(self.followed.clone())
            .unwrap_or_else(|| OutputFolder::open(Path::new(output::DEFAULT)))
    }

    /// A submission that lies in an output folder belongs to that folder's game.
    pub fn follow(&mut self, submission: &Path) {
        self.followed = OutputFolder::around(submission);
    }

    pub fn choose(
        &self,
        transcript: Option<&Path>,
        sample: Option<Sample>,
        intent: Intent,
    ) -> Result<ChosenGame> {
        let is_named = transcript.is_some() || self.weights.is_some();
        let is_about_folder = matches!(intent, Intent::Compare | Intent::Write);
        let record = match self.folder().record() {
            // A damaged one gives way to a game that is named.
            Ok(file) if is_named => file.if_sound(),
            Err(_) if is_named && !is_about_folder => None,
            file => file?.unless_damaged()?,
        };
        let needs_folder = !is_named || is_about_folder;
        if needs_folder && self.out.is_none() && !self.folder().has_record() {
            refuse_in_subfolder()?;
        }
        let (mut input, changed) = match (transcript, &self.weights, &record) {
            (Some(_), Some(_), _) => return Err(wrong_call(text!("weights-and-transcript"))),
            (Some(path), ..) => (Input::open(path, &self.repair)?, None),
            (_, Some(weights), _) => (Input::of_weights(weights, &self.repair)?, None),
            (.., Some(record)) => self.recorded_game(record, sample.is_some())?,
            (.., None) => return Err(wrong_call(text!("no-game", folder = self.folder().name()))),
        };
        let same_game = record.as_ref().filter(|record| input.is_recorded_in(record));
        input.sample = sample;
        input.recall(&self.folder(), same_game, intent == Intent::Write)?;
        // A transcript that is only shown has nothing to do with the folder's submission.
        let is_apart = intent == Intent::Show && transcript.is_some();
        let recorded_strategy =
            if is_apart { None } else { same_game.map(|record| record.strategy) };
        Ok(ChosenGame { input, record, recorded_strategy, changed })
    }

    /// The record's own sentences serve, unless its transcript has changed or there is new evidence
    /// to weigh. This also gives the transcript's path if it has changed.
    fn recorded_game(&self, record: &Record, has_sample: bool) -> Result<(Input, Option<PathBuf>)> {
        let name = self.folder().record_name();
        let is_reopened = self.repair.gives_answers() || has_sample && !record.settled;
        let found = record.source.as_ref().map(|source| self.find_transcript(source, &name));
        match found.transpose()?.flatten() {
            Some((path, input)) if !input.is_recorded_in(record) => {
                terminal::note(text!("transcript-changed", path = files::name(&path), name));
                Ok((input, Some(path)))
            }
            Some((_, input)) if is_reopened => Ok((input, None)),
            None if self.repair.gives_answers() => {
                bail!(Failure(text!("answers-need-transcript", name)))
            }
            _ => Ok((Input::stored(name, record, &self.repair)?, None)),
        }
    }

    /// None if it was no file, or is gone.
    fn find_transcript(&self, source: &Source, record: &str) -> Result<Option<(PathBuf, Input)>> {
        let Some(named) = source.path.as_deref().filter(|&path| path != "-").map(Path::new) else {
            return Ok(None);
        };
        let from_folder =
            source.path_from_folder.as_ref().map(|path| self.folder().path().join(path));
        let path = match from_folder {
            Some(path) if path.is_file() && !files::is_same(named, &path) => path,
            // The folder has moved, so a file of that name here may well be another one.
            Some(path) if !path.is_file() => {
                let input =
                    named.is_file().then(|| Input::open(named, &self.repair).ok()).flatten();
                let same = input.filter(|input| input.digest() == source.digest);
                return Ok(same.map(|input| (named.to_owned(), input)));
            }
            _ if named.is_file() => named.to_owned(),
            _ => return Ok(None),
        };
        let input = Input::open(&path, &self.repair).with_context(|| {
            format!("cannot read {}, which {record} was made from", files::name(&path))
        })?;
        Ok(Some((path, input)))
    }
}

/// A second default folder would be taken for the project's own.
pub fn refuse_in_subfolder() -> Result<()> {
    match OutputFolder::of_enclosing_project() {
        Some(folder) => Err(wrong_call(text!("in-subfolder", folder = folder.name()))),
        None => Ok(()),
    }
}

impl ChosenGame {
    pub fn strategy(&self, given: Option<Strategy>) -> Strategy {
        option("--strategy", given, self.recorded_strategy, Strategy::default())
    }

    pub fn havana(&self, given: Option<Mark>) -> Mark {
        option(
            "--havana-mark",
            given,
            self.record.as_ref().map(|record| record.havana_mark),
            Mark::X,
        )
    }

    pub fn limit(&self, given: Option<usize>) -> usize {
        given.or(self.record.as_ref().and_then(|record| record.limit)).unwrap_or(JUDGE_LIMIT)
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
            terminal::note(text!("option-changes", flag, recorded, given));
        }
        (None, Some(recorded)) if recorded != default => {
            terminal::note(text!("option-recorded", flag, recorded));
        }
        _ => {}
    }
    given.or(recorded).unwrap_or(default)
}

impl Options {
    pub fn load(&self, transcript: Option<&Path>) -> Result<Standard> {
        let mut game = self.sources.choose(transcript, None, Intent::Check)?;
        let strategy = game.strategy(self.strategy);
        let havana = game.havana(self.havana_mark);
        let rules = game.input.rules(strategy)?;
        Ok(Standard { game: Game { results: rules.results, havana }, is_settled: rules.is_settled })
    }
}
