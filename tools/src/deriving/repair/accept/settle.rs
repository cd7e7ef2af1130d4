//! From rough weights to exact ones, and the reading that goes with them.

use rayon::prelude::*;

use super::evidence::Evidence;
use super::plausible::{faults, flaw, rate};
use crate::board::{Board, Cell, Mark, Results};
use crate::deriving::repair::Cause;
use crate::deriving::repair::search::{Estimate, Step, renamed};
use crate::deriving::repair::speaker::{
    Observation, Outcomes, better_shift, complexity, redundancy, whole_weights,
};
use crate::deriving::repair::thresholds::{
    CLOSE_WEIGHTS, HEAVIEST_ROUNDED, HEAVIEST_USUAL, MARGIN, MOST_LEAPS, MOST_READINGS,
    OFTEN_HEARD_AS, PROGRESS,
};
use crate::deriving::sentences::Sentence;
use crate::deriving::weights::{self, Scale, Weights};

/// Weights that are the smallest for the reading that they give.
#[derive(Clone)]
pub struct Settled<'a> {
    pub estimate: Estimate<'a>,
    pub weights: Weights,
    pub redundancy: f32,
}

impl<'a> Settled<'a> {
    pub fn from_rough(estimate: Estimate<'a>) -> Option<Settled<'a>> {
        let (nodes, rough) =
            (estimate.reading.observations(estimate.text.heard), estimate.rough.scale());
        let large = Evidence::new(&nodes, &rough).smallest().ok().flatten();
        let mut settled =
            Settled::new(estimate, whole_weights(&rough, HEAVIEST_ROUNDED, large, &nodes))?;
        if let Some((Cause::Stretch(stretch), _)) =
            flaw(&settled.estimate, &settled.weights.scale())
        {
            let mut afresh = settled.estimate.clone();
            afresh.forget(&stretch);
            let other = Settled::new(afresh, settled.weights.scale());
            settled = other.filter(|it| it.cost() < settled.cost()).unwrap_or(settled);
        }
        for _ in 0..MOST_LEAPS {
            if settled.estimate.is_spent() {
                break;
            }
            let other =
                settled.leap().and_then(|scale| Settled::new(settled.estimate.clone(), scale));
            let Some(better) = other.filter(|it| it.cost() < settled.cost()) else { break };
            settled = better;
        }
        Some(settled)
    }

    /// With two close weights exchanged, where that reads better. If one of the two cells is often
    /// heard as the other, a reading can suit the wrong order by testing either cell at will.
    pub fn with_close_pairs_tried(self) -> Settled<'a> {
        let (weights, estimate) = (self.weights.0, &self.estimate);
        let is_confused = |&(said, heard): &(Cell, Cell)| {
            let sounds = |step: &&Step| {
                estimate.text.heard[step.at].best().and_then(Sentence::cell) == Some(heard)
            };
            estimate
                .reading
                .tests_of(said.bit())
                .filter(|step| !step.is_loss())
                .filter(sounds)
                .count()
                >= OFTEN_HEARD_AS
        };
        let is_close = |&(a, b): &(Cell, Cell)| {
            (1..=CLOSE_WEIGHTS).contains(&weights[a.index()].abs_diff(weights[b.index()]))
        };
        let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)));
        let pairs: Vec<_> = pairs.filter(is_close).filter(is_confused).collect();
        let exchanged = |(a, b): (Cell, Cell)| {
            let mut weights = Weights(weights);
            weights.0.swap(a.index(), b.index());
            // The first reading still has the old one's order of tests.
            let first = Settled::new(estimate.clone(), weights.scale())?;
            Settled::new(first.estimate, first.weights.scale())
        };
        let others: Vec<Settled> = pairs.into_par_iter().filter_map(exchanged).collect();
        others.into_iter().fold(self, |best, other| {
            if other.cost() + MARGIN < best.cost() { other } else { best }
        })
    }

    /// Weights that may do better once the reading is no longer bent to suit these.
    fn leap(&self) -> Option<Scale> {
        let (heard, scale) = (self.estimate.text.heard, self.weights.scale());
        let nodes = self.estimate.reading.unbent(heard).observations(heard);
        if scale.range() >= HEAVIEST_USUAL as f64 {
            let small = whole_weights(&scale, HEAVIEST_USUAL, None, &nodes);
            return better_shift(&small, &nodes).or(Some(small));
        }
        better_shift(&scale, &nodes)
    }

    pub fn new(mut estimate: Estimate<'a>, mut scale: Scale) -> Option<Settled<'a>> {
        let heard = estimate.text.heard;
        let mut nodes = estimate.reading.observations(heard);
        let mut settled: Option<Settled> = None;
        for reading in 0..MOST_READINGS {
            let redundancy = redundancy(&scale, &nodes);
            let names = estimate.read(&Outcomes::exact(&scale, redundancy), false, None);
            let used = renamed(&scale, &names);
            nodes = estimate.reading.observations(heard);
            let weights = smallest(
                &nodes,
                &whole_weights(&used, HEAVIEST_ROUNDED, Some(used.clone()), &nodes),
            )?;
            scale = weights.scale();
            if used.gives(&weights.results()) {
                let next = Settled { estimate: estimate.clone(), weights, redundancy };
                // Stretches that were out of place come right one reading after another.
                if next.estimate.is_in_place()
                    || settled.is_some_and(|last| last.cost() < next.cost() + PROGRESS)
                {
                    return Some(next);
                }
                settled = Some(next);
            }
            if reading > 0 && estimate.is_spent() {
                break;
            }
        }
        settled
    }

    pub fn nodes(&self) -> Vec<Observation> {
        self.estimate.reading.observations(self.estimate.text.heard)
    }

    pub fn fault_rate(&self) -> f32 {
        rate(&faults(&self.estimate, &self.weights.scale()))
    }

    pub fn cost(&self) -> f32 {
        self.estimate.reading.cost + complexity(&self.weights.scale())
    }
}

/// The weights come from what was heard alone, never from what the reading put in.
fn smallest(nodes: &[Observation], scale: &Scale) -> Option<Weights> {
    let scale = Evidence::new(nodes, scale).smallest().ok()??;
    // Boards that it leaves drawn go to whoever holds the first cell, as some weights give too.
    let tie = |board: Board| if board.x & 1 == 1 { Mark::X } else { Mark::O };
    weights::solve(&Results::new(|board| scale.certain_winner(board).unwrap_or(tie(board)))).ok()
}
