//! Walks back through a lattice: the best path, and those that are nearly as good.

use std::ops::Range;

use super::costs::{self, Cost, DOUBT};
use super::draft::Draft;
use super::grammar::{Joint, Meaning};
use super::lattice::{Aligner, Lattice};
use super::phones::{Edge, Phone};

/// Steps tried in search of a sentence's other readings. Past them it counts as unreadable.
const MOST_STEPS: usize = 1000;

/// A stretch of the best path from one rest to the next.
pub struct Stretch {
    pub sounds: Range<usize>,
    /// None for filler.
    pub draft: Option<Draft>,
    /// What its words cost, and what they would have cost as filler.
    pub mismatch: Cost,
    pub as_filler: Cost,
    /// How often filler interrupts it.
    pub interruptions: usize,
}

pub struct Paths<'a> {
    pub aligner: &'a Aligner,
    pub phones: &'a [Phone],
    pub lattice: Lattice,
}

impl Paths<'_> {
    /// The steps into `joint`: each with where it began, and its cost above the best.
    fn arrivals(
        &self,
        position: usize,
        joint: Joint,
    ) -> impl Iterator<Item = (Joint, Meaning, usize, Cost)> {
        let steps = self.aligner.steps.iter().enumerate().filter(move |(_, it)| it.to == joint);
        steps.map(move |(index, step)| {
            let arrival = self.lattice.arrival(position, index);
            (
                step.from,
                step.meaning,
                arrival.start(),
                arrival.cost() - self.lattice.cost(position, joint),
            )
        })
    }

    pub fn best(&self) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let (mut end, mut joint) = (self.phones.len(), Joint::Rest);
        while end > 0 || joint != Joint::Rest {
            let (from, meaning, start, _) = self
                .arrivals(end, joint)
                .min_by_key(|&(.., extra)| extra)
                .expect("every joint has a step into it");
            if joint == Joint::Rest {
                let draft = (meaning != Meaning::Filler).then(Draft::default);
                stretches.push(Stretch {
                    sounds: end..end,
                    draft,
                    mismatch: 0,
                    as_filler: 0,
                    interruptions: 0,
                });
            }
            if let Some(stretch) = stretches.last_mut() {
                stretch.sounds.start = start;
                stretch.draft = stretch.draft.map(|draft| draft.with(meaning, start < end));
                if meaning == Meaning::Filler {
                    stretch.interruptions += 1;
                } else if start < end {
                    let cost = self
                        .lattice
                        .cost(end, joint)
                        .saturating_sub(self.lattice.cost(start, from));
                    let stray = self.stray_lines(start..end, cost);
                    stretch.interruptions += usize::from(stray > 0);
                    stretch.mismatch += cost - stray;
                    stretch.as_filler += self.as_filler(start..end) - stray;
                }
            }
            (end, joint) = (start, from);
        }
        stretches.reverse();
        stretches
    }

    fn as_filler(&self, sounds: Range<usize>) -> Cost {
        self.phones[sounds].iter().map(|&phone| costs::filler(self.aligner.sound(phone))).sum()
    }

    /// How much of a phrase's `cost` went on passing over whole lines within it.
    fn stray_lines(&self, sounds: Range<usize>, cost: Cost) -> Cost {
        let mut starts = sounds.skip(1).filter(|&index| self.phones[index].edge == Edge::Line);
        let lines = starts.next().zip(starts.next_back());
        lines.map(|(first, last)| self.as_filler(first..last)).filter(|&it| it <= cost).unwrap_or(0)
    }

    /// Every way to hear the sentence that starts at `start` and is over by one of `ends`.
    pub fn close_drafts(&self, start: usize, ends: [usize; 2]) -> Vec<(Draft, Cost)> {
        let mut found = Vec::new();
        let mut pending = ends.map(|end| (end, Joint::Rest, Draft::default(), 0)).to_vec();
        pending.dedup_by_key(|&mut (end, ..)| end);
        for _ in 0..MOST_STEPS {
            let Some((end, joint, draft, cost)) = pending.pop() else { return found };
            for (from, meaning, begun, extra) in self.arrivals(end, joint) {
                let cost = cost + extra;
                let is_trailing = joint == Joint::Rest && meaning == Meaning::Filler;
                if cost > DOUBT || is_trailing && begun <= start {
                    continue;
                }
                let draft = if is_trailing { draft } else { draft.with(meaning, begun < end) };
                if from == Joint::Rest && !is_trailing {
                    found.push((draft, cost));
                } else {
                    pending.push((begun, from, draft, cost));
                }
            }
        }
        Vec::new()
    }
}
