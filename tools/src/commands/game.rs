//! Which game a command is about.

use std::path::Path;

use anyhow::Result;

use crate::board::{Mark, Results};

#[derive(clap::Args)]
pub struct Options {
    /// The mark of HAVANA, who moves first
    #[arg(long, ignore_case = true, value_name = "MARK")]
    havana_mark: Option<Mark>,
    /// The output folder
    #[arg(long, default_value = "generated", value_name = "DIR")]
    pub out: std::path::PathBuf,
}

pub struct Game {
    pub results: Results,
    pub havana: Mark,
}

impl Options {
    /// The game of `transcript`; without one, that of the output folder's record or the stand-in.
    pub fn load(&self, transcript: Option<&Path>) -> Result<Game> {
        anyhow::bail!("cannot load {transcript:?} for {:?} yet", self.havana_mark)
    }
}
