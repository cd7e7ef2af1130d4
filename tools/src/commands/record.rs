//! What an output folder was made from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::files;
use super::game::Strategy;
use crate::board::Mark;
use crate::captions::MAX_BYTES;

pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub strategy: Strategy,
    pub havana_mark: Mark,
    /// Kept only if the output needs more than the judge's limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    /// The clean sentences.
    pub transcript: Vec<String>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Record {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("record.json")
    }

    /// A damaged record is an error, not an absent one: the stand-in must never replace it.
    pub fn load(folder: &Path) -> Result<Option<Record>> {
        let path = Record::path(folder);
        let name = files::name(&path);
        if !path.try_exists().with_context(|| format!("cannot look for {name}"))? {
            return Ok(None);
        }
        let bytes = files::read(&path, MAX_BYTES)?;
        let damaged =
            || format!("{name} is damaged; run `kipagen generate` with the transcript again");
        let Version { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(
            format == FORMAT,
            "{name} has format {format}, and this kipagen knows only {FORMAT}; upgrade it"
        );
        serde_json::from_slice(&bytes).with_context(damaged)
    }

    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}
