//! Readings with the other mark in a test near the root.
//!
//! If such a mark is wrong, a fit splits the difference, and then neither mark looks better. So each
//! is tried the other way with rough weights of its own.

use kipagen_rule::weights::Scale;

use super::evidence::TreeEvidence;
use super::fit;
use crate::model::Habits;
use crate::reading::{Change, Step, subtree};

/// Below so many tests, a subtree is too small to bend the fit, and hindsight finds its mark.
const DEEPEST: u32 = 2;
/// So is one that has at most one in so many of the steps.
const SMALL_ONE_IN: usize = 10;
/// Fitting all the weights again seldom gains so many nats over fitting the tested cell's alone.
const HOPELESS_FLIP: f32 = 40.0;

pub struct Flip {
    /// The step whose mark is changed.
    pub start: usize,
    pub steps: Vec<Step>,
    pub rough: Scale,
}

/// Those that are not hopeless.
pub fn flips(steps: &[Step], rough: &Scale, habits: &Habits) -> Vec<Flip> {
    let ceiling = fit::cost(rough, &TreeEvidence::new(steps, habits)) + HOPELESS_FLIP;
    let is_near_root = |&start: &usize| {
        steps[start].path.board.marks() <= DEEPEST
            && subtree(steps, start).len() > steps.len() / SMALL_ONE_IN
    };
    let flip = |start: usize| {
        let cell = steps[start].cell()?;
        let mut steps = steps.to_vec();
        Change::OtherMark.make(&mut steps, start);
        let evidence = TreeEvidence::new(&steps, habits);
        let rough = fit::with_best_weight(rough, cell, &evidence);
        let has_hope = fit::cost(&rough, &evidence) < ceiling;
        has_hope.then(|| Flip { start, steps, rough: fit::refit(rough, &evidence) })
    };
    (0..steps.len()).filter(is_near_root).filter_map(flip).collect()
}
