//! From no weights to whole ones: reading and fitting in turn, each making the other better.

use super::assumption::Assumption;
use super::decode::Effort;
use super::draft::Draft;
use super::guess::Guess;
use crate::reading::Step;
use crate::text::HeardText;

/// A start that works has arrived well before so many rounds.
const MOST_ROUNDS: usize = 16;
/// Most have arrived after so many.
const USUAL_ROUNDS: usize = 5;
/// Weights that are still flat after so many rounds hardly ever rise.
const MOST_FLAT_ROUNDS: usize = 6;
/// For so many rounds a start holds on to what it assumes, which early readings would only spoil.
const FIRST_ROUNDS: usize = 2;
/// A round that lowers the cost by fewer nats an hour has only shuffled its errors.
const LEAST_GAIN: f32 = 30.0;
/// A start is given up after so many rounds without such a gain.
const IDLE_ROUNDS: usize = 2;
/// Weights that have begun to rise often pause before they are sure, so they get this many.
const IDLE_ROUNDS_WHILE_RISING: usize = 4;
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

/// A start under way. It can be put aside after any round, and go on later to the same end.
pub struct Attempt<'a> {
    text: &'a HeardText<'a>,
    pub start: Start,
    draft: Draft<'a>,
    /// How many are done.
    rounds: usize,
    patience: Patience,
    best: Option<Guess>,
    is_over: bool,
}

/// Where a start ends.
pub struct Landing {
    /// The cheapest, if its weights hold up.
    pub guess: Option<Guess>,
    pub last_reading: Vec<Step>,
}

impl<'a> Attempt<'a> {
    pub fn new(text: &'a HeardText<'a>, start: Start) -> Attempt<'a> {
        let draft = Draft::new(text, start.assumption);
        let patience = Patience::since(FIRST_ROUNDS);
        Attempt { text, start, draft, rounds: 0, patience, best: None, is_over: false }
    }

    /// Does one round after another while `may_go_on`, or until the start is over.
    pub fn go_on_while(&mut self, may_go_on: impl Fn(&Self) -> bool) {
        while !self.is_over && may_go_on(self) {
            self.rounds += 1;
            self.round();
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether it looks as if it will soon succeed.
    pub fn is_going_well(&self) -> bool {
        self.rounds < FIRST_ROUNDS || self.rounds < USUAL_ROUNDS && !self.draft.is_flat()
    }

    pub fn finish(mut self) -> Landing {
        self.go_on_while(|_| true);
        let guess = self.best.filter(|best| best.defied() < MENDABLE_DEFIED);
        Landing { guess, last_reading: self.draft.steps }
    }

    fn round(&mut self) {
        let Some(cost) = self.read_and_fit() else { return };
        self.patience.note(self.rounds, cost, self.least_gain());
        if let Some(guess) = self.draft.rounded(self.start.heaviest, Effort::new(self.start.width))
        {
            let is_found_twice =
                self.best.as_ref().is_some_and(|best| best.weights == guess.weights);
            self.is_over = is_found_twice || guess.defied() < FEW_DEFIED;
            self.keep_if_best(guess);
            if !self.is_over {
                self.draft.stretch();
            }
        }
        self.is_over |= self.is_out_of_rounds();
    }

    fn is_out_of_rounds(&self) -> bool {
        let is_flat = self.draft.is_flat();
        let is_rising = !is_flat && self.best.is_none();
        let idle_rounds = if is_rising { IDLE_ROUNDS_WHILE_RISING } else { IDLE_ROUNDS };
        self.rounds >= self.patience.last_gain + idle_rounds
            || is_flat && self.rounds >= MOST_FLAT_ROUNDS
            || self.rounds == MOST_ROUNDS
    }

    /// Gives the draft's cost, or None if no weights are fitted yet.
    fn read_and_fit(&mut self) -> Option<f32> {
        let Attempt { text, start: Start { assumption, width, .. }, rounds, .. } = *self;
        let draft = &mut self.draft;
        let opening = if rounds <= FIRST_ROUNDS {
            assumption.first_opening(text.heard)
        } else {
            assumption.later_opening()
        };
        let effort = Effort { opening, ..Effort::new(width) };
        // Where cells sound much alike, little but luck brings a reading back to a place it has lost.
        if assumption == Assumption::EvenWeights && rounds > FIRST_ROUNDS {
            draft.read_on(effort);
        } else {
            draft.read_anew(effort);
        }
        match (assumption, rounds) {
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

    fn keep_if_best(&mut self, guess: Guess) {
        let gain = self.best.as_ref().map_or(f32::INFINITY, |best| best.cost - guess.cost);
        if gain > self.least_gain() {
            // The next round starts from other weights, so its cost doesn't compare.
            self.patience = Patience::since(self.rounds);
        }
        if gain > 0.0 {
            self.best = Some(guess);
        }
    }

    fn least_gain(&self) -> f32 {
        LEAST_GAIN * self.text.hours()
    }
}

/// The last round that has gained, and its cost.
struct Patience {
    least_cost: f32,
    last_gain: usize,
}

impl Patience {
    fn since(round: usize) -> Patience {
        Patience { least_cost: f32::INFINITY, last_gain: round }
    }

    fn note(&mut self, round: usize, cost: f32, least_gain: f32) {
        if cost < self.least_cost - least_gain {
            *self = Patience { least_cost: cost, last_gain: round };
        }
    }
}
