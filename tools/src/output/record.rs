//! What an output folder was made from.

use anyhow::{Result, ensure};
use kipagen_rule::board::Mark;
use serde::{Deserialize, Serialize};

use crate::deriving::transcript::{Answer, Question, Repair};

/// Format 2 is format 1 with a `source`.
const NEWEST_FORMAT: u32 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    #[default]
    Weights,
    Tree,
}

impl std::fmt::Display for Strategy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if *self == Strategy::Tree { "tree" } else { "weights" })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub strategy: Strategy,
    pub havana_mark: Mark,
    /// Kept only if the output needs more than the judge's limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The clean sentences.
    pub transcript: Vec<String>,
}

/// Where the clean sentences came from, and what it took to get them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Source {
    /// As it was named. None if weights were given instead.
    pub path: Option<String>,
    /// Tells the same transcript under another name from another under the same.
    pub digest: String,
    pub answers: Vec<Answer>,
    pub repairs: Vec<RepairReport>,
    pub doubt: Option<String>,
    pub questions: Vec<Question>,
    pub unconfirmed_line: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rests_on_real_video: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grown: usize,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RepairReport {
    line: u32,
    time: Option<String>,
    heard: String,
    read_as: String,
    answered: bool,
}

impl From<&Repair> for RepairReport {
    fn from(repair: &Repair) -> RepairReport {
        let Repair { place, heard, read_as, is_answered } = repair.clone();
        let time = place.time.map(|time| time.to_string());
        RepairReport { line: place.line, time, heard, read_as, answered: is_answered }
    }
}

impl From<&RepairReport> for Repair {
    fn from(report: &RepairReport) -> Repair {
        let RepairReport { line, time, heard, read_as, answered } = report.clone();
        let place = kipagen_captions::Place::new(
            line,
            time.as_deref().and_then(kipagen_captions::clock).map(|it| it.0),
        );
        Repair { place, heard, read_as, is_answered: answered }
    }
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Record {
    pub fn new(
        strategy: Strategy,
        havana_mark: Mark,
        limit: Option<usize>,
        source: Option<Source>,
        transcript: Vec<String>,
    ) -> Record {
        let format = if source.is_some() { NEWEST_FORMAT } else { 1 };
        Record { format, strategy, havana_mark, limit, source, transcript }
    }

    /// The outer error is a format of a later release, and the inner one is damage.
    pub(super) fn parse(bytes: &[u8], name: &str) -> Result<Result<Record>> {
        let format = serde_json::from_slice(bytes).map_or(1, |Version { format }| format);
        ensure!(
            (1..=NEWEST_FORMAT).contains(&format),
            "{name} has format {format}, and this kipagen knows only 1 to {NEWEST_FORMAT}; upgrade it"
        );
        let damaged = |cause: serde_json::Error| {
            let cause = kipagen_printable::printable(&cause.to_string());
            anyhow::anyhow!(
                "{name} is damaged; run `kipagen generate` with the transcript again: {cause}"
            )
        };
        Ok(serde_json::from_slice(bytes).map_err(damaged))
    }

    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

/// FNV-1a, since a stored digest must never change with a library's version.
pub fn digest(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
