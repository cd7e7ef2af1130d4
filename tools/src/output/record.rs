//! What an output folder was made from.

use std::collections::BTreeMap;

use anyhow::Result;
use kipagen_captions::{Place, Time};
use kipagen_inquiry::answer::Anchor;
use kipagen_inquiry::{Answer, Matter, Question, Repair, Summary};
use kipagen_rule::board::Mark;
use serde::{Deserialize, Serialize};

pub const FORMAT: u64 = 3;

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
    pub format: u64,
    pub strategy: Strategy,
    pub havana_mark: Mark,
    /// Kept only if the output needs more than the judge's limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    /// False if a best guess was taken. That choice then holds for the same transcript.
    pub settled: bool,
    /// The digest of each other file as it was written. Earlier formats have none.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The clean sentences.
    pub transcript: Vec<String>,
}

/// What a folder has in the place of its record.
pub enum RecordFile {
    Absent,
    Damaged(anyhow::Error),
    Sound(Box<Record>),
}

impl RecordFile {
    /// For a job that can do without it, and so doesn't mind damage.
    pub fn if_sound(self) -> Option<Record> {
        self.unless_damaged().unwrap_or(None)
    }

    pub fn unless_damaged(self) -> Result<Option<Record>> {
        match self {
            RecordFile::Absent => Ok(None),
            RecordFile::Damaged(error) => Err(error),
            RecordFile::Sound(record) => Ok(Some(*record)),
        }
    }
}

/// Where the clean sentences came from, and what it took to get them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Source {
    /// As it was named. None if weights were given instead.
    pub path: Option<String>,
    /// The same file from the output folder, if `path` depends on where the command ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path_from_folder: Option<String>,
    /// Tells the same transcript under another name from another under the same.
    pub digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    pub answers: Vec<Answer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<Anchor>,
    pub repairs: Vec<StoredRepair>,
    pub doubt: Option<Matter>,
    pub questions: Vec<Question>,
    pub unconfirmed_line: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rests_on_real_video: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grown: usize,
}

/// What the transcript's file was found to be, and how its sentences were read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub format: String,
    pub encoding: String,
    pub exact: usize,
    pub by_sound: usize,
    pub unreadable: usize,
    pub skipped: usize,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredRepair {
    line: u32,
    second: Option<u32>,
    heard: String,
    read_as: Summary,
    answered: bool,
}

impl From<&Repair> for StoredRepair {
    fn from(repair: &Repair) -> StoredRepair {
        let Repair { place, heard, read_as, is_answered } = repair.clone();
        let second = place.time.map(|time| time.millis / 1000);
        StoredRepair { line: place.line, second, heard, read_as, answered: is_answered }
    }
}

impl From<&StoredRepair> for Repair {
    fn from(stored: &StoredRepair) -> Repair {
        let StoredRepair { line, second, heard, read_as, answered } = stored.clone();
        let time = second.map(|second| Time { millis: second.saturating_mul(1000) });
        Repair { place: Place::new(line, time), heard, read_as, is_answered: answered }
    }
}

impl Record {
    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// Whether both give the same files, whatever path the game came by.
    pub fn is_like(&self, other: &Record) -> bool {
        let essence = |record: &Record| (record.strategy, record.havana_mark, record.settled);
        essence(self) == essence(other) && self.transcript == other.transcript
    }
}

/// FNV-1a, since a stored digest must never change with a library's version.
pub fn digest(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
