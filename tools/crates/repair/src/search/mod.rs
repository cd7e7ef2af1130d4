//! The search for the [`Guess`] with the least cost.
//!
//! # Starts
//!
//! A [`Start`] leads from no weights to a first guess. It reads the text with a beam search
//! ([`decode`], then [`hindsight`]), fits rough weights to that reading ([`fit`]), and reads again.
//! Once the fit is sure of the rough weights, it rounds them to whole [`numbers`]. If some leaves
//! still defy them, it moves the least tested cells further from the rest, and tries once more.
//!
//! The first start is cheap, and it is enough for a text with few faults. If it fails, the other
//! [`STARTS`] follow. They use wider beams, or they make another [`Assumption`].
//!
//! # Moves
//!
//! From a start's guess, [`descend`] takes any [`Move`] that lowers the cost, until none does. The
//! moves that then lose are the [`Rival`]s. How far each is behind is its *margin*.
//!
//! After an answer, the search can [`resume`] from its last result, with no start. It can also go on
//! [`with_sample`], or [`without_stretch`] if one part of the text can't be read.
//!
//! # Cores
//!
//! The result is the same on any number of cores. Starts share nothing, and their results are taken
//! in order, so working ahead on one only brings its end nearer. A start must not itself use rayon:
//! while waiting, its thread could take up the work ahead, which goes on until that start is over.
//! The moves of a batch are all made, in parallel, before any is taken.

mod assumption;
mod beam;
mod decode;
mod descent;
mod draft;
mod evidence;
mod fit;
mod flips;
mod guess;
mod hindsight;
mod leaves;
mod moves;
mod names;
mod numbers;
mod offers;
mod remembered;
mod renumber;
mod sample;
mod start;
mod stretch;
mod trail;

use std::sync::atomic::{AtomicBool, Ordering};

use kipagen_rule::published::HEAVIEST;
use kipagen_rule::weights::SolverFailure;
use rayon::prelude::*;

use self::assumption::Assumption;
pub use self::decode::Effort;
pub use self::descent::{Optimum, descend};
pub use self::guess::{DOUBT_MARGIN, Guess, MOST_DEFIED, REAL_VIDEO};
pub use self::moves::{Dispute, Move, Rival};
use self::numbers::HEAVIEST_TRIED;
pub use self::remembered::{Remembered, resume};
pub use self::renumber::is_disputed;
pub use self::sample::with_sample;
use self::start::{Attempt, Landing, Start};
pub use self::stretch::without_stretch;
use crate::reading::Step;
use crate::text::HeardText;

/// Moves seldom lower a cost by a tenth, so a start that costs more than so many times the best is
/// dropped.
const FAR_BEHIND: f32 = 1.1;

/// The cheapest come first. Those keep to the setter's weights, since larger ones may be larger only
/// to suit a few misread leaves.
const STARTS: [Start; 7] = [
    Start { assumption: Assumption::Words, width: 4, heaviest: HEAVIEST },
    Start { assumption: Assumption::Sounds, width: 8, heaviest: HEAVIEST },
    Start { assumption: Assumption::EvenWeights, width: 16, heaviest: HEAVIEST },
    Start { assumption: Assumption::FirstRule, width: 16, heaviest: HEAVIEST },
    Start { assumption: Assumption::Sounds, width: 24, heaviest: HEAVIEST_TRIED },
    Start { assumption: Assumption::EvenWeights, width: 32, heaviest: HEAVIEST_TRIED },
    Start { assumption: Assumption::LostOpening, width: 16, heaviest: HEAVIEST_TRIED },
];

/// What a search ends with.
pub enum Conclusion {
    Weights(Optimum),
    /// No weights hold up. This is the last reading.
    OnlyReading(Vec<Step>),
}

/// Tries one start after another until a result `is_plausible`, or a second start agrees with it.
pub fn search(
    text: &HeardText,
    is_plausible: impl Fn(&HeardText, &Optimum) -> bool,
) -> Result<Conclusion, SolverFailure> {
    let starts = STARTS.into_iter().filter(|start| start.assumption.may_hold(text.heard));
    let mut waiting: Vec<Attempt> = starts.map(|start| Attempt::new(text, start)).collect();
    // The first start is usually enough, so no other is begun while it is going well.
    waiting[0].go_on_while(Attempt::is_going_well);

    let mut best: Option<Optimum> = None;
    let mut reading = Vec::new();
    while !waiting.is_empty() {
        let attempt = waiting.remove(0);
        let least_cost = best.as_ref().map_or(f32::INFINITY, |optimum| optimum.best.cost);
        let found = match complete(text, attempt, &mut waiting, FAR_BEHIND * least_cost)? {
            Conclusion::Weights(found) => found,
            Conclusion::OnlyReading(steps) => {
                reading = steps;
                continue;
            }
        };
        let mut is_done = best.as_ref().is_some_and(|best| best.leaves_open(found.best.weights));
        if found.best.cost < least_cost {
            is_done |= is_plausible(text, &found);
            best = Some(found);
        }
        if is_done {
            break;
        }
    }
    Ok(best.map_or(Conclusion::OnlyReading(reading), Conclusion::Weights))
}

/// Finishes a start, and makes the moves from its guess unless that costs more than `ceiling`.
///
/// Until the start is over, idle cores work ahead on the `later` ones. After that they are better
/// spent on the moves, which usually make the later starts needless.
fn complete(
    text: &HeardText,
    attempt: Attempt,
    later: &mut [Attempt],
    ceiling: f32,
) -> Result<Conclusion, SolverFailure> {
    let effort = Effort::new(attempt.start.width.min(Effort::GUIDED.width));
    let is_under_way = AtomicBool::new(!attempt.is_over());
    let lead = || {
        let Landing { guess, last_reading } = attempt.finish();
        is_under_way.store(false, Ordering::Relaxed);
        match guess {
            Some(guess) if guess.cost <= ceiling => {
                // Rereading nearly always gains here, so any move tried beside it would be wasted.
                let reread = guess.afresh(text, guess.weights, effort);
                descend(text, reread, &Move::ALL, effort).map(Conclusion::Weights)
            }
            _ => Ok(Conclusion::OnlyReading(last_reading)),
        }
    };
    let work_ahead = || {
        let go_on = |next: &mut Attempt| next.go_on_while(|_| is_under_way.load(Ordering::Relaxed));
        later.iter_mut().par_bridge().for_each(go_on);
    };
    rayon::join(lead, work_ahead).0
}
