//! The numbers of the model that are learnt from each transcript.

/// The strength of a prior is the count of sightings that it is worth.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// The chance that a number is heard as the one that sounds most like it: 일 and 이, 삼 and 사.
    pub like_error: f32,
    /// The chance that it is heard as a given one of the other two.
    pub other_error: f32,
    /// The strength of those two, against the errors that each number shows of its own.
    pub number: f32,
    /// The strength of its two numbers' errors, against those that a cell shows of its own.
    pub cell: f32,
    /// The strength of its words' errors, against those that a sentence shows of its own.
    pub clip: f32,
    /// As `number` and `cell`, but for how a sound is spelt.
    pub number_spelling: f32,
    pub cell_spelling: f32,

    /// A free cell is this much less likely to be tested for each place that it is further from
    /// being the lightest or the heaviest.
    pub extremeness: f32,
    /// How strongly the order of two cells elsewhere in the tree predicts their order here.
    pub steadiness: f32,
    /// The share of tests whose cell follows neither pattern.
    pub random: f32,
    /// The strength of those three, against what was chosen elsewhere among the same free cells.
    pub precedent: f32,

    /// The odds of testing on although the winner is certain.
    pub redundancy: f32,
    /// The share of nodes that have nothing to do with the weights, as the reading is out of place.
    pub outliers: f32,
    /// The odds that a made-up sentence is followed by another.
    pub invention: f32,
}

/// One of the habits, with the least and the most that it may be.
pub struct Tunable {
    pub habit: fn(&mut Habits) -> &mut f32,
    pub least: f32,
    pub most: f32,
}

/// Tuning multiplies a habit by these. Costs change slowly with habits, so finer steps gain little.
const TUNING_FACTORS: [f32; 2] = [0.4, 2.5];
/// A step that gains fewer nats is not worth another pass over the other habits.
const LEAST_TUNING_GAIN: f32 = 0.1;

/// Whole weights are sharp, so few nodes of a reading that suits them are out of place.
const OUTLIERS_OF_WHOLE_WEIGHTS: f32 = 1e-3;
/// A made-up passage has a few sentences.
const INVENTION_GOES_ON: f32 = 0.3;
/// The strength of a prior that no text outweighs.
const UNSHAKEABLE: f32 = 1e4;

impl Default for Habits {
    /// What is assumed before anything is learnt. It is lenient, so that the first readings can
    /// depart from the text.
    fn default() -> Habits {
        Habits {
            like_error: 0.12,
            other_error: 0.015,
            number: 100.0,
            cell: 300.0,
            clip: 300.0,
            number_spelling: 30.0,
            cell_spelling: 300.0,
            extremeness: 2.0,
            steadiness: 0.2,
            random: 0.15,
            precedent: 10.0,
            redundancy: 0.11,
            outliers: 0.1,
            invention: 0.0,
        }
    }
}

impl Habits {
    /// Allows whole passages to be made up. Only whole weights can tell such a passage, since rough
    /// ones would drop every passage that they fail on.
    pub fn for_whole_weights(self) -> Habits {
        Habits { outliers: OUTLIERS_OF_WHOLE_WEIGHTS, invention: INVENTION_GOES_ON, ..self }
    }

    /// With nothing learnt of how each number and cell sounds, since a wrong reading teaches its own
    /// errors.
    pub fn by_sound_alone(self) -> Habits {
        let usual = Habits::default();
        Habits {
            like_error: usual.like_error,
            other_error: usual.other_error,
            number: UNSHAKEABLE,
            cell: UNSHAKEABLE,
            clip: UNSHAKEABLE,
            number_spelling: UNSHAKEABLE,
            cell_spelling: UNSHAKEABLE,
            precedent: usual.precedent,
            ..self
        }
    }

    /// Changes each of `tunables` in turn while `cost` falls, and gives the least cost.
    pub fn tune(&mut self, tunables: &[Tunable], cost: impl Fn(&Habits) -> f32) -> f32 {
        let mut least = cost(self);
        // How many habits in a row are at their best.
        let mut tuned = 0;
        for tunable in tunables.iter().cycle() {
            tuned += 1;
            for factor in TUNING_FACTORS {
                let before = least;
                while let Some(other) = self.stepped(tunable, factor) {
                    let other_cost = cost(&other);
                    let gains = other_cost < least - LEAST_TUNING_GAIN;
                    if !gains {
                        break;
                    }
                    *self = other;
                    least = other_cost;
                    tuned = 1;
                }
                // The other factor would only undo these steps.
                if least < before {
                    break;
                }
            }
            if tuned == tunables.len() {
                break;
            }
        }
        least
    }

    /// None if the habit is at its bound already.
    fn stepped(mut self, tunable: &Tunable, factor: f32) -> Option<Habits> {
        let habit = (tunable.habit)(&mut self);
        let before = *habit;
        *habit = (before * factor).clamp(tunable.least, tunable.most);
        (*habit != before).then_some(self)
    }
}
