//! From no weights to whole ones: reading and fitting in turn, each making the other better.

use super::assumption::Assumption;
use super::decode::Effort;
use super::draft::Draft;
use super::guess::Guess;
use crate::reading::Step;
use crate::text::HeardText;

/// A start that works has arrived well before so many rounds.
const MOST_ROUNDS: usize = 16;
/// For so many rounds a start holds on to what it assumes, which early readings would only spoil.
const FIRST_ROUNDS: usize = 2;
/// A round that lowers the cost by fewer nats has only shuffled its errors.
const LEAST_GAIN: f32 = 30.0;
/// A start is given up after so many rounds without such a gain.
const IDLE_ROUNDS: usize = 2;
/// Weights that at most this share of the leaves defy need no further round.
const FEW_DEFIED: f32 = 0.003;
/// The moves can mend weights that up to this share defies, which is twice what a result may have.
const MENDABLE_DEFIED: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub assumption: Assumption,
    /// That of its beam.
    pub width: usize,
    /// The largest weight that it rounds to.
    pub heaviest: u32,
}

/// Where a start ends.
pub struct Landing {
    /// The cheapest, if its weights hold up.
    pub guess: Option<Guess>,
    pub last_reading: Vec<Step>,
}

impl Start {
    pub fn run(self, text: &HeardText) -> Landing {
        let mut draft = Draft::new(text, self.assumption);
        let mut patience = Patience::since(FIRST_ROUNDS);
        let mut best: Option<Guess> = None;
        for round in 1..=MOST_ROUNDS {
            let Some(cost) = self.read_and_fit(text, &mut draft, round) else { continue };
            patience.note(round, cost);
            if let Some(guess) = draft.rounded(self.heaviest, Effort::new(self.width)) {
                let is_found_twice =
                    best.as_ref().is_some_and(|best| best.weights == guess.weights);
                let has_arrived = is_found_twice || guess.defied() < FEW_DEFIED;
                if best.as_ref().is_none_or(|best| guess.cost < best.cost) {
                    best = Some(guess);
                    // The next round starts from other weights, so its cost doesn't compare.
                    patience = Patience::since(round);
                }
                if has_arrived {
                    break;
                }
                draft.stretch();
            }
            if patience.has_run_out(round) {
                break;
            }
        }
        let guess = best.filter(|best| best.defied() < MENDABLE_DEFIED);
        Landing { guess, last_reading: draft.steps }
    }

    /// One round. It gives the draft's cost, or None if no weights are fitted yet.
    fn read_and_fit(self, text: &HeardText, draft: &mut Draft, round: usize) -> Option<f32> {
        let opening = if round <= FIRST_ROUNDS {
            self.assumption.first_opening(text.heard)
        } else {
            self.assumption.later_opening()
        };
        draft.read(Effort { opening, ..Effort::new(self.width) });
        match (self.assumption, round) {
            (Assumption::EvenWeights, ..FIRST_ROUNDS) => {
                draft.learn_recogniser();
                draft.learn_speaker();
                return None;
            }
            (Assumption::EvenWeights, FIRST_ROUNDS) => {
                draft.fit_weights();
                draft.name_cells();
                draft.learn_recogniser();
            }
            (_, ..=FIRST_ROUNDS) => {
                draft.fit_weights();
                draft.assume_usual_habits();
            }
            _ => {
                draft.fit_weights();
                draft.learn_recogniser();
            }
        }
        Some(draft.learn_speaker())
    }
}

/// Tells when the rounds have stopped gaining.
struct Patience {
    least_cost: f32,
    last_gain: usize,
}

impl Patience {
    fn since(round: usize) -> Patience {
        Patience { least_cost: f32::INFINITY, last_gain: round }
    }

    fn note(&mut self, round: usize, cost: f32) {
        if cost < self.least_cost - LEAST_GAIN {
            *self = Patience { least_cost: cost, last_gain: round };
        }
    }

    fn has_run_out(&self, round: usize) -> bool {
        round >= self.last_gain + IDLE_ROUNDS
    }
}
