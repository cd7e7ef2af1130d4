//! How likely a text is, given weights and a reading. Costs are in nats: the negative natural
//! logarithm of a chance.
//!
//! The speaker chooses the `order` of tests, and the weights give each `outcome`. Then some
//! sentences are lost or made up (`losses`), and the rest pass through the recogniser (`channel`)
//! and perhaps a `listener`.

pub mod channel;
mod emission;
mod habits;
mod inversions;
mod leads;
pub mod listener;
pub mod losses;
mod nats;
pub mod order;
pub mod outcome;
mod urn;

use kipagen_rule::board::CELLS;
use kipagen_rule::weights::Scale;

pub use self::emission::Emission;
pub use self::habits::Habits;
pub use self::leads::Leads;
use self::losses::Losses;
use self::nats::nats;
use self::order::{Choices, TestOrder};
use self::outcome::Outcomes;
use crate::reading::{Action, Step};
use crate::text::HeardText;

/// The cost of the weights themselves: fifteen free numbers of about this size. There are many large
/// weights, so each is less likely.
pub fn complexity(scale: &Scale) -> f32 {
    let sum: f64 = scale.weights.iter().map(|weight| weight - scale.lightest() + 1.0).sum();
    (CELLS - 1) as f32 * sum.ln() as f32
}

/// What one reading teaches about the recogniser and the speaker.
pub struct Learnt<'a> {
    text: &'a HeardText<'a>,
    habits: Habits,
    emissions: Vec<Emission>,
    losses: Losses<'a>,
    choices: Choices,
}

impl<'a> Learnt<'a> {
    pub fn new(text: &'a HeardText<'a>, steps: &[Step], habits: &Habits) -> Learnt<'a> {
        Learnt {
            text,
            habits: *habits,
            emissions: channel::emissions(text, steps, habits),
            losses: Losses::new(text, steps, habits),
            choices: Choices::new(text, steps),
        }
    }

    pub fn with_weights(&self, scale: &Scale) -> Model<'_> {
        Model {
            text: self.text,
            emissions: &self.emissions,
            losses: &self.losses,
            order: TestOrder::new(&self.choices, scale, &self.habits),
            outcomes: Outcomes::new(scale, &self.habits),
        }
    }
}

/// What was [`Learnt`], together with weights. It prices each step of another reading by itself, as
/// a beam search needs.
pub struct Model<'a> {
    pub text: &'a HeardText<'a>,
    /// For each heard sentence.
    pub emissions: &'a [Emission],
    pub losses: &'a Losses<'a>,
    pub order: TestOrder<'a>,
    pub outcomes: Outcomes,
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
        let chosen =
            step.cell().map_or(1.0, |cell| self.order.chances(free, step.at)[cell.index()]);
        step.nodes().fold(written * chosen, |chance, node| chance * self.outcomes.of(&node))
    }

    pub fn cost(&self, steps: &[Step]) -> f32 {
        nats(steps.iter().map(|step| self.chance(step))) + self.losses.cost(steps)
    }
}
