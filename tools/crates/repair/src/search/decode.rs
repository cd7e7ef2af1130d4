//! A beam search for the reading that a model makes likeliest.

use std::mem::take;

use kipagen_rule::board::CELLS;

use super::beam::{Beam, Hypothesis, Trail, record};
use crate::model::Model;
use crate::path::Path;
use crate::reading::{Action, Step, replay};
use crate::text::Repeat;

/// Steps that bridge one gap. Skipping whole subtrees keeps them few.
const LONGEST_BRIDGE: usize = 14;
/// A challenger is given up when its chance is less than this share of the best.
const WEAKEST_CHALLENGER: f64 = 1e-9;

/// How wide a thorough beam is before a fault in its guide, and before the guide loses its place.
const WIDTH_FOR_FAULT: usize = 48;
const WIDTH_FOR_LOST_PLACE: usize = 256;
/// A misread sentence nearly always shows within so many.
const LONGEST_DELAY: usize = 30;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many hypotheses are kept where nothing is amiss.
    pub width: usize,
    /// Only readings in which the first sentence was lost are tried.
    pub lost_opening: bool,
    /// The beam is wide on the way to each place where the guide is in trouble.
    pub is_thorough: bool,
}

impl Effort {
    pub fn new(width: usize) -> Effort {
        Effort { width, lost_opening: false, is_thorough: false }
    }

    pub fn thorough(self) -> Effort {
        Effort { is_thorough: true, ..self }
    }
}

/// The hypotheses at some place in the text, and the cost of the best.
#[derive(Clone)]
struct Front {
    hypotheses: Vec<Hypothesis>,
    /// The one that has followed the guide.
    guided: Option<Hypothesis>,
    /// Those that suppose the best one to have lost its place. They start far behind, so they have
    /// a beam of their own until they catch up.
    challengers: Vec<Hypothesis>,
    /// The branches that the best one has expected, each with the heard sentence at which it last
    /// did. If it went into one too soon, a challenger can still go there.
    expected: Vec<(Path, usize)>,
    width: usize,
}

struct Decoder<'a> {
    model: &'a Model<'a>,
    effort: Effort,
    /// An earlier reading, or none. It is never dropped from the beam, so a place that was once
    /// found is always found again.
    guide: &'a [Step],
    next: Beam,
    bridged: Beam,
    trail: Trail,
}

impl Model<'_> {
    /// Reads the whole text.
    pub fn read(&self, guide: &[Step], effort: Effort) -> Vec<Step> {
        let (mut decoder, mut front) = Decoder::new(self, guide, effort);
        let least = if effort.is_thorough { self.widths(guide) } else { Vec::new() };
        for (at, boundary) in self.text.clock.boundaries.iter().enumerate() {
            // The opening has nothing above it to go by, and a gap may hide any number of tests.
            let gap = if self.text.repeats[at] == Repeat::Loop { 0 } else { boundary.gap as usize };
            let times = if at < CELLS { usize::MAX } else { gap / 2 }.clamp(1, 8);
            // The marks of a lost passage show only as its chains close.
            let wanted = (effort.width * times).max(least.get(at).copied().unwrap_or(0));
            front.width = wanted.max(front.width - front.width.div_ceil(8));
            decoder.advance(&mut front, at);
        }
        let hypotheses = front.hypotheses.into_iter();
        let ended = hypotheses.map(|it| it.times(self.losses.end(it.path)));
        let best = ended.max_by(|a, b| a.chance.total_cmp(&b.chance));
        let actions = best.expect("a sentence can always be dropped").actions(&decoder.trail);
        replay(Path::default(), 0, actions).collect()
    }

    /// For each heard sentence, the width that a thorough reading needs there.
    fn widths(&self, guide: &[Step]) -> Vec<usize> {
        let defies = |node| self.outcomes.leads.is_defied_by(&node);
        let mut widths = vec![0; self.text.heard.len()];
        for step in guide {
            let is_unseen = step.is_loss() && self.text.clock.boundaries[step.at].gap == 0;
            let width = match step.action {
                Action::Skip | Action::Resume(_) => WIDTH_FOR_LOST_PLACE,
                _ if is_unseen || step.nodes().any(defies) => WIDTH_FOR_FAULT,
                _ => continue,
            };
            let before = &mut widths[step.at.saturating_sub(LONGEST_DELAY)..=step.at];
            before.iter_mut().for_each(|it| *it = width.max(*it));
        }
        widths
    }

    /// The best steps that can stand in the place of `guide`, which is part of a reading.
    pub fn read_part(&self, guide: &[Step], width: usize) -> Vec<Step> {
        let (Some(first), Some(last)) = (guide.first(), guide.last()) else { return Vec::new() };
        let (mut decoder, mut front) = Decoder::new(self, guide, Effort::new(width));
        (first.at..=last.at).for_each(|at| decoder.advance(&mut front, at));
        // What follows may resume at any test above, so the very same path must lead there.
        let joins =
            |it: &&Hypothesis| it.path == last.next().0 || last.at + 1 == self.text.heard.len();
        let best = front.hypotheses.iter().find(joins);
        best.map_or(guide.to_vec(), |it| {
            replay(first.path, first.at, it.actions(&decoder.trail)).collect()
        })
    }
}

impl<'a> Decoder<'a> {
    fn new(model: &'a Model<'a>, guide: &'a [Step], effort: Effort) -> (Decoder<'a>, Front) {
        let start = Hypothesis::start(guide.first().map_or(Path::default(), |step| step.path));
        let guided = Some(start).filter(|_| !guide.is_empty());
        let (next, bridged, trail) = Default::default();
        let front = Front {
            hypotheses: vec![start],
            guided,
            challengers: Vec::new(),
            expected: Vec::new(),
            width: effort.width,
        };
        (Decoder { model, effort, guide, next, bridged, trail }, front)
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
        from.iter_mut().for_each(|it| it.lag = model.losses.arrive(at, it.lag));
        next.open(width, cutoff);
        for bridge in 0..=LONGEST_BRIDGE {
            let may_hear = at + bridge > 0 || !effort.lost_opening;
            from.iter().filter(|_| may_hear).for_each(|&it| model.hear(it, at, next));
            // What a loop replaced is lost at its end, not at each of its copies.
            if model.text.repeats[at] == Repeat::Loop && may_hear {
                break;
            }
            bridged.open(width, next.cutoff);
            from.iter().for_each(|&hypothesis| model.lose(hypothesis, at, bridged));
            from = bridged.close(trail);
            if from.is_empty() {
                break;
            }
        }
        next.close(trail)
    }

    /// Adds a challenger for each other branch that may begin at `at`.
    fn challenge(&mut self, front: &mut Front, at: usize) {
        let best = front.hypotheses[0];
        for branch in best.path.branches() {
            front.expected.retain(|it| it.0.board != branch.board);
            front.expected.push((branch, at));
        }
        // It can be no further off than the branch before it is long, and the larger branch of a
        // test has about 0.6 of the sentences.
        let sentences = self.model.text.heard.len() as f64;
        let length = |path: Path| 1.2 * sentences * 0.6f64.powi(path.board.marks() as i32);
        front.expected.retain(|&(path, since)| ((at - since) as f64) < length(path));
        for &(path, _) in front.expected.iter().filter(|it| it.0 != best.path) {
            let resumed =
                best.times(self.model.losses.resume(best.path, path)).moved(path, best.lag);
            front.challengers.push(record(resumed, Action::Resume(path), &mut self.trail));
        }
    }

    fn advance(&mut self, front: &mut Front, at: usize) {
        if at > 0 && self.model.text.heard[at - 1].is_else() {
            self.challenge(front, at);
        }
        let mut hypotheses = self.extend(take(&mut front.hypotheses), at, front.width, 0.0);
        let best = hypotheses[0].chance;
        let challengers = take(&mut front.challengers);
        for it in self.extend(challengers, at, self.effort.width, best * WEAKEST_CHALLENGER) {
            if hypotheses
                .iter()
                .any(|other| other.state() == it.state() && other.chance >= it.chance)
            {
                continue;
            }
            let has_caught_up = it.chance > best / 3.0;
            if has_caught_up { &mut hypotheses } else { &mut front.challengers }.push(it);
        }
        hypotheses.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        front.hypotheses = hypotheses;
        front.guided = front.guided.map(|guided| {
            let guided = self.follow(guided, at);
            let is_same = |it: &&Hypothesis| it.path == guided.path && it.state() == guided.state();
            let kept =
                front.hypotheses.iter().find(is_same).filter(|it| it.chance >= guided.chance);
            kept.copied().unwrap_or_else(|| {
                front.hypotheses.push(guided);
                guided
            })
        });
        let best = front.hypotheses[0].chance;
        for hypothesis in
            front.hypotheses.iter_mut().chain(&mut front.guided).chain(&mut front.challengers)
        {
            // The guide falls only so far behind, so that its chance never rounds to nothing.
            hypothesis.chance = (hypothesis.chance / best).max(1e-100);
        }
    }

    /// Takes the guide's steps for the heard sentence at `at`.
    fn follow(&mut self, mut from: Hypothesis, at: usize) -> Hypothesis {
        from.lag = self.model.losses.arrive(at, from.lag);
        let steps = &self.guide[self.guide.partition_point(|step| step.at < at)..];
        for step in steps.iter().take_while(|step| step.at == at) {
            let (chance, lag) = self.model.losses.of(step, from.lag);
            let next =
                from.times((chance * self.model.chance(step)).min(1.0)).moved(step.next().0, lag);
            from = record(next, step.action, &mut self.trail);
        }
        from
    }
}
