//! A reading with rough weights, and the ways in which each is made to suit the other.

use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::weights::Scale;

use super::assumption::Assumption;
use super::decode::{self, Effort};
use super::flips::flips;
use super::guess::{Guess, tune_channel, tune_speaker};
use super::{fit, hindsight, names, numbers};
use crate::model::losses::Losses;
use crate::model::{Habits, Learnt};
use crate::reading::{Change, Step, heard_nodes};
use crate::text::HeardText;

/// What a flip must gain, in nats: about the cost of the misheard mark that it supposes.
const MISHEARD_MARK: f32 = 4.0;
/// Rough weights are never trusted at more than this share of nodes short of all.
const FEWEST_OUTLIERS: f32 = 0.01;
/// The fit widens the range of weights that explain the reading, and narrows that of others. Above
/// this range it is sure enough of them.
const SURE_RANGE: f64 = 7.5;
/// A cell is stretched by this share of the range, which takes it past any other.
const STRETCH: f64 = 0.5;

pub struct Draft<'a> {
    text: &'a HeardText<'a>,
    /// Empty before the first reading.
    pub steps: Vec<Step>,
    scale: Scale,
    habits: Habits,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a HeardText<'a>, assumption: Assumption) -> Draft<'a> {
        let scale = assumption.first_scale(text.heard);
        Draft { text, steps: Vec::new(), scale, habits: assumption.first_habits() }
    }

    /// Reads the text anew, with what the reading before has taught.
    pub fn read(&mut self, effort: Effort) {
        let learnt = Learnt::new(self.text, &self.steps, &self.habits);
        let model = learnt.with_weights(&self.scale);
        self.steps = decode::read(&model, &[], effort);
        hindsight::reconsider(&model, &mut self.steps);
    }

    /// Fits the weights to the reading, or to one with a mark near the root flipped.
    pub fn fit_weights(&mut self) {
        let cost = |scale: &Scale, steps: &[Step]| fit::cost(scale, &heard_nodes(steps));
        self.scale = fit::refit(self.scale.clone(), &heard_nodes(&self.steps));
        let mut least = cost(&self.scale, &self.steps);
        for flip in flips(&self.steps, &self.scale) {
            let flipped = cost(&flip.rough, &flip.steps) + MISHEARD_MARK;
            if flipped < least {
                least = flipped;
                self.steps = flip.steps;
                self.scale = flip.rough;
            }
        }
    }

    /// Gives the cells of the reading the names that they sound like.
    pub fn name_cells(&mut self) {
        let names = names::likeliest(self.text, &self.steps, &self.habits.by_sound_alone(), 0.0);
        self.steps = Change::Rename(names).apply(&self.steps).collect();
        self.scale = Scale::new(names.carry(self.scale.weights));
    }

    pub fn learn_recogniser(&mut self) {
        tune_channel(self.text, &self.steps, &mut self.habits);
    }

    pub fn assume_usual_habits(&mut self) {
        self.habits = Habits::default();
    }

    /// Gives the cost of what was said and lost. That of the words is left out, since it is not
    /// learnt in every round.
    pub fn learn_speaker(&mut self) -> f32 {
        let Draft { text, steps, scale, habits } = self;
        let cost =
            tune_speaker(text, steps, scale, habits) + Losses::new(text, steps, habits).cost(steps);
        // A reading that is trusted too far only finds itself again.
        habits.precedent = habits.precedent.max(Habits::default().precedent);
        habits.outliers = habits.outliers.max(FEWEST_OUTLIERS);
        cost
    }

    /// With the weights rounded to at most `heaviest`. None unless the fit is sure of them.
    pub fn rounded(&self, heaviest: u32, effort: Effort) -> Option<Guess> {
        if self.scale.range() <= SURE_RANGE {
            return None;
        }
        let rounded = numbers::rounded(&self.scale, heaviest, &heard_nodes(&self.steps));
        let weights = numbers::canonical(&rounded)?;
        Some(Guess::read(self.text, weights, &self.steps, self.habits.for_whole_weights(), effort))
    }

    /// Moves the cells that are tested least further from the rest. Most of the tree has those cells
    /// shared evenly, so few leaves tell how far out they are. If they are too moderate, a reading
    /// invents tests to suit them, while it takes the opposite error as it is.
    pub fn stretch(&mut self) {
        let nodes = heard_nodes(&self.steps);
        let heavy: Vec<Cell> = self.scale.sorted(u16::MAX).skip(CELLS / 2).collect();
        let distance = STRETCH * self.scale.range();
        let mut weights = self.scale.weights;
        // The rarest is stretched, then the two rarest, and so on. The best of those is kept.
        let with_one_more = |cell: Cell| {
            weights[cell.index()] += if heavy.contains(&cell) { distance } else { -distance };
            let scale = Scale::new(weights);
            (fit::cost(&scale, &nodes), scale)
        };
        let rare = names::rarest_first(&self.steps).into_iter().take(names::RARE_CELLS);
        if let Some((_, scale)) = rare.map(with_one_more).min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.scale = fit::with_range(&scale, fit::ROUGH_RANGE);
        }
    }
}
