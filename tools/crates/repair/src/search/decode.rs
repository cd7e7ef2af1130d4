//! A beam search for the reading that a model makes likeliest.
//!
//! One lost sentence can leave a reading at the wrong depth of the tree. So at the end of each chain,
//! a second beam of *challengers* tries the other branches that could begin there. Such a reading
//! takes over once it has caught up.

use std::mem::take;

use kipagen_rule::board::CELLS;

use super::beam::{Beam, Hypothesis};
use super::offers::Offers;
use super::trail::Trail;
use crate::model::Model;
use crate::path::TreePath;
use crate::progress::Work;
use crate::reading::{Action, Step, replay};
use crate::text::Repeat;

/// The most steps that bridge one gap. Skipping whole subtrees keeps them few.
const LONGEST_BRIDGE: usize = 14;
/// The guide falls only so far behind the best, so that its chance never rounds to nothing.
const WEAKEST_GUIDE: f64 = 1e-100;

/// A challenger is given up when its chance is less than this share of the best.
const WEAKEST_CHALLENGER: f64 = 1e-9;
/// A challenger has caught up when the best is less than so many times as likely.
const CAUGHT_UP: f64 = 3.0;
/// The larger branch of a test has about this share of its sentences.
const LARGER_BRANCH: f64 = 0.6;
/// A branch is expected for so many times its likely length, since lengths vary.
const LENGTH_ALLOWANCE: f64 = 1.2;

/// The beam is so many times wider in the opening, which has nothing above it to go by. No gap makes
/// it wider still.
const MOST_WIDENING: usize = 8;
/// A gap may hide any tests, so the beam gets its usual width again for each so many ticks of it.
const TICKS_PER_WIDENING: usize = 2;
/// With each sentence, a wide beam loses only one in so many of its places, since the marks of a
/// lost passage show only as its chains close.
const NARROWING: usize = 8;
/// How wide a thorough beam is before a fault in its guide.
const WIDTH_FOR_FAULT: usize = 48;
/// How wide it is before the guide loses its place, which may take several faults to explain.
const WIDTH_FOR_LOST_PLACE: usize = 256;
/// A misread sentence nearly always shows within so many.
const LONGEST_DELAY: usize = 30;

/// Which readings are tried.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many hypotheses are kept where nothing is amiss.
    pub width: usize,
    pub opening: Opening,
    /// The beam is wide on the way to each place where the guide is in trouble.
    pub is_thorough: bool,
}

/// How a reading must begin.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Any,
    /// With the published first rule.
    FirstRule,
    /// With a lost sentence.
    Lost,
}

impl Effort {
    /// Enough once there are whole weights, and an earlier reading guides each new one.
    pub const GUIDED: Effort = Effort::new(8);

    pub const fn new(width: usize) -> Effort {
        Effort { width, opening: Opening::Any, is_thorough: false }
    }

    pub fn thorough(self) -> Effort {
        Effort { is_thorough: true, ..self }
    }
}

/// Reads the whole text. `guide` is an earlier reading, or empty. It is never dropped from the beam,
/// so a place that was once found is always found again.
pub fn read(model: &Model, guide: &[Step], effort: Effort) -> Vec<Step> {
    model.text.note(Work::Reading);
    let mut decoder = Decoder::new(model, guide, effort);
    for (at, width) in widths(model, guide, effort).into_iter().enumerate() {
        decoder.advance(at, width);
    }
    let ended = decoder.hypotheses.iter().map(|last| last.times(model.losses.end(last.path)));
    let best = ended.max_by(|a, b| a.chance.total_cmp(&b.chance));
    let actions = decoder.trail.up_to(best.expect("a sentence can always be dropped").latest);
    replay(TreePath::default(), 0, actions).collect()
}

/// The best steps that can stand in the place of `guide`, which is part of a reading.
pub fn read_part(model: &Model, guide: &[Step], width: usize) -> Vec<Step> {
    let (Some(first), Some(last)) = (guide.first(), guide.last()) else { return Vec::new() };
    let mut decoder = Decoder::new(model, guide, Effort::new(width));
    for at in first.at..=last.at {
        decoder.advance(at, width);
    }
    // What follows may resume at any test above, so the very same path must lead there.
    let ends_text = last.at + 1 == model.text.heard.len();
    match decoder.hypotheses.iter().find(|end| ends_text || end.path == last.next().0) {
        Some(best) => replay(first.path, first.at, decoder.trail.up_to(best.latest)).collect(),
        None => guide.to_vec(),
    }
}

/// The beam's width at each heard sentence.
fn widths(model: &Model, guide: &[Step], effort: Effort) -> Vec<usize> {
    let text = model.text;
    let usual = |at: usize| {
        let widening = if at < CELLS {
            MOST_WIDENING
        } else if text.repeats[at] == Repeat::Loop {
            1
        } else {
            text.clock.boundaries[at].gap as usize / TICKS_PER_WIDENING
        };
        effort.width * widening.clamp(1, MOST_WIDENING)
    };
    let mut widths: Vec<usize> = (0..text.heard.len()).map(usual).collect();
    if effort.is_thorough {
        for step in guide {
            let needed = width_before(model, step);
            for width in &mut widths[step.at.saturating_sub(LONGEST_DELAY)..=step.at] {
                *width = needed.max(*width);
            }
        }
    }
    for at in 1..widths.len() {
        let before = widths[at - 1];
        widths[at] = widths[at].max(before - before.div_ceil(NARROWING));
    }
    widths
}

/// The width that a thorough reading needs on the way to a step of its guide.
fn width_before(model: &Model, step: &Step) -> usize {
    let is_unseen_loss = step.is_loss() && model.text.clock.boundaries[step.at].gap == 0;
    if matches!(step.action, Action::Skip | Action::Resume(_)) {
        WIDTH_FOR_LOST_PLACE
    } else if is_unseen_loss || step.nodes().any(|node| model.outcomes.leads.is_defied_by(&node)) {
        WIDTH_FOR_FAULT
    } else {
        0
    }
}

struct Decoder<'a> {
    model: &'a Model<'a>,
    effort: Effort,
    guide: &'a [Step],

    /// The readings of the text so far, the likeliest first.
    hypotheses: Vec<Hypothesis>,
    /// The one that has followed the guide.
    guided: Option<Hypothesis>,
    /// Those that suppose the best one to have lost its place. They start far behind, so they have
    /// a beam of their own until they catch up.
    challengers: Vec<Hypothesis>,
    /// The branches that the best one has expected, each with the heard sentence at which it last
    /// did. If it went into one too soon, a challenger can still go there.
    expected: Vec<(TreePath, usize)>,
    trail: Trail,

    /// These are empty between sentences, and are kept only for their memory.
    next: Beam,
    bridged: Beam,
}

impl<'a> Decoder<'a> {
    fn new(model: &'a Model<'a>, guide: &'a [Step], effort: Effort) -> Decoder<'a> {
        let start = Hypothesis::start(guide.first().map_or(TreePath::default(), |step| step.path));
        Decoder {
            model,
            effort,
            guide,
            hypotheses: vec![start],
            guided: (!guide.is_empty()).then_some(start),
            challengers: Vec::new(),
            expected: Vec::new(),
            trail: Trail::default(),
            next: Beam::default(),
            bridged: Beam::default(),
        }
    }

    /// Accounts for the heard sentence at `at`.
    fn advance(&mut self, at: usize, width: usize) {
        if at > 0 && self.model.text.heard[at - 1].is_else() {
            self.challenge(at);
        }
        let hypotheses = take(&mut self.hypotheses);
        self.hypotheses = self.extend(hypotheses, at, width, 0.0);
        self.advance_challengers(at);
        self.advance_guided(at);

        let best = self.hypotheses[0].chance;
        let needs_sweeping = self.trail.needs_sweeping();
        let mut ends = Vec::new();
        let all = self.hypotheses.iter_mut().chain(&mut self.guided).chain(&mut self.challengers);
        for hypothesis in all {
            hypothesis.chance = (hypothesis.chance / best).max(WEAKEST_GUIDE);
            if needs_sweeping {
                ends.push(&mut hypothesis.latest);
            }
        }
        if needs_sweeping {
            self.trail.sweep(ends);
        }
    }

    /// Adds a challenger for each other branch that may begin at `at`.
    fn challenge(&mut self, at: usize) {
        let best = self.hypotheses[0];
        for branch in best.path.branches() {
            self.expected.retain(|(path, _)| path.board != branch.board);
            self.expected.push((branch, at));
        }
        // A branch can be no further off than the branch before it is long.
        let sentences = self.model.text.heard.len() as f64;
        let length = |path: TreePath| {
            LENGTH_ALLOWANCE * sentences * LARGER_BRANCH.powi(path.board.marks() as i32)
        };
        self.expected.retain(|&(path, since)| ((at - since) as f64) < length(path));
        for &(path, _) in self.expected.iter().filter(|&&(path, _)| path != best.path) {
            let chance = self.model.losses.resume(best.path, path);
            let resumed = best.times(chance).moved(path, best.lag);
            self.challengers.push(resumed.recorded(Action::Resume(path), &mut self.trail));
        }
    }

    /// Those that have caught up join the hypotheses, which have advanced already.
    fn advance_challengers(&mut self, at: usize) {
        let best = self.hypotheses[0].chance;
        let challengers = take(&mut self.challengers);
        for next in self.extend(challengers, at, self.effort.width, best * WEAKEST_CHALLENGER) {
            let covers =
                |other: &Hypothesis| other.state() == next.state() && other.chance >= next.chance;
            if self.hypotheses.iter().any(covers) {
                continue;
            }
            if next.chance > best / CAUGHT_UP {
                self.hypotheses.push(next);
            } else {
                self.challengers.push(next);
            }
        }
        self.hypotheses.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    }

    /// Takes the guide's steps, and keeps where they lead among the hypotheses.
    fn advance_guided(&mut self, at: usize) {
        let Some(mut guided) = self.guided else { return };
        guided.lag = self.model.losses.arrive(at, guided.lag);
        let steps = &self.guide[self.guide.partition_point(|step| step.at < at)..];
        for step in steps.iter().take_while(|step| step.at == at) {
            let (chance, lag) = self.model.losses.of(step, guided.lag);
            let next = guided.times((chance * self.model.chance(step)).min(1.0));
            guided = next.moved(step.next().0, lag).recorded(step.action, &mut self.trail);
        }
        let is_same =
            |other: &&Hypothesis| other.path == guided.path && other.state() == guided.state();
        match self.hypotheses.iter().find(is_same) {
            Some(&same) if same.chance >= guided.chance => guided = same,
            _ => self.hypotheses.push(guided),
        }
        self.guided = Some(guided);
    }

    /// The likeliest ways to account for the heard sentence at `at`, after any that were lost
    /// before it.
    fn extend(
        &mut self,
        mut from: Vec<Hypothesis>,
        at: usize,
        width: usize,
        cutoff: f64,
    ) -> Vec<Hypothesis> {
        let Decoder { model, next, bridged, trail, effort, .. } = self;
        let offers = Offers { model, has_first_rule: effort.opening == Opening::FirstRule };
        for hypothesis in &mut from {
            hypothesis.lag = model.losses.arrive(at, hypothesis.lag);
        }
        next.open(width, cutoff);
        for lost in 0..=LONGEST_BRIDGE {
            let must_lose = effort.opening == Opening::Lost && at == 0 && lost == 0;
            if !must_lose {
                from.iter().for_each(|&hypothesis| offers.hear(hypothesis, at, next));
                // What a loop replaced is lost at its end, not at each of its copies.
                if model.text.repeats[at] == Repeat::Loop {
                    break;
                }
            }
            bridged.open(width, next.cutoff);
            from.iter().for_each(|&hypothesis| offers.lose(hypothesis, at, bridged));
            from = bridged.close(trail);
            if from.is_empty() {
                break;
            }
        }
        next.close(trail)
    }
}
