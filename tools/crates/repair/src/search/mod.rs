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
//! After an answer, the search can [`resume`] from its last result, with no start.

mod assumption;
mod beam;
mod decode;
mod descent;
mod draft;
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

use kipagen_rule::published::HEAVIEST;
use kipagen_rule::weights::SolverFailure;

use self::assumption::Assumption;
pub use self::decode::Effort;
pub use self::descent::{Optimum, descend};
pub use self::guess::{DOUBT_MARGIN, Guess, MOST_DEFIED, REAL_VIDEO};
pub use self::moves::{Dispute, Move, Rival};
use self::numbers::HEAVIEST_TRIED;
pub use self::remembered::{Remembered, resume};
pub use self::renumber::is_disputed;
pub use self::sample::with_sample;
use self::start::{Landing, Start};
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
pub enum Finding {
    /// The cheapest of all the starts.
    Weights(Optimum),
    /// No weights hold up. This is the last reading of the last start.
    OnlyReading(Vec<Step>),
}

/// Tries one start after another until a result `is_plausible` or is found twice.
pub fn search(
    text: &HeardText,
    is_plausible: impl Fn(&HeardText, &Optimum) -> bool,
    progress: &dyn Fn(f64),
) -> Result<Finding, SolverFailure> {
    let mut best: Option<Optimum> = None;
    let mut reading = Vec::new();
    for (index, start) in STARTS.into_iter().enumerate() {
        if !start.assumption.may_hold(text.heard) {
            continue;
        }
        progress(index as f64 / STARTS.len() as f64);
        let Landing { guess, last_reading } = start.run(text);
        reading = last_reading;
        let Some(guess) = guess else { continue };
        let least_cost = best.as_ref().map_or(f32::INFINITY, |best| best.best.cost);
        if guess.cost > FAR_BEHIND * least_cost {
            continue;
        }
        let found =
            descend(text, guess, &Move::ALL, Effort::new(start.width.min(Effort::GUIDED.width)))?;
        let mut is_done = best.as_ref().is_some_and(|best| best.best.weights == found.best.weights);
        if found.best.cost < least_cost {
            is_done |= is_plausible(text, &found);
            best = Some(found);
        }
        if is_done {
            break;
        }
    }
    Ok(best.map_or(Finding::OnlyReading(reading), Finding::Weights))
}
