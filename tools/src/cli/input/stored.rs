//! The answers that a record keeps, together with those on the command line.

use anyhow::{Result, ensure};

use super::RepairOptions;
use crate::cli::terminal;
use crate::deriving::transcript::Answer;
use crate::messages::{Failure, text};

impl RepairOptions {
    /// All the answers that count, the oldest first.
    pub(super) fn answers_after(&self, stored: &[Answer]) -> Result<Vec<Answer>> {
        let is_kept = |answer: &&Answer| !self.forget_answers && !answer.sentences.is_empty();
        let mut stored: Vec<Answer> = stored.iter().filter(is_kept).cloned().collect();
        let mut given: Vec<Answer> = Vec::new();
        for answer in &self.said {
            let at = &answer.at;
            if answer.sentences.is_empty() {
                let places: Vec<_> =
                    stored.iter().chain(&given).map(|it| it.at.to_string()).collect();
                ensure!(!places.is_empty(), Failure(text!("no-answers", at)));
                ensure!(
                    places.contains(&at.to_string()),
                    Failure(text!("no-such-answer", at, places = places.join(", ")))
                );
                stored.retain(|it| it.at != *at);
                given.retain(|it| it.at != *at);
                continue;
            }
            // Running a command again is not listening again, and must confirm nothing.
            if let Some(index) = stored.iter().position(|it| it == answer) {
                stored.remove(index);
                terminal::note(text!("stored-already", at));
            }
            given.push(answer.clone());
        }
        Ok([stored, given].concat())
    }
}
