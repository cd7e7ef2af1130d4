//! What a result rests on with nothing to confirm it, and where in the text that can be checked.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use serde::{Deserialize, Serialize};

use crate::reading::Step;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "cells", rename_all = "snake_case")]
pub enum Matter {
    /// These cells could have each other's weights.
    Names(#[serde(with = "kipagen_rule::board::cell_list")] u16),
    /// The first cell is never named, so the second could be it, always misheard.
    Unnamed(Cell, Cell),
    /// Only answers name it.
    Answered(Cell),
    /// The answers rest on telling like-sounding numbers apart, which the listener has yet to show.
    Unchecked,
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
    /// In the order of the text. Hearing any one of these tells the two apart.
    pub spots: Vec<Spot>,
    /// How far the alternative is behind by the text alone, in nats. It is negative where only the
    /// answers have put it behind.
    pub margin: f32,
}

/// Margins are compared to the nearest multiple of this, since finer differences mean nothing.
const GRAIN: f32 = 0.5;

/// The gravest first. Of those about as grave, the one that bears on most sentences says most.
pub fn sort(doubts: &mut [Doubt]) {
    doubts.sort_by_key(|doubt| {
        ((doubt.margin / GRAIN + 0.5).floor() as i32, std::cmp::Reverse(doubt.spots.len()))
    });
}
