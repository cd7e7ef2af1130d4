//! Which game a command is about: the transcript's, else the record's, else the stand-in's.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::input::{Input, RepairOptions};
use super::record::Record;
use super::{files, terminal};
use crate::board::{Mark, Results};
use crate::stand_in;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Sixteen weights, repairing the transcript if need be
    #[default]
    Weights,
    /// The rule tree itself, from the transcript as it stands
    Tree,
}

#[derive(clap::Args)]
pub struct Options {
    /// The output folder, whose record is used when no transcript is given [default: generated]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What decides the winner [default: weights, or as recorded]
    #[arg(long)]
    strategy: Option<Strategy>,
    /// The mark of HAVANA, who moves first [default: X, or as recorded]
    #[arg(long, ignore_case = true, value_name = "MARK")]
    havana_mark: Option<Mark>,
    #[command(flatten)]
    repair: RepairOptions,
}

/// A transcript and the options that go with it.
pub struct Choice {
    pub input: Input,
    pub strategy: Strategy,
    pub havana: Mark,
    pub limit: Option<usize>,
}

pub struct Game {
    pub results: Results,
    pub havana: Mark,
}

impl Options {
    pub fn out(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new("generated"))
    }

    /// A submission that lies in an output folder belongs to that folder's game.
    pub fn follow(&mut self, submission: &Path) {
        let folder = submission
            .parent()
            .filter(|parent| parent.ends_with("submissions"))
            .and_then(Path::parent);
        if self.out.is_none() {
            self.out = folder.filter(|folder| Record::path(folder).is_file()).map(Path::to_owned);
        }
    }

    pub fn choose(&self, transcript: Option<&Path>) -> Result<Choice> {
        let (input, record) = match transcript {
            Some(path) => (Input::open(path, self.repair)?, None),
            None => self.recorded()?,
        };
        Ok(Choice {
            input,
            strategy: self
                .strategy
                .or(record.as_ref().map(|record| record.strategy))
                .unwrap_or_default(),
            havana: self
                .havana_mark
                .or(record.as_ref().map(|record| record.havana_mark))
                .unwrap_or(Mark::X),
            limit: record.and_then(|record| record.limit),
        })
    }

    fn recorded(&self) -> Result<(Input, Option<Record>)> {
        let Some(record) = Record::load(self.out())? else {
            let folder = files::name(self.out());
            terminal::remark(format_args!(
                "no transcript is given and {folder} has no record, so the built-in stand-in is used"
            ));
            return Ok((
                Input::new("stand-in".to_owned(), stand_in::TEXT.as_bytes(), self.repair)?,
                None,
            ));
        };
        let name = files::name(&Record::path(self.out()));
        Ok((Input::new(name, record.transcript.join("\n").as_bytes(), self.repair)?, Some(record)))
    }

    /// The game that a submission is checked against.
    pub fn load(&self, transcript: Option<&Path>) -> Result<Game> {
        let Choice { input, strategy, havana, .. } = self.choose(transcript)?;
        // If this very transcript was turned into a tree, repair would check against another game.
        if transcript.is_some()
            && self.strategy.is_none()
            && let Ok(Some(record @ Record { strategy: Strategy::Tree, .. })) =
                Record::load(self.out())
            && input
                .transcript
                .as_heard()
                .is_ok_and(|rules| rules.tree.text().lines().eq(&record.transcript))
        {
            return Ok(Game { results: input.as_heard()?.results, havana });
        }
        Ok(Game { results: input.rules(strategy)?.results, havana })
    }
}
