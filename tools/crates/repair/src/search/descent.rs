//! The loop that tries the moves on a guess until none gains.

use kipagen_rule::weights::{SolverFailure, Weights};
use rayon::prelude::*;

use super::decode::Effort;
use super::guess::{DOUBT_MARGIN, Guess};
use super::moves::{Move, Rival};
use crate::text::HeardText;

/// A search that has not come to rest after so many batches is lost.
const MOST_BATCHES: usize = 30;
/// After a gain of fewer nats an hour under the same weights, reading yet again seldom gains more.
const SLIGHT_GAIN: f32 = 20.0;
/// Only the better of two new readings is taken. If the other gained more nats an hour than this, it
/// has mended a fault, and perhaps another one.
const SECOND_GAIN: f32 = 3.0;
/// Under wrong weights, each new reading bends the text less and lets more leaves defy them. Beyond
/// this share, the right weights are too far away for the moves.
const HOPELESS_DEFIED: f32 = 0.12;
/// No text is accepted with more than this share of its sentences left out, and new weights are
/// fitted only to what is left in.
const HOPELESS_DROPPED: f32 = 0.33;

/// A guess that no move improves.
#[derive(Clone)]
pub struct Optimum {
    pub best: Guess,
    /// The other weights that the moves led to. None if the search gave up before it came to rest.
    pub rivals: Option<Vec<Rival>>,
}

impl Optimum {
    /// Whether `weights` are the best, or those of a close rival. Which of those a start comes to is
    /// a matter of chance.
    pub fn leaves_open(&self, weights: Weights) -> bool {
        let rivals = self.rivals.iter().flatten().map(|rival| &rival.guess);
        let close = rivals.filter(|rival| rival.cost < self.best.cost + DOUBT_MARGIN);
        close.chain([&self.best]).any(|guess| guess.weights == weights)
    }
}

/// Moves that are tried on the same guess at once. Those that gain most often come first.
#[derive(Clone, Copy, PartialEq)]
enum Batch {
    Readings,
    /// This stands in for `Readings` after a renaming. That leaves the shape of the tree as it was,
    /// so a wide beam would only cross the same hard passages again.
    Rereading,
    Names,
    Weights,
}

impl Batch {
    fn moves(self) -> &'static [Move] {
        match self {
            Batch::Readings => &[Move::Reread, Move::Widen],
            Batch::Rereading => &[Move::Reread],
            Batch::Names => &[Move::Rename],
            Batch::Weights => &[Move::Renumber, Move::Believe, Move::Exchange, Move::Flip],
        }
    }

    fn only_reads(self) -> bool {
        matches!(self, Batch::Readings | Batch::Rereading)
    }

    /// What to try if this one gains nothing. None at the end.
    fn after_no_gain(self) -> Option<Batch> {
        match self {
            Batch::Readings | Batch::Rereading => Some(Batch::Names),
            Batch::Names => Some(Batch::Weights),
            Batch::Weights => None,
        }
    }

    /// What to try if this one has led from `old` to the `better` guesses, the best first.
    fn after_gain(self, old: &Guess, better: &[Guess], hours: f32) -> Batch {
        let gain_an_hour = |guess: &Guess| (old.cost - guess.cost) / hours;
        let is_slight = better[0].weights == old.weights && gain_an_hour(&better[0]) < SLIGHT_GAIN;
        let has_more_to_read = self == Batch::Readings
            && better.get(1).is_some_and(|second| gain_an_hour(second) > SECOND_GAIN);
        if is_slight && !has_more_to_read {
            Batch::Names
        } else if self == Batch::Names {
            Batch::Rereading
        } else {
            Batch::Readings
        }
    }
}

/// Tries the `allowed` moves batch by batch. It takes the best that lowers the cost and then starts
/// over, until none does.
pub fn descend(
    text: &HeardText,
    mut best: Guess,
    allowed: &[Move],
    effort: Effort,
) -> Result<Optimum, SolverFailure> {
    let mut batch = Batch::Readings;
    let mut rivals = Vec::new();
    for _ in 0..MOST_BATCHES {
        let moves = batch.moves().par_iter().filter(|each| allowed.contains(each));
        let made: Vec<_> = moves.map(|each| each.make(text, &best, effort)).collect();
        let mut better = Vec::new();
        for others in made {
            for other in others? {
                if other.guess.beats(&best) {
                    better.push(other.guess);
                } else if other.guess.weights != best.weights {
                    rivals.push(other);
                }
            }
        }
        if better.is_empty() {
            let Some(next) = batch.after_no_gain() else {
                return Ok(Optimum { best, rivals: Some(rivals) });
            };
            batch = next;
        } else {
            better.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            batch = batch.after_gain(&best, &better, text.hours());
            best = better.swap_remove(0);
            rivals.clear();
        }
        let drops_too_much = !batch.only_reads() && best.dropped(text) > HOPELESS_DROPPED;
        if drops_too_much || best.defied() > HOPELESS_DEFIED {
            break;
        }
    }
    Ok(Optimum { best, rivals: None })
}
