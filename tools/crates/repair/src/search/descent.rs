//! The loop that tries the moves on a guess until none gains.

use kipagen_rule::weights::SolverFailure;

use super::decode::Effort;
use super::guess::Guess;
use super::moves::{Move, Rival};
use crate::text::HeardText;

/// A search that has not come to rest after trying so many moves is lost.
const MOST_MOVES: usize = 50;
/// After a gain of fewer nats under the same weights, reading yet again seldom gains more.
const SLIGHT_GAIN: f32 = 20.0;

/// A guess that no move improves.
#[derive(Clone)]
pub struct Optimum {
    pub best: Guess,
    /// The other weights that the moves led to. None if the search did not come to rest.
    pub rivals: Option<Vec<Rival>>,
}

/// Tries `moves` in turn. It takes any that lowers the cost and then starts over, until none does.
pub fn descend(
    text: &HeardText,
    mut best: Guess,
    moves: &[Move],
    effort: Effort,
) -> Result<Optimum, SolverFailure> {
    let mut untried = moves;
    let mut rivals = Vec::new();
    for _ in 0..MOST_MOVES {
        let Some((tried, later)) = untried.split_first() else {
            return Ok(Optimum { best, rivals: Some(rivals) });
        };
        let others = tried.make(text, &best, effort)?;
        let guesses = others.iter().map(|other| &other.guess);
        match guesses.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
            Some(better) if better.beats(&best) => {
                let is_slight =
                    better.weights == best.weights && better.cost > best.cost - SLIGHT_GAIN;
                untried = match (is_slight, tried.only_reads()) {
                    (false, _) => moves,
                    (true, true) => later,
                    (true, false) => without_readings(moves),
                };
                best = better.clone();
                rivals.clear();
            }
            _ => {
                untried = later;
                rivals
                    .extend(others.into_iter().filter(|other| other.guess.weights != best.weights));
            }
        }
    }
    Ok(Optimum { best, rivals: None })
}

/// The moves that only read again come first.
fn without_readings(moves: &[Move]) -> &[Move] {
    &moves[moves.partition_point(|each| each.only_reads())..]
}
