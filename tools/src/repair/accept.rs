//! From rough weights to exact ones, and the rule for accepting those.

use super::Refusal;
use super::budget::OutOfWork;
use super::evidence::Evidence;
use super::plausible;
use super::reader::Reader;
use super::rewrite::{Repaired, rewrite};
use super::rivals::{Contest, MARGIN, Rival};
use super::search::Effort;
use super::swaps::closest_swap;
use crate::board::{Mark, Results};
use crate::weights::{self, Scale, Weights};

/// Some games name one cell once, at the root, and another never. Mishearing the one as the other
/// leaves a flawless transcript of another game, so no text is more than one fault ahead of that
/// swap. It must be this far ahead, in nats, and the user is told of it.
const SWAP_MARGIN: f32 = 5.0;
/// Above this rate of faults, being one fault ahead is not enough.
const NOISY: f32 = 0.135;
const NOISY_SWAP_MARGIN: f32 = 7.5;
const MAX_READINGS: usize = 8;

const SWAPPED: &str = "two cells that are hardly ever named could have each other's weights";
const NOT_PINNED: &str =
    "too little was heard to pin the weights down; others explain it nearly as well";

pub enum Verdict {
    Accepted(Box<Repaired>),
    /// The reading makes sense, but so does another rule.
    Ambiguous(Refusal),
    /// This reading makes no sense. A fresh start may find one that does.
    Astray(Refusal),
}

pub fn settle(reader: &mut Reader, effort: Effort) -> Result<Verdict, OutOfWork> {
    let mut verdict = unsettled(reader);
    for _ in 0..MAX_READINGS {
        let belief = reader.read_exactly(effort)?;
        if let Err(refusal) = plausible::check_rate(&reader.reading, &reader.ear) {
            return Ok(Verdict::Astray(refusal));
        }
        // The weights come from what was heard alone, never from what the reading put in.
        let mut evidence = Evidence::new(&reader.reading, reader.ear.heard);
        let Some(smallest) = evidence.smallest(reader.search(&belief).budget)? else { break };
        let results = results_of(&smallest);
        let Ok(weights) = weights::solve(&results) else { break };
        reader.scale = weights.scale();
        if reader.scale.weights != belief.scale.weights {
            continue;
        }

        let search = reader.search(&belief);
        let swap = closest_swap(search, &reader.reading, &results)?;
        let (rival, reason) = match swap {
            Some(swap) if swap.behind < swap_margin(reader) => (swap, SWAPPED),
            _ => match Contest::new(search, &reader.reading, weights, &results)
                .closest_rival(&evidence)?
            {
                Some(rival) if rival.behind < MARGIN => (rival, NOT_PINNED),
                _ => return Ok(accept(reader, weights, swap)),
            },
        };
        verdict = Verdict::Ambiguous(Refusal { reason: reason.to_owned(), stretch: rival.stretch });
        if rival.behind >= 0.0 {
            break;
        }
        reader.scale = rival.scale;
    }
    Ok(verdict)
}

fn swap_margin(reader: &Reader) -> f32 {
    let noisy = plausible::rate(&plausible::faults(&reader.reading, &reader.ear)) > NOISY;
    if noisy { NOISY_SWAP_MARGIN } else { SWAP_MARGIN }
}

/// For weights with no close rival. It remains to ask whether any weights are the rule at all.
fn accept(reader: &Reader, weights: Weights, swap: Option<Rival>) -> Verdict {
    let Reader { reading, ear, scale, .. } = reader;
    if let Err(refusal) = plausible::check_one_rule(reading, ear) {
        return Verdict::Astray(refusal);
    }
    if let Err(refusal) = plausible::check_close_games(reading, ear, scale) {
        return Verdict::Ambiguous(refusal);
    }
    let Some(repaired) = rewrite(reading, ear.heard, weights) else { return unsettled(reader) };
    let one_fault_behind = swap.filter(|swap| swap.behind < MARGIN.max(1.5 * ear.fault));
    let unconfirmed = one_fault_behind.map(|swap| swap.stretch.start);
    Verdict::Accepted(Box::new(Repaired { unconfirmed, ..repaired }))
}

fn unsettled(reader: &Reader) -> Verdict {
    let reason = "no weights settle on this text".to_owned();
    Verdict::Astray(Refusal { reason, stretch: 0..reader.ear.heard.len() })
}

/// Boards that `scale` leaves drawn go to whoever holds the first cell, as some weights give too.
fn results_of(scale: &Scale) -> Results {
    Results::new(|board| {
        scale.certain_winner(board).unwrap_or(if board.x & 1 == 1 { Mark::X } else { Mark::O })
    })
}
