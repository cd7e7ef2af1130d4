//! Choosing among close rivals by the statement's sample.

use kipagen_rule::weights::SolverFailure;

use super::decode::Effort;
use super::descent::{Optimum, descend};
use super::guess::{DOUBT_MARGIN, Guess};
use super::moves::{Dispute, Move, Rival};
use crate::reading::Names;
use crate::text::HeardText;

/// If the sample rules out the best guess, goes on from the closest rival that it allows. Without
/// such a rival nothing changes, and the caller finds that the sample contradicts the result.
pub fn with_sample(text: &HeardText, optimum: Optimum) -> Result<Optimum, SolverFailure> {
    let best = &optimum.best;
    if (text.fits_sample)(&best.weights) {
        return Ok(optimum);
    }
    let rivals = optimum.rivals.iter().flatten().map(|rival| &rival.guess);
    let allowed: Vec<&Guess> = rivals.filter(|rival| (text.fits_sample)(&rival.weights)).collect();
    let is_close = |rival: &&Guess| {
        let margin = best.margin(text, rival);
        margin.by_text < DOUBT_MARGIN && margin.by_answers <= 0.0
    };
    let close = allowed.iter().copied().filter(is_close);
    let Some(closest) = close.min_by(|a, b| a.cost.total_cmp(&b.cost)) else {
        return Ok(optimum);
    };
    let mut next = descend(text, closest.clone(), &Move::ALL, Effort::GUIDED)?;
    // The other rivals stay rivals, though no single move may lead to them from here.
    if let Some(rivals) = &mut next.rivals {
        for rival in allowed.into_iter().filter(|rival| rival.weights != next.best.weights) {
            let names = Names::between(&next.best.weights, &rival.weights);
            let dispute = names.map_or(Dispute::Numbers, Dispute::Names);
            rivals.push(Rival { dispute, guess: rival.clone() });
        }
    }
    Ok(next)
}
