//! The answers of a dialogue that has not led to a result yet.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, anyhow};
use kipagen_captions::MAX_BYTES;
use kipagen_inquiry::answer::{Anchor, anchors, relocate};
use kipagen_inquiry::{Answer, Transcript};
use kipagen_printable::printable;
use kipagen_system::files;
use serde::{Deserialize, Serialize};

/// The file for one transcript. It has all of its answers, also those that a record has.
pub struct SavedAnswers(PathBuf);

#[derive(Serialize, Deserialize)]
struct Content {
    answers: Vec<Answer>,
    anchors: Vec<Anchor>,
}

impl SavedAnswers {
    pub(super) fn new(path: PathBuf) -> SavedAnswers {
        SavedAnswers(path)
    }

    pub fn name(&self) -> String {
        files::name(&self.0)
    }

    pub fn exists(&self) -> bool {
        self.0.is_file()
    }

    pub fn read(&self, transcript: &Transcript) -> Result<Vec<Answer>> {
        let content = serde_json::from_slice(&files::read(&self.0, MAX_BYTES)?);
        let Content { answers, anchors } = content.map_err(|cause| {
            let name = self.name();
            let cause = printable(&cause.to_string());
            anyhow!("{name} is damaged; mend it, or start again with --forget-answers: {cause}")
        })?;
        Ok(answers.iter().map(|answer| relocate(transcript, answer, &anchors)).collect())
    }

    pub fn write(&self, transcript: &Transcript, answers: Vec<Answer>) -> Result<()> {
        let content = Content { anchors: anchors(transcript, &answers), answers };
        files::replace(&[(self.0.clone(), serde_json::to_string_pretty(&content)? + "\n")])
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_file(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome.with_context(|| format!("cannot remove {}", self.name())),
        }
    }
}
