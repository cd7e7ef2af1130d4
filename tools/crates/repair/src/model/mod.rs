//! How likely a text is, given weights and a reading. Costs are in nats: the negative natural
//! logarithm of a chance.
//!
//! The speaker chooses the `order` of tests, and the weights give each `outcome`. Then some
//! sentences are lost or made up (`losses`), and the rest pass through the recogniser (`channel`)
//! and perhaps a `listener`.

pub mod channel;
mod habits;
mod leads;
pub mod listener;
pub mod losses;
pub mod order;
pub mod outcome;
mod urn;

use kipagen_rule::board::CELLS;
use kipagen_rule::weights::Scale;

use self::channel::Emission;
pub use self::habits::Habits;
pub use self::leads::Leads;
use self::losses::Losses;
use self::order::{Choices, Order};
use self::outcome::Outcomes;
use super::reading::{Action, Step};
use super::text::Text;

/// The cost of all of `chances` together.
pub fn nats(chances: impl Iterator<Item = f32>) -> f32 {
    // A logarithm takes longer than many products.
    let (mut cost, mut product) = (0.0, 1.0);
    for chance in chances {
        product *= f64::from(chance.max(f32::MIN_POSITIVE));
        if product < 1e-200 {
            (cost, product) = (cost - f64::ln(product), 1.0);
        }
    }
    (cost - product.ln()) as f32
}

/// Large weights are many, so each is less likely: fifteen free numbers of about this size.
pub fn complexity(scale: &Scale) -> f32 {
    let sum: f64 = scale.weights.iter().map(|weight| weight - scale.lightest() + 1.0).sum();
    (CELLS - 1) as f32 * sum.ln() as f32
}

/// What one reading teaches about the recogniser and the speaker.
pub struct Learnt<'a> {
    text: &'a Text<'a>,
    habits: Habits,
    emissions: Vec<Emission>,
    losses: Losses<'a>,
    choices: Choices,
}

impl<'a> Learnt<'a> {
    pub fn new(text: &'a Text<'a>, steps: &[Step], habits: &Habits) -> Learnt<'a> {
        let emissions = channel::emissions(text, steps, habits);
        let (losses, choices) = (Losses::new(text, steps, habits), Choices::new(text, steps));
        Learnt { text, habits: *habits, emissions, losses, choices }
    }

    pub fn with_weights(&self, scale: &Scale) -> Model<'_> {
        let Learnt { text, habits, emissions, losses, choices } = self;
        let (order, outcomes) = (Order::new(choices, scale, habits), Outcomes::new(scale, habits));
        Model { text, emissions, losses, order, outcomes, has_first_rule: false }
    }
}

/// That, with weights. It prices each step of another reading by itself, as a beam search needs.
pub struct Model<'a> {
    pub text: &'a Text<'a>,
    /// For each heard sentence.
    pub emissions: &'a [Emission],
    pub losses: &'a Losses<'a>,
    pub order: Order<'a>,
    pub outcomes: Outcomes,
    /// Only readings that open with the published first rule are tried.
    pub has_first_rule: bool,
}

impl Model<'_> {
    /// The chance of a step's words.
    pub fn chance(&self, step: &Step) -> f32 {
        let emission = &self.emissions[step.at];
        let written = match step.taken() {
            Some(said) => emission.of(said),
            None if step.action == Action::Drop => emission.unsaid,
            None => 1.0,
        };
        let free = step.path.board.free();
        let chosen = step.cell().map_or(1.0, |it| self.order.chances(free, step.at)[it.index()]);
        step.nodes().fold(written * chosen, |chance, node| chance * self.outcomes.of(&node))
    }

    pub fn cost(&self, steps: &[Step]) -> f32 {
        nats(steps.iter().map(|step| self.chance(step))) + self.losses.cost(steps)
    }
}
