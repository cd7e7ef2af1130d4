//! `--ask`: deriving again after each answer.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use anyhow::{Context, Result};

use super::{Input, Origin};
use crate::cli::{ask, terminal};
use crate::deriving::transcript::{Refusal, Rules};
use crate::deriving::weights::Weights;
use crate::system::platform;

impl Input {
    /// Asks the first question, again and again, until there is none or it goes unanswered.
    pub(super) fn converse(&mut self) -> Result<Result<(Rules, Weights), Box<Refusal>>> {
        let mut keys: Box<dyn BufRead> = match &self.origin {
            Origin::File(path) if path == "-" => Box::new(BufReader::new(
                File::open(platform::KEYBOARD)
                    .context("--ask needs a terminal, since standard input is the transcript")?,
            )),
            _ => Box::new(io::stdin().lock()),
        };
        let (mut outcome, given) = (self.attempt(), self.transcript.answers.len());
        let mut is_explained = false;
        loop {
            let questions = outcome.as_ref().map_or_else(|it| &it.questions, |it| &it.0.questions);
            let Some(question) = questions.first() else { break };
            if !std::mem::replace(&mut is_explained, true) {
                ask::explain_answers();
            }
            let Some(answer) = ask::ask(question, self.options.video.as_deref(), &mut keys)? else {
                break;
            };
            let before = self.transcript.answers.clone();
            let next = match self.transcript.answer([&before[..], &[answer]].concat()) {
                Ok(()) => self.attempt(),
                Err(problem) => Err(Box::new(Refusal {
                    problem,
                    questions: Vec::new(),
                    bad_answer: Some(before.len()),
                })),
            };
            match next {
                // The same question is asked again.
                Err(refusal) if refusal.questions.is_empty() && refusal.bad_answer.is_some() => {
                    terminal::remark(refusal.problem.in_file(&self.name));
                    self.answer(before)?;
                }
                next => outcome = next,
            }
        }
        let typed =
            self.transcript.answers.iter().skip(given).map(|answer| format!(" --said '{answer}'"));
        if self.transcript.answers.len() > given {
            terminal::remark(format_args!(
                "\nto give these answers again:{}",
                typed.collect::<String>()
            ));
        }
        Ok(outcome)
    }
}
