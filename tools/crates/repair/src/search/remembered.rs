//! Going on from an earlier result, after the answers have changed.

use kipagen_captions::sentences::Heard;
use kipagen_rule::weights::{SolverFailure, Weights};

use super::decode::Effort;
use super::descent::{Optimum, descend};
use super::guess::Guess;
use super::moves::Move;
use crate::path::TreePath;
use crate::reading::{Action, Step, replay};
use crate::text::HeardText;

/// A guess, kept for the same text with other answers.
#[derive(Clone)]
pub struct Remembered {
    guess: Guess,
    /// For each sentence that it was a guess for, where the recogniser wrote that, if it did.
    offsets: Vec<Option<usize>>,
}

impl Remembered {
    pub fn new(text: &HeardText, guess: &Guess) -> Remembered {
        Remembered { guess: guess.clone(), offsets: text.heard.iter().map(offset).collect() }
    }

    pub fn weights(&self) -> Weights {
        self.guess.weights
    }

    /// Its reading, laid along `text`. What the answers have added is left unread.
    fn guide(&self, text: &HeardText) -> Vec<Step> {
        let by_sentence = self.guess.steps.split_inclusive(|step| !step.is_loss());
        let mut earlier = by_sentence.zip(self.offsets.iter().copied()).peekable();
        let mut actions = Vec::new();
        for written_at in text.heard.iter().map(offset) {
            let Some(written_at) = written_at else {
                actions.push(Action::Drop);
                continue;
            };
            // A sentence that has no counterpart here still leads the reading to its next place.
            while let Some((steps, _)) = earlier.next_if(|&(_, at)| at < Some(written_at)) {
                actions.extend(steps.iter().filter_map(|step| match step.action {
                    Action::Take(said) => Some(Action::Invent(said)),
                    Action::Drop => None,
                    loss => Some(loss),
                }));
            }
            match earlier.next_if(|&(_, at)| at == Some(written_at)) {
                Some((steps, _)) => actions.extend(steps.iter().map(|step| step.action)),
                None => actions.push(Action::Drop),
            }
        }
        replay(TreePath::default(), 0, actions.into_iter()).collect()
    }
}

fn offset(heard: &Heard) -> Option<usize> {
    heard.written().map(|written| written.span.start)
}

/// Goes on from a guess for the same text with other answers.
pub fn resume(text: &HeardText, last: &Remembered) -> Result<Optimum, SolverFailure> {
    let Guess { weights, habits, .. } = last.guess;
    let guess = Guess::read(text, weights, &last.guide(text), habits, Effort::GUIDED);
    descend(text, guess, &Move::ALL, Effort::GUIDED)
}
