//! Made-up games, and ways to put them through repair.

mod measures;
mod moves;
mod refused;
mod repaired;
mod work;

use fastrand::Rng;
use kipagen_captions::{self as captions, sentences};
use kipagen_rule::board::{Board, Cell, Mark, cells_in};
use kipagen_rule::grow::{self, First, Order, Style};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{self, Weights};

use super::doubts::{Doubt, Matter};
use super::path::TreePath;
use super::reading::{Action, Names, Step, replay};
use super::search::{Effort, Guess, Move, Optimum};
use super::text::HeardText;
use super::*;
use crate::synth::{self, Errors};

pub fn as_heard(sentences: &[Sentence]) -> Vec<Heard> {
    sentences.iter().map(|&sentence| Heard::new(0..0, Some(sentence))).collect()
}

/// The reading that takes each sentence as it is.
fn steps_of(said: &[Sentence]) -> Vec<Step> {
    replay(TreePath::default(), 0, said.iter().map(|&said| Action::Take(said))).collect()
}

pub struct Planted {
    pub said: Vec<Sentence>,
    pub weights: Weights,
    pub rng: Rng,
}

/// Any game of this style.
pub fn game(seed: u64, style: Style) -> Planted {
    let mut rng = Rng::with_seed(seed);
    plant(grow::draw_weights(&mut rng), style, rng)
}

/// A game with these weights. They decide which cells are tested where.
fn game_of(weights: [u32; 16]) -> Planted {
    plant(Weights(weights), Style::default(), Rng::with_seed(0))
}

fn plant(weights: Weights, style: Style, mut rng: Rng) -> Planted {
    let tree = grow::grow(&weights, style, &mut rng);
    let weights = weights::solve(&tree.results()).unwrap();
    Planted { said: tree.sentences().to_vec(), weights, rng }
}

impl Planted {
    /// The true reading.
    pub fn steps(&self) -> Vec<Step> {
        steps_of(&self.said)
    }

    fn misheard(&mut self, rate: f64) -> Vec<Heard> {
        as_heard(&synth::mishear(&self.said, rate, Errors::EachTime, &mut self.rng))
    }

    fn recognised(&mut self, level: f64, errors: Errors) -> Result<Repaired, Rejection> {
        let stream =
            captions::read(synth::recognise(&self.said, level, errors, &mut self.rng).as_bytes())
                .unwrap();
        repair(&sentences::read(&stream).unwrap().heard, &stream.cues(), &|_| true, &|_| {})
    }

    #[track_caller]
    fn repairs(&self, heard: &[Heard]) -> (Repaired, Vec<Edit>) {
        let repaired = repair(heard, &[], &|_| true, &|_| {}).unwrap();
        assert_eq!(repaired.weights, self.weights);
        let edits = edits(&repaired.tree, &repaired.origins, heard);
        (repaired, edits)
    }
}

#[track_caller]
fn refuses(sentences: &[Sentence]) -> Rejection {
    repair(&as_heard(sentences), &[], &|_| true, &|_| {}).err().expect("it should be refused")
}

#[track_caller]
fn gravest_doubt(sentences: &[Sentence]) -> Doubt {
    repair(&as_heard(sentences), &[], &|_| true, &|_| {}).unwrap().doubts.remove(0)
}

/// The moves alone, with no start.
fn descended_from(text: &HeardText, weights: Weights) -> Optimum {
    let habits = model::Habits::default().for_whole_weights();
    let guess = Guess::read(text, weights, &[], habits, Effort::GUIDED);
    search::descend(text, guess, &Move::ALL, Effort::GUIDED).unwrap()
}

/// The first 200 sentences with their times, but for three that are lost after the first 100.
pub fn timed_with_a_loss(said: &[Sentence]) -> (Vec<Heard>, Vec<(usize, Time)>) {
    let mut heard = Vec::new();
    let mut cues = Vec::new();
    let mut ticks = 0;
    for (index, &sentence) in said.iter().enumerate().take(200) {
        if !(100..103).contains(&index) {
            cues.push((10 * index, Time { millis: 450 * ticks as u32 }));
            heard.push(Heard::new(10 * index..10 * index + 9, Some(sentence)));
        }
        ticks += text::duration(sentence);
    }
    (heard, cues)
}
