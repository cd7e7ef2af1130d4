//! Whole weights with a reading, and the one cost by which all of them are compared.

use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::{Scale, Weights};

use super::decode::{self, Effort};
use super::hindsight;
use crate::model::losses::Losses;
use crate::model::order::{self, Choices};
use crate::model::outcome::{self, sure};
use crate::model::{Habits, Leads, Learnt, channel, complexity, listener};
use crate::progress::Work;
use crate::reading::{Action, Change, Names, Step, heard_nodes, opening};
use crate::text::HeardText;

/// A rival that is less far behind than this gets a question: odds of 8,000 to 1.
pub const DOUBT_MARGIN: f32 = 9.0;
/// Right weights fail on hardly a leaf of their reading, and wrong ones on more than this share.
pub const MOST_DEFIED: f32 = 0.03;
/// A gain of fewer nats may come only from the coarse steps in which habits are tuned.
const LEAST_GAIN: f32 = 1.0;

/// What it counts for to have the first rule and the kind of weights that the setter has published.
/// Nearly every user has the real video, and not one made-up game in 100,000 has both by chance.
pub const REAL_VIDEO: f32 = 12.0;

/// The cost counts a slip in an answer so many times, so that a result follows the answers if it
/// can. A margin keeps them apart from the text.
const SLIPS_COUNTED: f32 = 3.0;

/// What it costs to contradict the sample: more than any move gains that is worth trying.
const AGAINST_SAMPLE: f32 = 1000.0;

#[derive(Clone)]
pub struct Guess {
    pub weights: Weights,
    pub steps: Vec<Step>,
    pub habits: Habits,
    pub cost: f32,
    /// The part of the cost that is the same with any names for the cells.
    nameless_cost: f32,
}

/// How far a rival is behind, in nats.
#[derive(Clone, Copy)]
pub struct Margin {
    pub by_text: f32,
    pub by_answers: f32,
}

impl Guess {
    /// With the habits that suit it best, which are sought from `habits` on.
    pub fn new(text: &HeardText, weights: Weights, steps: Vec<Step>, mut habits: Habits) -> Guess {
        let speech = tune_speaker(text, &steps, &sure(&weights.scale()), &mut habits);
        let losses = Losses::new(text, &steps, &habits).cost(&steps);
        let nameless_cost = complexity(&weights.scale()) + speech + losses;
        Guess { weights, steps, habits, nameless_cost, cost: nameless_cost }.with_names_priced(text)
    }

    /// Adds the parts of the cost that depend on which cell is which.
    fn with_names_priced(mut self, text: &HeardText) -> Guess {
        text.note(Work::Pricing);
        self.cost = self.nameless_cost + tune_channel(text, &self.steps, &mut self.habits);
        if !(text.fits_sample)(&self.weights) {
            self.cost += AGAINST_SAMPLE;
        }
        if self.is_like_real() {
            self.cost -= REAL_VIDEO;
        }
        self
    }

    /// Reads the text under `weights`, with what `steps` and `habits` teach.
    pub fn read(
        text: &HeardText,
        weights: Weights,
        steps: &[Step],
        habits: Habits,
        effort: Effort,
    ) -> Guess {
        Guess::new(text, weights, reading(text, weights, steps, &habits, effort), habits)
    }

    /// Reads under `weights` by sound alone, in case this reading has taught its own errors, and then
    /// with what that teaches.
    pub fn afresh(&self, text: &HeardText, weights: Weights, effort: Effort) -> Guess {
        let by_sound = self.habits.by_sound_alone();
        let steps = reading(text, weights, &self.steps, &by_sound, Effort::new(effort.width));
        let has_same_weights = self.weights == weights;
        if has_same_weights && self.steps == steps {
            return self.clone();
        }
        // Tuning is local, so only from the same habits do the costs compare fairly.
        let first = Guess::new(text, weights, steps, self.habits);
        let second = Guess::read(text, weights, &first.steps, first.habits, effort);
        let best = if second.cost < first.cost { second } else { first };
        if has_same_weights && self.cost < best.cost { self.clone() } else { best }
    }

    /// The same reading and numbers, with other names for the cells.
    pub fn renamed(&self, text: &HeardText, names: Names) -> Guess {
        let steps = Change::Rename(names).apply(&self.steps).collect();
        Guess { weights: Weights(names.carry(self.weights.0)), steps, ..*self }
            .with_names_priced(text)
    }

    pub fn beats(&self, other: &Guess) -> bool {
        self.cost < other.cost - LEAST_GAIN
    }

    /// How far `rival` is behind.
    pub fn margin(&self, text: &HeardText, rival: &Guess) -> Margin {
        let by_answers = rival.slips(text) - self.slips(text);
        Margin { by_text: rival.cost - self.cost - SLIPS_COUNTED * by_answers, by_answers }
    }

    /// The cost of the answers that it overrules.
    pub fn slips(&self, text: &HeardText) -> f32 {
        listener::cost(text.heard, &self.steps, &Names::unchanged())
    }

    pub fn is_like_real(&self) -> bool {
        let opening: Vec<Sentence> = opening(&self.steps).collect();
        published::is_like_real(&opening, &self.weights)
    }

    /// The share of the heard sentences that it leaves out, although nothing is plainly amiss with
    /// them.
    pub fn dropped(&self, text: &HeardText) -> f32 {
        let is_dropped = |step: &&Step| step.action == Action::Drop && !text.is_scrap(step.at);
        self.steps.iter().filter(is_dropped).count() as f32 / text.heard.len() as f32
    }

    /// The share of the heard leaves whose winner the weights don't guarantee.
    pub fn defied(&self) -> f32 {
        let leads = Leads::new(&self.weights.scale());
        let nodes = heard_nodes(&self.steps);
        let leaves = nodes.iter().filter(|node| node.winner.is_some());
        let defied = leaves.clone().filter(|leaf| leads.is_defied_by(leaf));
        defied.count() as f32 / leaves.count().max(1) as f32
    }
}

fn reading(
    text: &HeardText,
    weights: Weights,
    steps: &[Step],
    habits: &Habits,
    effort: Effort,
) -> Vec<Step> {
    let learnt = Learnt::new(text, steps, habits);
    let model = learnt.with_weights(&sure(&weights.scale()));
    let mut steps = decode::read(&model, steps, effort);
    hindsight::reconsider(&model, &mut steps);
    steps
}

/// The cost of what was said, under the speaker's best habits.
pub fn tune_speaker(text: &HeardText, steps: &[Step], scale: &Scale, habits: &mut Habits) -> f32 {
    let choices = Choices::new(text, steps);
    outcome::tune(scale, steps.iter().flat_map(Step::nodes), habits)
        + habits.tune(&order::HABITS, |habits| choices.cost(steps, scale, habits))
}

/// The cost of what was written and answered, under the recogniser's best habits.
pub fn tune_channel(text: &HeardText, steps: &[Step], habits: &mut Habits) -> f32 {
    habits.tune(&channel::HABITS, |habits| mentions(text, steps, &Names::unchanged(), habits))
}

/// The cost of what was written and answered, if the cells had `names`.
pub fn mentions(text: &HeardText, steps: &[Step], names: &Names, habits: &Habits) -> f32 {
    channel::cost(text, steps, names, habits)
        + SLIPS_COUNTED * listener::cost(text.heard, steps, names)
}
