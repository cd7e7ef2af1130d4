//! Reading a misheard transcript: right, or refused. docs/repair.md gives the method.
//!
//! The text is taken as what a `speaker` said, passed through a noisy `channel`. The `search`
//! decodes it and re-estimates both in turn, from several `starts`. What comes of that is judged in
//! `accept`, and what is left open are the `doubts`.

mod accept;
mod channel;
pub mod doubts;
mod search;
mod speaker;
mod starts;
mod thresholds;

use std::ops::Range;

pub use accept::{Edit, edits};
pub use thresholds::MAX_SENTENCES;

use self::channel::Text;
use self::doubts::{Doubt, Matter, Spot};
use self::search::Estimate;
use self::starts::Outcome;
use self::thresholds::{LONG_GAP, OPENING};
use crate::deriving::sentences::{Heard, Sentence};
use crate::deriving::tree::Tree;
use crate::deriving::weights::{SolverFailure, Weights};
use crate::problem::Time;

pub struct Repaired {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    /// Too slight for a refusal. The gravest is first.
    pub doubts: Vec<Doubt>,
}

#[derive(Debug)]
pub enum Cause {
    TooLong,
    /// The sentences don't follow each other as any rule's do.
    NotARule,
    TooPoor,
    /// A long passage was lost near the start, and the weights found don't hold up.
    LostOpening,
    /// The faults crowd where some of the weights matter.
    Uneven,
    /// These heard sentences don't follow the rule that the rest do.
    Stretch(Range<usize>),
    /// So many of the closest games would have to be misheard.
    CloseGames(usize),
    /// The heard sentence that an answer gave, and what the rest of the text has there.
    Answer(usize, Option<Sentence>),
    /// Other numbers explain the text nearly as well.
    NotPinned,
    /// The numbers are sure, but for the first of the doubts.
    Doubt,
    Solver(SolverFailure),
}

#[derive(Debug)]
pub struct Rejection {
    pub cause: Cause,
    pub doubts: Vec<Doubt>,
}

impl Rejection {
    /// For a reading that can't be trusted. It asks about a long passage lost near the start, since
    /// all else hangs on that; else about `places`; else about the highest test that is unanswered.
    fn untrusted(
        cause: Cause,
        places: &[usize],
        estimate: &Estimate,
        is_settled: bool,
    ) -> Rejection {
        let Text { heard, clock, .. } = estimate.text;
        let refusal = |cause, matter, spots| Rejection {
            cause,
            doubts: vec![Doubt { matter, spots, margin: 0.0 }],
        };
        let is_unanswered = |&at: &usize| heard[at].answer.is_none();
        let mut opening = (0..heard.len().min(OPENING)).filter(is_unanswered);
        if let Some(at) = opening
            .find(|&at| clock.boundaries[at].ends_span && clock.boundaries[at].gap >= LONG_GAP)
        {
            let cause = if is_settled { Cause::LostOpening } else { cause };
            return refusal(
                cause,
                Matter::Numbers,
                vec![Spot { is_lost: true, ..Spot::heard(at) }],
            );
        }
        let mut places: Vec<usize> = places.iter().copied().filter(is_unanswered).collect();
        if places.is_empty() {
            let steps = estimate
                .reading
                .steps
                .iter()
                .filter(|step| step.said().is_some() && is_unanswered(&step.at));
            places.extend(steps.min_by_key(|step| step.path.board.marks()).map(|step| step.at));
        }
        places.sort_unstable();
        refusal(cause, Matter::Foothold, places.into_iter().map(Spot::heard).collect())
    }
}

/// `cues` are the offsets in the text at which each time applies. `progress` is told the share of
/// the work allowed that has been done.
pub fn repair(
    heard: &[Heard],
    cues: &[(usize, Time)],
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Repaired, Rejection> {
    let refusal = |cause| Err(Rejection { cause, doubts: Vec::new() });
    if heard.len() > MAX_SENTENCES {
        return refusal(Cause::TooLong);
    } else if heard.is_empty() || !accept::nests(heard) {
        return refusal(Cause::NotARule);
    }
    match starts::search(&Text::new(heard, cues), progress) {
        Outcome::Settled(settled, _) => accept::judge(settled),
        Outcome::Unsettled(estimate) => {
            Err(Rejection::untrusted(Cause::TooPoor, &[], &estimate, false))
        }
    }
}

#[cfg(test)]
mod tests;
