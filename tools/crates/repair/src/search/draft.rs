//! A reading with rough weights, and the ways in which each is made to suit the other.

use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::weights::Scale;

use super::assumption::Assumption;
use super::decode::{self, Effort};
use super::evidence::TreeEvidence;
use super::flips::flips;
use super::guess::{Guess, tune_channel, tune_speaker};
use super::{fit, hindsight, names, numbers};
use crate::model::losses::Losses;
use crate::model::{Habits, Learnt, outcome};
use crate::reading::{Change, Step};
use crate::text::HeardText;

/// What a flip must gain, in nats: about the cost of the misheard mark that it supposes.
const MISHEARD_MARK: f32 = 4.0;
/// Under rough weights, at least this share of the nodes is taken to be out of place.
const FEWEST_OUTLIERS: f32 = 0.01;
/// The fit widens the range of weights that explain the reading, and narrows that of others. Above
/// this range it is sure enough of them.
const SURE_RANGE: f64 = 7.5;
/// Below this range, all the weights differ by less than the error of a lead.
const FLAT_RANGE: f64 = 1.0;
/// Flat weights make any tree seem redundant, at odds of up to about this.
const MANY_REDUNDANT: f32 = 0.5;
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

    /// Reads the text anew, with what the reading before has taught. It is free of that reading's
    /// errors, but may lose its place where that one didn't.
    pub fn read_anew(&mut self, effort: Effort) {
        self.steps = self.reading(&[], effort);
    }

    /// Reads with the reading before as a guide, so that no place is lost that was once found.
    pub fn read_on(&mut self, effort: Effort) {
        self.steps = self.reading(&self.steps, effort);
    }

    fn reading(&self, guide: &[Step], effort: Effort) -> Vec<Step> {
        let learnt = Learnt::new(self.text, &self.steps, &self.habits);
        let model = learnt.with_weights(&self.scale);
        let mut steps = decode::read(&model, guide, effort);
        hindsight::reconsider(&model, &mut steps);
        steps
    }

    fn evidence(&self) -> TreeEvidence {
        TreeEvidence::new(&self.steps, &self.habits)
    }

    /// Whether the fit has found next to nothing that the weights explain.
    pub fn is_flat(&self) -> bool {
        self.scale.range() < FLAT_RANGE
    }

    /// Fits the weights to the reading, or to one with a mark near the root flipped.
    pub fn fit_weights(&mut self) {
        self.refit();
        let habits = self.habits;
        let cost =
            |scale: &Scale, steps: &[Step]| fit::cost(scale, &TreeEvidence::new(steps, &habits));
        let mut least = cost(&self.scale, &self.steps);
        for flip in flips(&self.steps, &self.scale, &habits) {
            let flipped = cost(&flip.rough, &flip.steps) + MISHEARD_MARK;
            if flipped < least {
                least = flipped;
                self.steps = flip.steps;
                self.scale = flip.rough;
            }
        }
    }

    /// A fit that assumes too few redundant tests gives blurred weights, which show only a part of
    /// them. So it is repeated while that part grows.
    fn refit(&mut self) {
        let mut evidence = self.evidence();
        loop {
            self.scale = fit::refit(self.scale.clone(), &evidence);
            let mut shown = self.habits;
            outcome::tune(&self.scale, evidence.nodes.iter().copied(), &mut shown);
            if shown.redundancy <= evidence.redundancy.max(MANY_REDUNDANT) {
                return;
            }
            evidence.redundancy = shown.redundancy;
            self.habits.redundancy = shown.redundancy;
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
        let rounded = numbers::rounded(&self.scale, heaviest, &self.evidence());
        let weights = numbers::canonical(&rounded)?;
        Some(Guess::read(self.text, weights, &self.steps, self.habits.for_whole_weights(), effort))
    }

    /// Moves the cells that are tested least further from the rest. Most of the tree has those cells
    /// shared evenly, so few leaves tell how far out they are. If they are too moderate, a reading
    /// invents tests to suit them, while it takes the opposite error as it is.
    pub fn stretch(&mut self) {
        let evidence = self.evidence();
        let heavy: Vec<Cell> = self.scale.sorted(u16::MAX).skip(CELLS / 2).collect();
        let distance = STRETCH * self.scale.range();
        let mut weights = self.scale.weights;
        // The rarest is stretched, then the two rarest, and so on. The best of those is kept.
        let with_one_more = |cell: Cell| {
            weights[cell.index()] += if heavy.contains(&cell) { distance } else { -distance };
            let scale = Scale::new(weights);
            (fit::cost(&scale, &evidence), scale)
        };
        let rare = names::rarest_first(&self.steps).into_iter().take(names::RARE_CELLS);
        if let Some((_, scale)) = rare.map(with_one_more).min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.scale = fit::with_range(&scale, fit::ROUGH_RANGE);
        }
    }
}
