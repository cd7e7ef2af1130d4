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
    /// How far a cell that comes before another elsewhere does so here.
    pub steadiness: f32,
    /// The share of tests whose cell follows neither pattern.
    pub random: f32,
    /// The strength of those three, against what was chosen elsewhere among the same free cells.
    pub precedent: f32,

    /// The chance of testing on although the winner is certain.
    pub redundancy: f32,
    /// The share of nodes that have nothing to do with the weights, as the reading is out of place.
    pub outliers: f32,
    /// The odds that a made-up sentence is followed by another.
    pub invention: f32,
}

/// One of the numbers, with the least and the most that it may be.
pub type Habit = (fn(&mut Habits) -> &mut f32, f32, f32);

impl Default for Habits {
    /// These only have to let the first readings bend.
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
            redundancy: 0.1,
            outliers: 0.1,
            invention: 0.0,
        }
    }
}

impl Habits {
    /// Only whole weights can tell a made-up passage. Rough ones would drop all that they fail on.
    pub fn for_whole_weights(self) -> Habits {
        Habits { outliers: 1e-3, invention: 0.3, ..self }
    }

    /// With nothing learnt of how each number and cell sounds, since a wrong reading teaches its own
    /// errors.
    pub fn by_sound_alone(self) -> Habits {
        let Habits { like_error, other_error, precedent, .. } = Habits::default();
        let [number, cell, clip, number_spelling, cell_spelling] = [1e4; 5];
        Habits {
            like_error,
            other_error,
            number,
            cell,
            clip,
            number_spelling,
            cell_spelling,
            precedent,
            ..self
        }
    }

    /// Changes each of `habits` in large steps while `cost` falls, and gives what is left of that.
    pub fn tune(&mut self, habits: &[Habit], cost: impl Fn(&Habits) -> f32) -> f32 {
        let (mut least, mut unchanged) = (cost(self), 0);
        for &(habit, lowest, highest) in habits.iter().cycle() {
            unchanged += 1;
            for factor in [0.4, 2.5] {
                loop {
                    let mut other = *self;
                    *habit(&mut other) = (*habit(self) * factor).clamp(lowest, highest);
                    let is_new = habit(&mut other) != habit(self);
                    let Some(cost) = is_new.then(|| cost(&other)).filter(|&it| it < least - 0.1)
                    else {
                        break;
                    };
                    (*self, least, unchanged) = (other, cost, 1);
                }
            }
            if unchanged == habits.len() {
                break;
            }
        }
        least
    }
}
