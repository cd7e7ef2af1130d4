//! A beam search for the reading that a model makes likeliest.

use std::ops::Range;

use super::beam::{Beam, Hypothesis, Trail, record};
use crate::deriving::repair::model::Model;
use crate::deriving::repair::path::Path;
use crate::deriving::repair::reading::{Step, replay};
use crate::deriving::repair::text::Repeat;

/// Steps that bridge one gap. Skipping whole subtrees keeps them few.
const LONGEST_BRIDGE: usize = 14;
/// A block of sentences that costs `STUMBLE` more than usual is read again with a wide beam, and so
/// are the two blocks on each side of it.
const BLOCK: usize = 16;
const STUMBLE: f32 = 15.0;
/// That beam is this many times as wide. So is the one at the start, where nothing is settled yet.
const WIDENING: usize = 16;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many hypotheses are kept where nothing is amiss.
    pub width: usize,
    /// Only readings in which the first sentence was lost are tried.
    pub lost_opening: bool,
}

/// The hypotheses at some place in the text, and the cost of the best.
#[derive(Clone)]
struct Front {
    hypotheses: Vec<Hypothesis>,
    /// The one that has followed the guide.
    guided: Option<Hypothesis>,
    cost: f32,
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
        let (mut decoder, front) = Decoder::new(self, guide, effort);
        let hypotheses = decoder.blocks(front).hypotheses.into_iter();
        let ended = hypotheses.map(|it| it.times(self.losses.end(it.path)));
        let best = ended.max_by(|a, b| a.chance.total_cmp(&b.chance));
        let actions = best.expect("a sentence can always be dropped").actions(&decoder.trail);
        replay(Path::default(), 0, actions).collect()
    }

    /// The best steps that can stand in the place of `guide`, which is part of a reading.
    pub fn read_part(&self, guide: &[Step], width: usize) -> Vec<Step> {
        let (Some(first), Some(last)) = (guide.first(), guide.last()) else { return Vec::new() };
        let (mut decoder, mut front) =
            Decoder::new(self, guide, Effort { width, lost_opening: false });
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
        let front = Front { hypotheses: vec![start], guided, cost: 0.0, width: effort.width };
        (Decoder { model, effort, guide, next, bridged, trail }, front)
    }

    fn blocks(&mut self, start: Front) -> Front {
        let (text, narrow) = (self.model.text, self.effort.width);
        let count = text.heard.len();
        let blocks: Vec<Range<usize>> =
            (0..count).step_by(BLOCK).map(|at| at..count.min(at + BLOCK)).collect();
        let (mut fronts, mut wide_until) = (vec![start], 1);
        while let Some(block) = blocks.get(fronts.len() - 1) {
            let done = fronts.len() - 1;
            // Widening may take a few times the work of the narrow beam: half at once, and the
            // rest as the text goes by.
            let may_widen = self.trail.len() < (count + block.start) * narrow * 4;
            let mut front = fronts[done].clone();
            for at in block.clone() {
                let gap = if text.repeats[at] == Repeat::Loop {
                    0
                } else {
                    text.clock.boundaries[at].gap as usize
                };
                let times =
                    if done < wide_until { WIDENING } else { 1 }.max((gap / 2).min(WIDENING));
                let wanted = if may_widen { narrow * times } else { narrow };
                // The marks of a lost passage show only as its chains close.
                front.width = wanted.max(front.width - front.width.div_ceil(8));
                self.advance(&mut front, at);
            }
            let (cost, usual) = (front.cost - fronts[done].cost, front.cost / (done + 1) as f32);
            if cost > usual + STUMBLE && done >= wide_until && may_widen {
                fronts.truncate(done.saturating_sub(2).max(wide_until) + 1);
                wide_until = done + 2;
            } else {
                fronts.push(front);
            }
        }
        fronts.swap_remove(blocks.len())
    }

    /// Accounts for the heard sentence at `at`, after any that were lost before it.
    fn advance(&mut self, front: &mut Front, at: usize) {
        let Decoder { model, next, bridged, trail, effort, .. } = self;
        let mut hypotheses = std::mem::take(&mut front.hypotheses);
        for hypothesis in hypotheses.iter_mut().chain(&mut front.guided) {
            hypothesis.lag = model.losses.arrive(at, hypothesis.lag);
        }
        next.open(front.width, 0.0);
        for bridge in 0..=LONGEST_BRIDGE {
            let may_hear = at + bridge > 0 || !effort.lost_opening;
            for (rank, &hypothesis) in hypotheses.iter().enumerate().filter(|_| may_hear) {
                // Only the likeliest few may have lost their place.
                model.hear(hypothesis, at, bridge == 0 && rank < 3, next);
            }
            // What a loop replaced is lost at its end, not at each of its copies.
            if model.text.repeats[at] == Repeat::Loop && may_hear {
                break;
            }
            bridged.open(front.width, next.cutoff);
            hypotheses.iter().for_each(|&hypothesis| model.lose(hypothesis, at, bridged));
            hypotheses = bridged.close(trail);
            if hypotheses.is_empty() {
                break;
            }
        }
        front.hypotheses = next.close(trail);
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
        for hypothesis in front.hypotheses.iter_mut().chain(&mut front.guided) {
            // The guide falls only so far behind, so that its chance never rounds to nothing.
            hypothesis.chance = (hypothesis.chance / best).max(1e-100);
        }
        front.cost -= best.ln() as f32;
    }

    /// Takes the guide's steps for the heard sentence at `at`.
    fn follow(&mut self, mut from: Hypothesis, at: usize) -> Hypothesis {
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
