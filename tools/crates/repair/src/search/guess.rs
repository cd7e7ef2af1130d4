//! Whole weights with a reading, and the one cost by which all of them are compared.

use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::{Scale, Weights};

use super::decode::Effort;
use crate::model::losses::Losses;
use crate::model::order::{self, Choices};
use crate::model::outcome::{self, Outcomes, sure};
use crate::model::{Habits, Leads, Learnt, channel, complexity, listener};
use crate::reading::{Names, Node, Step, heard_nodes};
use crate::text::Text;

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
}

/// How far a rival is behind, in nats.
#[derive(Clone, Copy)]
pub struct Margin {
    pub by_text: f32,
    pub by_answers: f32,
}

impl Guess {
    /// With the habits that suit it best, which are sought from `habits` on.
    pub fn new(text: &Text, weights: Weights, steps: Vec<Step>, mut habits: Habits) -> Guess {
        let speech = tune_speaker(text, &steps, &sure(&weights.scale()), &mut habits);
        let cost = complexity(&weights.scale())
            + speech
            + Losses::new(text, &steps, &habits).cost(&steps)
            + tune_channel(text, &steps, &mut habits)
            + if (text.fits_sample)(&weights) { 0.0 } else { AGAINST_SAMPLE };
        let guess = Guess { weights, steps, habits, cost };
        Guess { cost: cost - REAL_VIDEO * f32::from(guess.is_like_real()), ..guess }
    }

    /// Reads the text under `weights`, with what `steps` and `habits` teach.
    pub fn read(
        text: &Text,
        weights: Weights,
        steps: &[Step],
        habits: Habits,
        effort: Effort,
    ) -> Guess {
        Guess::new(text, weights, reading(text, weights, steps, &habits, effort), habits)
    }

    /// Reads under `weights` by sound alone, in case this reading has taught its own errors, and then
    /// with what that teaches.
    pub fn afresh(&self, text: &Text, weights: Weights, effort: Effort) -> Guess {
        let (by_sound, quick) = (self.habits.by_sound_alone(), Effort::new(effort.width));
        let steps = reading(text, weights, &self.steps, &by_sound, quick);
        let own = Some(self).filter(|it| it.weights == weights);
        if own.is_some_and(|it| it.steps == steps) {
            return self.clone();
        }
        // Tuning is local, so only from the same habits do the costs compare fairly.
        let first = Guess::new(text, weights, steps, self.habits);
        let second = Guess::read(text, weights, &first.steps, first.habits, effort);
        let cheaper = |a: Guess, b: Guess| if b.cost < a.cost { b } else { a };
        own.cloned().into_iter().fold(cheaper(first, second), cheaper)
    }

    /// A gain of less than a nat may be no more than the coarse steps of the habits.
    pub fn beats(&self, other: &Guess) -> bool {
        self.cost < other.cost - 1.0
    }

    /// How far `rival` is behind.
    pub fn margin(&self, text: &Text, rival: &Guess) -> Margin {
        let by_answers = rival.slips(text) - self.slips(text);
        Margin { by_text: rival.cost - self.cost - SLIPS_COUNTED * by_answers, by_answers }
    }

    /// The cost of the answers that it overrules.
    pub fn slips(&self, text: &Text) -> f32 {
        listener::cost(text.heard, &self.steps, &Names::cycle(&[]))
    }

    pub fn is_like_real(&self) -> bool {
        let opening: Vec<Sentence> = self.steps.iter().filter_map(Step::said).take(4).collect();
        published::is_like_real(&opening, &self.weights)
    }

    /// The share of the heard leaves whose winner the weights don't guarantee.
    pub fn defied(&self) -> f32 {
        let (leads, nodes) = (Leads::new(&self.weights.scale()), heard_nodes(&self.steps));
        let leaves = nodes.iter().filter(|it| it.winner.is_some());
        let defied = leaves.clone().filter(|leaf| leads.is_defied_by(leaf));
        defied.count() as f32 / leaves.count().max(1) as f32
    }
}

fn reading(
    text: &Text,
    weights: Weights,
    steps: &[Step],
    habits: &Habits,
    effort: Effort,
) -> Vec<Step> {
    let learnt = Learnt::new(text, steps, habits);
    let model = learnt.with_weights(&sure(&weights.scale()));
    let mut steps = model.read(steps, effort);
    model.reconsider(&mut steps);
    steps
}

/// The cost of what was said, under the speaker's best habits.
pub fn tune_speaker(text: &Text, steps: &[Step], scale: &Scale, habits: &mut Habits) -> f32 {
    let (nodes, choices): (Vec<Node>, _) =
        (steps.iter().flat_map(Step::nodes).collect(), Choices::new(text, steps));
    habits.tune(&outcome::HABITS, |it| Outcomes::new(scale, it).cost(&nodes))
        + habits.tune(&order::HABITS, |it| choices.cost(steps, scale, it))
}

/// The cost of what was written and answered, under the recogniser's best habits.
pub fn tune_channel(text: &Text, steps: &[Step], habits: &mut Habits) -> f32 {
    habits.tune(&channel::HABITS, |it| mentions(text, steps, &Names::cycle(&[]), it))
}

/// The only part of the cost that depends on which cell is which.
pub fn mentions(text: &Text, steps: &[Step], names: &Names, habits: &Habits) -> f32 {
    channel::cost(text, steps, names, habits)
        + SLIPS_COUNTED * listener::cost(text.heard, steps, names)
}
