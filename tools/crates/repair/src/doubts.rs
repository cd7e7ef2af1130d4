//! What a result rests on with nothing to confirm it, and where in the text that can be checked.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use serde::{Deserialize, Serialize};

use super::reading::Step;

/// One sentence that was said.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The heard sentence that it is or, if it was lost, the one after it.
    pub at: usize,
    pub is_lost: bool,
    /// What it may be, the likeliest first.
    pub choices: Vec<Sentence>,
}

impl Spot {
    pub fn heard(at: usize) -> Spot {
        Spot { at, is_lost: false, choices: Vec::new() }
    }

    pub(super) fn of(step: &Step) -> Spot {
        Spot { at: step.at, is_lost: step.is_loss(), choices: step.said().into_iter().collect() }
    }

    pub(super) fn lost_before(at: usize) -> Spot {
        Spot { is_lost: true, ..Spot::heard(at) }
    }

    /// Whatever follows the last heard sentence.
    pub fn after(heard: &[Heard]) -> Spot {
        Spot::lost_before(heard.len())
    }

    fn is_answered(&self, heard: &[Heard]) -> bool {
        !self.is_lost && heard[self.at].answer.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "cells", rename_all = "snake_case")]
pub enum Matter {
    /// These cells could have each other's weights.
    Names(#[serde(with = "kipagen_rule::board::cell_list")] u16),
    /// The first cell is never named, so the second could be it, always misheard.
    Unnamed(Cell, Cell),
    /// Only answers name it, and nothing confirms any of them.
    Answered(Cell),
    /// The rule opens as the real one does only if these two cells were heard as each other.
    FirstRule(Cell, Cell),
    /// A path tests it a second time.
    AskedTwice(Cell),
    /// That of a test near the root.
    Mark,
    Numbers,
    /// No rule was found, and knowing this sentence may lead to one.
    Anything,
}

#[derive(Clone, Debug)]
pub struct Doubt {
    pub matter: Matter,
    /// In the order of the text. Hearing any one of these settles it.
    pub spots: Vec<Spot>,
    /// How far the alternative is behind, in nats.
    pub margin: f32,
}

/// The gravest first. Of those about as grave, the one that bears on most sentences says most.
pub fn sort(doubts: &mut [Doubt]) {
    doubts.sort_by_key(|it| {
        ((2.0 * it.margin + 0.5).floor() as i32, std::cmp::Reverse(it.spots.len()))
    });
}

/// Another passage confirms an answer better than the same one heard again.
pub(super) fn prefer_unanswered(spots: &mut Vec<Spot>, heard: &[Heard]) {
    if spots.iter().any(|spot| !spot.is_answered(heard)) {
        spots.retain(|spot| !spot.is_answered(heard));
    }
}
