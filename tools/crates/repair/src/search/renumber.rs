//! Other numbers near a guess's own, each with a reading that differs only where it must.

use std::mem::take;

use kipagen_rule::weights::{Scale, SolverFailure};
use rayon::prelude::*;

use super::evidence::TreeEvidence;
use super::guess::{DOUBT_MARGIN, Guess};
use super::leaves::HeardLeaves;
use super::{decode, fit, hindsight, numbers};
use crate::model::outcome::sure;
use crate::model::{Leads, Learnt, Model, complexity};
use crate::reading::Step;
use crate::text::HeardText;

/// So many of the most promising other numbers get a reading of their own.
const NUMBERS_READ: usize = 12;
/// Numbers that seem so many nats behind are given up. The estimate is rough, so this is several
/// times the margin of a doubt.
const HOPELESS_NUMBERS: f32 = 40.0;
/// So many sentences are read again before a disputed one, since what was misread may lie there.
const READ_BEFORE: usize = 6;
/// So many are read again after it, since the effects of another reading last longer.
const READ_AFTER: usize = 12;

pub fn guesses(text: &HeardText, guess: &Guess, width: usize) -> Result<Vec<Guess>, SolverFailure> {
    let ours = guess.weights.scale();
    let evidence = TreeEvidence::new(&guess.steps, &guess.habits);
    let learnt = Learnt::new(text, &guess.steps, &guess.habits);
    let our_model = learnt.with_weights(&sure(&ours));
    let read = |theirs: Scale| {
        let their_model = learnt.with_weights(&sure(&theirs));
        let spare = HOPELESS_NUMBERS + complexity(&ours) - complexity(&theirs);
        let mut steps = read_disputed(&guess.steps, &our_model, &their_model, spare, width)?;
        hindsight::reconsider(&their_model, &mut steps);
        Some(Guess::new(text, numbers::canonical(&theirs)?, steps, guess.habits))
    };

    let leaves = HeardLeaves::new(&evidence.nodes, guess.weights)?;
    let rough = fit::refit(fit::with_range(&ours, fit::ROUGH_RANGE), &evidence);
    let mut others = Vec::from_iter(leaves.smallest.clone());
    others.extend(numbers::neighbours(&ours));
    others.extend(numbers::roundings(&rough, numbers::HEAVIEST_TRIED));

    // A short text leaves hundreds of wins unconfirmed, and each takes a linear program. So they are
    // tried in portions as large as the text, and only until the weights are in doubt anyway. An
    // hour needs one portion.
    let mut wins = leaves.unconfirmed_wins();
    let mut guesses: Vec<Guess> = Vec::new();
    loop {
        let portion = wins.split_off(wins.len().saturating_sub(leaves.count().max(NUMBERS_READ)));
        let reversed: Vec<_> =
            portion.into_par_iter().map(|cells| leaves.reversed(cells)).collect();
        for scale in reversed {
            others.extend(scale?);
        }
        let promising = promising(take(&mut others), guess, &evidence);
        guesses.par_extend(promising.into_par_iter().filter_map(read));
        if wins.is_empty() || guesses.iter().any(|other| other.cost < guess.cost + DOUBT_MARGIN) {
            return Ok(guesses);
        }
    }
}

/// The best of `others` that give other results than the guess's weights, the best first.
fn promising(others: Vec<Scale>, guess: &Guess, evidence: &TreeEvidence) -> Vec<Scale> {
    let ours = numbers::promise(&guess.weights.scale(), evidence, f32::INFINITY);
    let ceiling = ours + HOPELESS_NUMBERS;
    let with_promise = |other: Scale| (numbers::promise(&other, evidence, ceiling), other);
    let mut ranked: Vec<(f32, Scale)> = others.into_iter().map(with_promise).collect();
    ranked.retain(|&(promise, _)| promise < ceiling);
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let results = guess.weights.results();
    let others = ranked.into_iter().map(|(_, other)| other);
    others.filter(|other| !other.gives(&results)).take(NUMBERS_READ).collect()
}

/// Whether two weights see any node of a step differently.
pub fn is_disputed(step: &Step, [ours, theirs]: [&Leads; 2]) -> bool {
    step.nodes().any(|node| ours.certain_winner(node.board) != theirs.certain_winner(node.board))
}

/// Reads again under their model, but only around the steps that it disputes. None once that costs
/// `spare` more than under ours.
fn read_disputed(
    steps: &[Step],
    ours: &Model,
    theirs: &Model,
    mut spare: f32,
    width: usize,
) -> Option<Vec<Step>> {
    let leads = [&ours.outcomes.leads, &theirs.outcomes.leads];
    let mut read = Vec::new();
    let mut done = 0;
    while let Some(disputed) = steps[done..].iter().find(|step| is_disputed(step, leads)) {
        let first_step_for = |at| steps.partition_point(|step| step.at < at).max(done);
        let start = first_step_for(disputed.at.saturating_sub(READ_BEFORE));
        let end = first_step_for(disputed.at + READ_AFTER);
        let part = decode::read_part(theirs, &steps[start..end], width);
        spare -= theirs.cost(&part) - ours.cost(&steps[start..end]);
        if spare < 0.0 {
            return None;
        }
        read.extend(steps[done..start].iter().chain(&part));
        done = end;
    }
    read.extend(&steps[done..]);
    Some(read)
}
