//! Going on from a guess without one stretch of the text.

use std::ops::Range;

use kipagen_rule::weights::SolverFailure;

use super::decode::Effort;
use super::descent::{Optimum, descend};
use super::guess::Guess;
use super::moves::Move;
use crate::path::TreePath;
use crate::reading::{Action, Step, replay};
use crate::text::HeardText;

/// `text` has `stretch` set aside, so the margins of the rivals come from the rest alone.
pub fn without_stretch(
    text: &HeardText,
    guess: &Guess,
    stretch: Range<usize>,
) -> Result<Optimum, SolverFailure> {
    let first_step_for = |at| guess.steps.partition_point(|step| step.at < at);
    let before = &guess.steps[..first_step_for(stretch.start)];
    let after = &guess.steps[first_step_for(stretch.end)..];
    let mut actions: Vec<Action> = before.iter().map(|step| step.action).collect();
    actions.extend(stretch.map(|_| Action::Drop));
    actions.extend(after.first().map(|step| Action::Resume(step.path)));
    actions.extend(after.iter().map(|step| step.action));
    let guide: Vec<Step> = replay(TreePath::default(), 0, actions.into_iter()).collect();
    let guess = Guess::read(text, guess.weights, &guide, guess.habits, Effort::GUIDED);
    descend(text, guess, &Move::ALL, Effort::GUIDED)
}
