//! Decoding and re-estimating in turn, each making the other better (stochastic EM).

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::decode::{Decoder, Effort};
use super::reading::{Action, Reading, choices};
use crate::deriving::repair::channel::{Channel, Mentions, Names, Text, same_names};
use crate::deriving::repair::speaker::{Outcomes, RareCells, Rough, TestOrder, leap, misfits};
use crate::deriving::repair::thresholds::*;
use crate::deriving::sentences::Sentence;
use crate::deriving::weights::Scale;

/// All that has been learnt about one transcript.
#[derive(Clone)]
pub struct Estimate<'a> {
    pub text: &'a Text<'a>,
    pub reading: Reading,
    pub channel: Channel,
    pub order: TestOrder,
    pub rough: Rough,
    /// Hypotheses carried one step so far, by it and its clones.
    work: Arc<AtomicUsize>,
    rng: Rng,
}

impl<'a> Estimate<'a> {
    pub fn new(text: &'a Text<'a>, seed: u64, rare_cells: RareCells) -> Estimate<'a> {
        Estimate {
            text,
            reading: Reading::default(),
            channel: Channel::first_guess(text),
            order: TestOrder::from_text(text.heard, rare_cells),
            rough: Rough::from_text(text.heard),
            work: Arc::default(),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn decoder<'b>(&'b self, outcomes: &'b Outcomes) -> Decoder<'b> {
        Decoder { text: self.text, channel: &self.channel, order: &self.order, outcomes }
    }

    /// Draws a reading with no weights, which teaches the channel and the order of tests.
    pub fn start(&mut self, lost_opening: bool) {
        let mut rng = self.rng.fork();
        self.read(&Outcomes::Blind, lost_opening, Some(&mut rng));
    }

    /// Fits rough weights to the reading, as surely as the schedule allows in this round.
    pub fn fit(&mut self, round: usize) {
        let (outliers, spread) = SCHEDULE[round.min(SCHEDULE.len() - 1)];
        let heard = self.text.heard;
        let nodes = self.reading.observations(heard);
        self.rough = leap(self.rough.refit(&nodes, spread), &nodes).refit(&nodes, spread);

        // If a mark near the root is wrong, the fit splits the difference, and then neither mark
        // looks better. So each is tried the other way with a fit of its own.
        let cost = |estimate: &Estimate, reading: &Reading, rough: &Rough| {
            estimate.cost_of(reading, &Outcomes::rough(rough, outliers))
        };
        let mut least = cost(self, &self.reading, &self.rough);
        for start in 0..self.reading.steps.len() {
            let Some(cell) = self.reading.steps[start].said().and_then(Sentence::cell) else {
                continue;
            };
            if self.reading.subtree(start).len() * WEIGHTY_PART < self.reading.steps.len()
                || self.reading.steps[start].path.board.marks() > 2
            {
                continue;
            }
            let mut reading = self.reading.clone();
            reading.flip(start);
            let nodes = reading.observations(heard);
            let rough = self.rough.with_best_weight(cell, &nodes).refit(&nodes, spread);
            let flipped = cost(self, &reading, &rough);
            if flipped < least {
                (least, self.reading, self.rough) = (flipped, reading, rough);
            }
        }
    }

    /// Draws a reading under the rough weights.
    pub fn reread(&mut self, round: usize) {
        let (outliers, _) = SCHEDULE[round.min(SCHEDULE.len() - 1)];
        let mut rng = self.rng.fork();
        self.read(&Outcomes::rough(&self.rough, outliers), false, Some(&mut rng));
    }

    /// The share of nodes that the rough weights fail on. Tests that could have been leaves are
    /// left out, since a tree need not be minimal.
    pub fn misfit(&self) -> f32 {
        let mut leaves = self.reading.observations(self.text.heard);
        leaves.retain(|node| node.winner.is_some());
        misfits(&self.rough.scale(), &leaves).count() as f32 / (1 + 2 * leaves.len()) as f32
    }

    pub fn work(&self) -> usize {
        self.work.load(Relaxed)
    }

    pub fn is_spent(&self) -> bool {
        self.work() > WORK_OF_A_START * self.text.funded()
    }

    /// Drops the reading, and keeps only what it taught outside `stretch`.
    pub fn forget(&mut self, stretch: &Range<usize>) {
        self.reading.steps.retain(|step| !stretch.contains(&step.at));
        self.channel = Channel::estimate(self.text, &self.reading.usage(self.text.heard.len()));
        self.order = self.order.relearnt(choices(self.reading.steps.iter()));
        self.reading.steps.clear();
    }

    pub fn is_in_place(&self) -> bool {
        !self.reading.steps.iter().any(|step| matches!(step.action, Action::Resume { .. }))
    }

    pub fn cost_of(&self, reading: &Reading, outcomes: &Outcomes) -> f32 {
        let decoder = self.decoder(outcomes);
        reading.steps.iter().map(|step| decoder.cost(step)).sum()
    }

    /// Decodes the text and re-estimates the channel. The cells may get other names on the way.
    pub fn read(
        &mut self,
        outcomes: &Outcomes,
        lost_opening: bool,
        rng: Option<&mut Rng>,
    ) -> Names {
        let count = self.text.heard.len();
        let times = if matches!(outcomes, Outcomes::Exact(..)) { EXACT_ALLOWANCE } else { 1 };
        let effort = Effort {
            width: WIDTH,
            allowance: times * ALLOWANCE * self.text.funded(),
            lost_opening,
        };
        let decoder = self.decoder(outcomes);
        let (mut reading, work) = decoder.decode(&self.reading.steps, 0..count, effort, rng);
        decoder.reconsider(&mut reading);
        self.work.fetch_add(work + WORK_OF_ESTIMATING * count, Relaxed);

        let names = Mentions::new(self.text, &reading.usage(count)).likeliest_names();
        self.reading = if names == same_names() { reading } else { reading.renamed(&names) };
        self.rough = self.rough.with_weights(&renamed(&self.rough.scale(), &names));
        self.channel = Channel::estimate(self.text, &self.reading.usage(count));
        self.order = self.order.relearnt(choices(self.reading.steps.iter()));
        names
    }
}

pub fn renamed(scale: &Scale, names: &Names) -> Scale {
    let mut weights = scale.weights;
    for (name, weight) in names.iter().zip(scale.weights) {
        weights[name.index()] = weight;
    }
    Scale::new(weights)
}
