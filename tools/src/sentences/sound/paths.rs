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
            let follows_filler = stretches.last().is_some_and(|it| it.draft.is_none());
            if joint == Joint::Rest && !(follows_filler && meaning == Meaning::Filler) {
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
                    stretch.mismatch += self.suspicion(start..end);
                } else if start < end && meaning != Meaning::Cut {
                    let cost = self
                        .lattice
                        .cost(end, joint)
                        .saturating_sub(self.lattice.cost(start, from));
                    let stray = self.stray_lines(start..end, cost);
                    stretch.interruptions += usize::from(stray.is_some());
                    stretch.mismatch += cost - stray.map_or(0, costs::stray_line);
                    stretch.as_filler += self.as_filler(start..end) - stray.unwrap_or(0);
                }
            }
            (end, joint) = (start, from);
        }
        stretches.reverse();
        stretches
    }

    /// Words that are picked out of other talk may match by chance, unless it has its own lines.
    fn suspicion(&self, filler: Range<usize>) -> Cost {
        let edge = |position| self.phones.get(position).map_or(Edge::Line, |it: &Phone| it.edge);
        match edge(filler.start).min(edge(filler.end)) {
            Edge::Line => 0,
            edge => costs::filler_edge(edge) + (self.as_filler(filler) / 3).min(35),
        }
    }

    fn as_filler(&self, sounds: Range<usize>) -> Cost {
        self.phones[sounds].iter().map(|&phone| costs::filler(self.aligner.sound(phone))).sum()
    }

    /// The whole lines within a phrase, as filler, if its `cost` shows that they were passed over.
    fn stray_lines(&self, sounds: Range<usize>, cost: Cost) -> Option<Cost> {
        let mut starts = sounds.skip(1).filter(|&index| self.phones[index].edge == Edge::Line);
        let lines = starts.next()?..starts.next_back()?;
        Some(self.as_filler(lines)).filter(|&it| costs::stray_line(it) <= cost)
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
