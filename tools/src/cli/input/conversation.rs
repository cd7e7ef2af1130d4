//! `--ask`: deriving again after each answer.

use std::mem;

use anyhow::Result;
use kipagen_system::interrupt;

use super::{Input, Origin};
use crate::cli::ask::{self, Reply};
use crate::cli::prompt::Prompt;
use crate::cli::terminal;
use crate::deriving::transcript::Outcome;
use crate::messages::text;

impl Input {
    /// Asks the first question that was not skipped, until there is none or the user stops.
    pub(super) fn converse(&mut self) -> Result<Outcome> {
        let mut prompt = Prompt::open(matches!(&self.origin, Origin::File(path) if path == "-"))?;
        let mut outcome = self.attempt();
        // The outcome before each answer that was typed, for `undo`.
        let mut earlier: Vec<Outcome> = Vec::new();
        let (mut skipped, mut is_explained) = (Vec::new(), false);
        loop {
            let questions = outcome.as_ref().map_or_else(|it| &it.questions, |it| &it.0.questions);
            let Some(question) = questions.iter().find(|it| !skipped.contains(&it.at)) else {
                return Ok(outcome);
            };
            if !mem::replace(&mut is_explained, true) {
                ask::explain_answers();
            }
            self.keep_answers_on_interrupt()?;
            match ask::ask(question, self.options.video.as_deref(), &mut prompt)? {
                Reply::Stop => return Ok(outcome),
                Reply::Skip => skipped.push(question.at.clone()),
                Reply::Undo => match earlier.pop() {
                    Some(before) => {
                        self.take_back_last_answer()?;
                        outcome = before;
                    }
                    None => terminal::remark(text!("nothing-to-undo")),
                },
                Reply::Answer(answer) => {
                    match self.transcript.add_answer(answer, Some(questions)) {
                        Ok(notes) => notes.into_iter().for_each(terminal::note),
                        Err(refusal) => {
                            terminal::refuse(&refusal.problem.in_file(&self.name));
                            continue;
                        }
                    }
                    self.keep_answers_on_interrupt()?;
                    earlier.push(mem::replace(&mut outcome, self.attempt()));
                }
            }
        }
    }

    fn take_back_last_answer(&mut self) -> Result<()> {
        let mut answers = self.transcript.answers.clone();
        if let Some(last) = answers.pop() {
            terminal::remark(text!("undone", last));
        }
        self.transcript.answer(answers).map(drop).map_err(|refusal| self.refused(*refusal))
    }

    fn keep_answers_on_interrupt(&self) -> Result<()> {
        let message = self.answers_so_far().map(|flags| format!("\n{flags}\n"));
        interrupt::set_exit_message(message.unwrap_or_default())
    }
}
