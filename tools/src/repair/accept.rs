//! From rough weights to exact ones, and the rule for accepting those.

use super::Refusal;
use super::budget::OutOfWork;
use super::evidence::Evidence;
use super::plausible;
use super::reader::Reader;
use super::rewrite::{Repaired, rewrite};
use super::rivals::{Contest, MARGIN};
use super::search::Effort;
use super::swaps::closest_swap;
use crate::board::{Mark, Results};
use crate::weights::{self, Scale};

/// Some games name one cell once, at the root, and another never. Mishearing the one as the other
/// leaves a flawless transcript of another game, so no text is more than one fault ahead of that
/// swap. It must be this far ahead, in nats, and the user is told of it.
const SWAP_MARGIN: f32 = 5.0;
/// Above this rate of faults, being one fault ahead is not enough.
const NOISY: f32 = 0.135;
const NOISY_SWAP_MARGIN: f32 = 7.5;
const MAX_READINGS: usize = 8;

pub enum Verdict {
    Accepted(Box<Repaired>),
    /// The reading makes sense, but so does another.
    Ambiguous(Refusal),
    /// This reading makes no sense. A fresh start may find one that does.
    Astray(Refusal),
}

pub fn settle(reader: &mut Reader, effort: Effort) -> Result<Verdict, OutOfWork> {
    let heard = reader.ear.heard;
    let unsettled = || {
        Verdict::Astray(Refusal {
            reason: "no weights settle on this text".to_owned(),
            stretch: 0..heard.len(),
        })
    };
    let mut verdict = unsettled();
    for _ in 0..MAX_READINGS {
        let belief = reader.read_exactly(effort)?;
        if let Err(refusal) = plausible::check_rate(&reader.reading, &reader.ear) {
            return Ok(Verdict::Astray(refusal));
        }
        // The weights come from what was heard alone, never from what the reading put in.
        let mut evidence = Evidence::new(&reader.reading, heard);
        let Some(smallest) = evidence.smallest(reader.search(&belief).budget)? else { break };
        let results = results_of(&smallest);
        let Ok(weights) = weights::solve(&results) else { break };
        reader.scale = weights.scale();
        if reader.scale.weights != belief.scale.weights {
            continue;
        }

        let mut contest = Contest::new(reader.search(&belief), &reader.reading, weights, &results);
        let swap = closest_swap(reader.search(&belief), &reader.reading, &results)?
            .filter(|swap| swap.behind < NOISY_SWAP_MARGIN.max(1.5 * reader.ear.fault));
        let unconfirmed = swap.as_ref().map(|swap| swap.stretch.start);
        let noisy = plausible::rate(&plausible::faults(&reader.reading, &reader.ear)) > NOISY;
        let swap_margin = if noisy { NOISY_SWAP_MARGIN } else { SWAP_MARGIN };
        let (rival, reason) = match swap.filter(|swap| swap.behind < swap_margin) {
            Some(swap) => {
                (Some(swap), "two cells that are hardly ever named could have each other's weights")
            }
            None => (
                contest.closest_rival(&evidence)?.filter(|rival| rival.behind < MARGIN),
                "too little was heard to pin the weights down; others explain it nearly as well",
            ),
        };
        let Some(rival) = rival else {
            if let Err(refusal) = plausible::check_one_rule(&reader.reading, &reader.ear) {
                return Ok(Verdict::Astray(refusal));
            }
            let accept =
                |repaired| Verdict::Accepted(Box::new(Repaired { unconfirmed, ..repaired }));
            return Ok(rewrite(&reader.reading, heard, weights).map_or_else(unsettled, accept));
        };
        verdict = Verdict::Ambiguous(Refusal { reason: reason.to_owned(), stretch: rival.stretch });
        if rival.behind >= 0.0 {
            break;
        }
        reader.scale = rival.scale;
    }
    Ok(verdict)
}

/// Boards that `scale` leaves drawn go to whoever holds the first cell, as some weights give too.
fn results_of(scale: &Scale) -> Results {
    Results::new(|board| {
        scale.certain_winner(board).unwrap_or(if board.x & 1 == 1 { Mark::X } else { Mark::O })
    })
}
