//! A beam search for the readings that the channel and the speaker make likely.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;

use super::beam::{Beam, Hypothesis, Trail};
use super::path::Path;
use super::reading::{Action, Reading, Step};
use crate::board::{Cell, Mark};
use crate::deriving::repair::channel::{Channel, Emission, Repeat, Text, duration};
use crate::deriving::repair::speaker::{Outcomes, TestOrder};
use crate::deriving::repair::thresholds::*;
use crate::deriving::sentences::{ELSE, Opener, Sentence, ending};

/// The guide falls no further behind, so that its chance never rounds to nothing.
const LEAST_CHANCE: f64 = 1e-100;

#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    pub text: &'a Text<'a>,
    pub channel: &'a Channel,
    pub order: &'a TestOrder,
    pub outcomes: &'a Outcomes,
}

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many hypotheses are kept where nothing is amiss.
    pub width: usize,
    /// The work past which the beam is never widened.
    pub allowance: usize,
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

struct Sweep<'a> {
    decoder: Decoder<'a>,
    next: Beam,
    bridged: Beam,
    trail: Trail,
    guide: &'a [Step],
    effort: Effort,
}

impl Decoder<'_> {
    /// Reads the heard sentences in `range`, from where `guide` starts in the tree. It gives the
    /// likeliest reading, or with `rng` draws one by its chance; and the work that it took.
    ///
    /// `guide` is an earlier reading of the range, or empty. It is never dropped from the beam, so
    /// a place that was once found is always found again.
    pub fn decode(
        self,
        guide: &[Step],
        range: Range<usize>,
        effort: Effort,
        mut rng: Option<&mut Rng>,
    ) -> (Reading, usize) {
        let mut beam = || Beam::new(rng.as_mut().map(|rng| rng.fork()));
        let mut run = Sweep {
            decoder: self,
            next: beam(),
            bridged: beam(),
            trail: Trail::new(),
            guide,
            effort,
        };
        let start = guide.first().map_or(Path::default(), |step| step.path);
        let Front { mut hypotheses, cost, .. } = run.blocks(start, range.clone());
        if range.end == self.text.heard.len() {
            for cut_off in hypotheses.iter_mut().filter(|it| !it.path.finished) {
                cut_off.chance *= f64::from(self.channel.unseen_loss);
            }
        }
        let total: f64 = hypotheses.iter().map(|it| it.chance).sum();
        let best = hypotheses.iter().max_by(|a, b| a.chance.total_cmp(&b.chance));
        let actions = best.expect("a sentence can always be dropped").actions(&run.trail);
        let least: f32 = self.channel.emissions[range.clone()].iter().map(|it| it.least_cost).sum();
        (
            Reading::replay(start, range.start, actions, least + cost - total.ln() as f32),
            run.trail.len(),
        )
    }
}

impl Sweep<'_> {
    fn blocks(&mut self, start: Path, range: Range<usize>) -> Front {
        let effort = self.effort;
        let widest = match self.decoder.outcomes {
            Outcomes::Blind => WIDEST[0],
            Outcomes::Rough(..) => WIDEST[1],
            Outcomes::Exact(..) => WIDEST[2],
        };
        let blocks: Vec<_> =
            range.clone().step_by(BLOCK).map(|at| at..range.end.min(at + BLOCK)).collect();
        let start = Hypothesis::start(start);
        let guided = Some(start).filter(|_| !self.guide.is_empty());
        let mut fronts = vec![Front { hypotheses: vec![start], guided, cost: 0.0, width: 0 }];
        // Nothing is settled at the start, so there is most to choose from there.
        let mut wide_until = usize::from(range.start == 0);
        while let Some(block) = blocks.get(fronts.len() - 1) {
            let done = fronts.len() - 1;
            // Half may be spent at once, and the rest as the text goes by.
            let may_widen =
                self.trail.len() < effort.allowance / 2 * (blocks.len() + done) / blocks.len();
            let mut front = fronts[done].clone();
            for at in block.clone() {
                let boundary = self.decoder.text.clock.boundaries[at];
                let is_loop = self.decoder.text.repeats[at] == Repeat::Loop;
                let gap = if is_loop { 0 } else { boundary.gap as usize };
                let stumbled = if done < wide_until { WIDENING } else { 1 };
                let times = if may_widen { stumbled.max(gap * gap / 16).min(widest) } else { 1 };
                // The marks of a long lost passage show only as its chains close.
                let narrowing = if front.width > effort.width * WIDENING { 16 } else { 4 };
                front.width = (effort.width * times).max(front.width - front.width / narrowing);
                self.advance(&mut front, at);
            }
            let (cost, usual) = (front.cost - fronts[done].cost, front.cost / (done + 1) as f32);
            if cost > usual + STUMBLE && done >= wide_until && may_widen {
                fronts.truncate(done.saturating_sub(AROUND_STUMBLE).max(wide_until) + 1);
                wide_until = done + AROUND_STUMBLE;
            } else {
                fronts.push(front);
            }
        }
        fronts.swap_remove(blocks.len())
    }

    /// Accounts for the heard sentence at `at`, after any that were lost before it.
    fn advance(&mut self, front: &mut Front, at: usize) {
        let Sweep { decoder, next, bridged, trail, effort, .. } = self;
        let boundary = decoder.text.clock.boundaries[at];
        let mut hypotheses = std::mem::take(&mut front.hypotheses);
        if boundary.starts_span {
            hypotheses.iter_mut().chain(&mut front.guided).for_each(|it| it.gap = boundary.gap);
        }
        next.open(front.width, 0.0);
        for bridge in 0..=MAX_BRIDGE {
            let may_hear = at + bridge > 0 || !effort.lost_opening;
            for (rank, &hypothesis) in hypotheses.iter().enumerate().filter(|_| may_hear) {
                decoder.hear(hypothesis, at, bridge == 0 && rank < RESUMING, next);
            }
            // What a loop replaced is lost at its end, not at each of its copies.
            if decoder.text.repeats[at] == Repeat::Loop && may_hear {
                break;
            }
            bridged.open(front.width, next.cutoff);
            hypotheses.iter().for_each(|&hypothesis| decoder.lose(hypothesis, at, bridged));
            hypotheses = bridged.close(trail);
            if hypotheses.is_empty() {
                break;
            }
        }
        front.hypotheses = next.close(trail);
        front.guided = front.guided.and_then(|guided| self.follow(guided, at)).map(|guided| {
            let kept = front.hypotheses.iter().find(|it| it.state() == guided.state()).copied();
            kept.unwrap_or_else(|| {
                front.hypotheses.push(guided);
                guided
            })
        });
        let best = front.hypotheses[0].chance;
        for hypothesis in front.hypotheses.iter_mut().chain(&mut front.guided) {
            hypothesis.chance = (hypothesis.chance / best).max(LEAST_CHANCE);
        }
        front.cost -= best.ln() as f32;
    }

    /// Takes the guide's steps for the heard sentence at `at`, if they are still possible.
    fn follow(&mut self, mut from: Hypothesis, at: usize) -> Option<Hypothesis> {
        let steps = &self.guide[self.guide.partition_point(|step| step.at < at)..];
        for step in steps.iter().take_while(|step| step.at == at) {
            self.next.open_for(step.action);
            if step.is_loss() {
                self.decoder.lose(from, at, &mut self.next);
            } else {
                self.decoder.hear(from, at, true, &mut self.next);
            }
            from = self.next.close(&mut self.trail).pop()?;
        }
        Some(from)
    }
}

impl Decoder<'_> {
    fn emission(&self, at: usize) -> Cow<'_, Emission> {
        let mut emission = Cow::Borrowed(&self.channel.emissions[at]);
        if self.text.heard[at].answer.is_some() && !matches!(self.outcomes, Outcomes::Exact(..)) {
            emission
                .to_mut()
                .cell
                .iter_mut()
                .for_each(|chance| *chance = chance.max(UNSETTLED_NAME));
        }
        emission
    }

    /// Offers each way to use up the heard sentence at `at`.
    fn hear(&self, mut from: Hypothesis, at: usize, may_resume: bool, beam: &mut Beam) {
        let (heard, emission) = (&self.text.heard[at], &self.emission(at));
        let is_fragment = heard.readings.is_empty();
        if self.text.clock.boundaries[at].ends_span {
            from.chance *= f64::from(self.channel.clock_chance(&self.text.clock, from.gap));
            from.gap = 0;
        }
        // What was never said often stands in the place of what was.
        let dropped = Hypothesis {
            chance: from.chance * f64::from(emission.unsaid),
            lost: from.lost.max(1),
            ..from
        };
        beam.offer(dropped, Action::Drop);
        let from = Hypothesis { lost: u8::from(is_fragment), ..from };
        self.speak(from, emission, beam, |beam, next, said| beam.offer(next, Action::Take(said)));

        if let Some(said @ Sentence::Else { winner }) = heard.best().filter(|_| may_resume) {
            let mut chance = from.chance * f64::from(emission.of(said) * LOST_PLACE);
            for tests in 0..from.path.board.marks() as u8 {
                for other in
                    [true, false].into_iter().filter(|&it| it || !from.path.is_pending(tests))
                {
                    let path = from.path.resume(tests, other);
                    beam.offer(
                        Hypothesis { chance, path, ..from },
                        Action::Resume { winner, tests, other },
                    );
                }
                if from.path.is_pending(tests) {
                    chance *= f64::from(ABANDONED_BRANCH);
                }
            }
        }
    }

    /// Offers each sentence or subtree that may have been lost before the one at `at`.
    fn lose(&self, from: Hypothesis, at: usize, beam: &mut Beam) {
        let answer = |at: usize| self.text.heard.get(at)?.answer;
        let unseen = match from.lost {
            0 if answer(at).is_some() && answer(at.wrapping_sub(1)) == answer(at) => SLIP,
            0 if answer(at.wrapping_sub(1)) != answer(at) && at > 0 => LOSS_AT_ANSWER,
            0 => self.channel.unseen_loss,
            1 => LOSS_GOES_ON[0],
            _ => LOSS_GOES_ON[1],
        };
        let in_gap = f32::from(from.gap) >= LEAST_GAP && unseen > SLIP;
        let (chance, lost) = if in_gap {
            (from.chance, from.lost)
        } else {
            (from.chance * f64::from(unseen), from.lost.saturating_add(1))
        };
        if chance <= beam.cutoff || from.path.finished {
            return;
        }
        let invent = |beam: &mut Beam, next: Hypothesis, said| {
            let gap = if in_gap { from.gap - duration(said) } else { from.gap };
            beam.offer(Hypothesis { gap, ..next }, Action::Invent(said));
        };
        self.speak(Hypothesis { chance, lost, ..from }, &Emission::UNHEARD, beam, invent);

        let Hypothesis { path, .. } = from;
        let passage = if lost < 2 { LOSS_GOES_ON[0] } else { LOSS_GOES_ON[1] };
        let chance =
            chance * f64::from(passage * SKIP_PER_CELL.powi(path.board.free().count_ones() as i32));
        if chance > beam.cutoff {
            let chance = chance
                * if path.opens_chain() {
                    1.0
                } else {
                    f64::from(self.outcomes.at(path.board)[ending(None)])
                };
            let lost = lost.saturating_add(1);
            beam.offer(Hypothesis { chance, path: path.close(), lost, ..from }, Action::Skip);
        }
    }

    /// What a step costs by its choice of words, as `speak` reckons it.
    pub fn cost(&self, step: &Step) -> f32 {
        let (Some(said), Step { path, .. }) = (step.said(), step) else { return 0.0 };
        let emission = if step.is_loss() { &Emission::UNHEARD } else { &self.emission(step.at) };
        let mut chance = f64::from(emission.of(said));
        for (board, winner) in step.nodes() {
            chance *= f64::from(self.outcomes.at(board)[ending(winner)]);
        }
        if let Some(cell) = said.cell() {
            chance *= f64::from(self.order.chances(path.board.free())[cell.index()]);
        }
        -chance.max(f64::MIN_POSITIVE).ln() as f32
    }

    /// Gives `offer` each sentence that could be said next, and where it leads.
    fn speak(
        &self,
        from: Hypothesis,
        emission: &Emission,
        beam: &mut Beam,
        offer: impl Fn(&mut Beam, Hypothesis, Sentence),
    ) {
        let Hypothesis { path, mut chance, .. } = from;
        if path.finished || chance <= beam.cutoff {
            return;
        }
        let say = |beam: &mut Beam, said: Sentence, chance: f64| {
            if chance > beam.cutoff {
                offer(beam, Hypothesis { chance, path: path.after(said), ..from }, said);
            }
        };
        // That a chain opens here was paid for by the test before.
        let opener = if path.opens_chain() { Opener::If } else { Opener::ElseIf };
        if opener == Opener::ElseIf {
            let node = self.outcomes.at(path.board);
            for winner in Mark::BOTH {
                let heard = emission.opener[ELSE] * emission.ending[winner as usize];
                say(
                    beam,
                    Sentence::Else { winner },
                    chance * f64::from(node[winner as usize] * heard),
                );
            }
            chance *= f64::from(node[ending(None)]);
        }
        // Either mark is as likely to be asked for.
        chance *= f64::from(emission.opener[opener as usize]) / 2.0;
        if chance <= beam.cutoff {
            return;
        }
        let order = self.order.chances(path.board.free());
        for cell in Cell::all() {
            let chance = chance * f64::from(order[cell.index()] * emission.cell[cell.index()]);
            for mark in Mark::BOTH {
                let chance = chance * f64::from(emission.mark[mark as usize]);
                if chance <= beam.cutoff {
                    continue;
                }
                let node = self.outcomes.at(path.board.with(cell, mark));
                for winner in [Some(Mark::X), Some(Mark::O), None] {
                    let heard = node[ending(winner)] * emission.ending[ending(winner)];
                    say(
                        beam,
                        Sentence::Test { opener, cell, mark, winner },
                        chance * f64::from(heard),
                    );
                }
            }
        }
    }
}
