//! Walks back through a lattice: the best path, and those that are nearly as good.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::costs::{self, Cost, DOUBT};
use super::grammar::{Meaning, Node};
use super::lattice::{Aligner, Lattice};
use super::partial::Partial;
use super::phones::{Edge, Phone};
use super::stretch::Stretch;

/// Steps tried in search of a sentence's other readings. Past them it counts as unreadable.
const MOST_STEPS: usize = 1000;
/// Up to this mismatch, in percent, an unconvincing ending leaves doubt rather than being filler.
const WEAK_ENDING: Cost = 55;

pub struct Paths<'a> {
    aligner: &'a Aligner,
    phones: &'a [Phone],
    lattice: Lattice,
}

struct Arrival {
    from: Node,
    meaning: Meaning,
    start: usize,
    /// Above the best arrival at the same place.
    extra: Cost,
}

impl<'a> Paths<'a> {
    pub fn new(aligner: &'a Aligner, phones: &'a [Phone]) -> Self {
        Paths { aligner, phones, lattice: aligner.align(phones) }
    }

    fn arrivals(&self, position: usize, node: Node) -> impl Iterator<Item = Arrival> {
        let steps = self.aligner.steps.iter().enumerate().filter(move |(_, it)| it.to == node);
        steps.map(move |(index, step)| {
            let path = self.lattice.arrival(position, index);
            let extra = path.cost() - self.lattice.cost(position, node);
            Arrival { from: step.from, meaning: step.meaning, start: path.start(), extra }
        })
    }

    pub fn best(&self) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let (mut end, mut node, mut was_filler) = (self.phones.len(), Node::Between, false);
        let mut stretch = Stretch::ending_at(end);
        while end > 0 || node != Node::Between {
            let best = self.arrivals(end, node).min_by_key(|arrival| arrival.extra);
            let Arrival { from, meaning, start, .. } = best.expect("every node has a way in");
            let is_filler = meaning == Meaning::Filler;
            // A test is whole without an ending, so talk after it must not pass for one by chance.
            if matches!(meaning, Meaning::Mark(_)) && !stretch.sounds.is_empty() {
                let runs_on = stretches.last().is_some_and(|next| {
                    next.partial.is_none() && self.edge(next.sounds.start) != Edge::Line
                });
                stretch.has_weak_ending = !stretch.is_convincing(2, !runs_on);
                let is_whole = stretch.interruptions == 0 && !runs_on;
                if !is_whole && !stretch.is_within(WEAK_ENDING) {
                    stretch.partial = None;
                    finish(&mut stretch, &mut stretches);
                }
            }
            stretch.sounds.start = start;
            if !is_filler {
                stretch.partial =
                    Some(stretch.partial.unwrap_or_default().with(meaning, start < end));
            }
            if let Some(slot) = meaning.slot() {
                let spelling = &mut stretch.spellings[slot as usize];
                for phone in &self.phones[start..end] {
                    *spelling = FxBuildHasher.hash_one((*spelling, phone.sound)) as u32;
                }
            }
            if is_filler && node != Node::Between {
                stretch.partial = stretch.partial.map(|partial| partial.with(meaning, true));
                stretch.interruptions += usize::from(!was_filler);
                stretch.mismatch += self.interruption_cost(start..end);
            } else if start < end && meaning != Meaning::Cut {
                let before = self.lattice.cost(start, from);
                self.add_phrase(
                    &mut stretch,
                    end,
                    self.lattice.cost(end, node).saturating_sub(before),
                );
            }
            if from == Node::Between {
                finish(&mut stretch, &mut stretches);
            }
            (end, node, was_filler) = (start, from, is_filler);
        }
        stretches.reverse();
        stretches
    }

    /// Counts the phrase that `stretch` starts with, less any lines that were passed over in it.
    fn add_phrase(&self, stretch: &mut Stretch, end: usize, cost: Cost) {
        let sounds = stretch.sounds.start..end;
        let mut breaks = sounds.clone().skip(1).filter(|&index| self.edge(index) == Edge::Line);
        let lines = breaks.next().zip(breaks.next_back());
        let stray = lines.map(|(start, end)| self.as_filler(start..end));
        let stray = stray.filter(|&it| costs::stray_line(it) <= cost);
        stretch.interruptions += usize::from(stray.is_some());
        stretch.mismatch += cost - stray.map_or(0, costs::stray_line);
        stretch.as_filler += self.as_filler(sounds) - stray.unwrap_or(0);
    }

    /// Words that are picked out of other talk may match by chance, unless it has its own lines.
    fn interruption_cost(&self, filler: Range<usize>) -> Cost {
        match self.edge(filler.start).min(self.edge(filler.end)) {
            Edge::Line => 0,
            edge => costs::filler_edge(edge) + (self.as_filler(filler) / 3).min(35),
        }
    }

    fn edge(&self, position: usize) -> Edge {
        self.phones.get(position).map_or(Edge::Line, |phone| phone.edge)
    }

    fn as_filler(&self, sounds: Range<usize>) -> Cost {
        self.phones[sounds].iter().map(|&phone| costs::filler(self.aligner.sound(phone))).sum()
    }

    /// Every close way to hear the sentence in `sounds`, with its cost above the best.
    pub fn close_partials(&self, sounds: Range<usize>) -> Vec<(Partial, Cost)> {
        let mut found = Vec::new();
        let mut pending = vec![(sounds.end, Node::Between, Partial::default(), 0)];
        for _ in 0..MOST_STEPS {
            let Some((end, node, partial, cost)) = pending.pop() else { return found };
            for Arrival { from, meaning, start, extra } in self.arrivals(end, node) {
                let cost = cost + extra;
                let is_trailing = node == Node::Between && meaning == Meaning::Filler;
                if cost > DOUBT || is_trailing && start <= sounds.start {
                    continue;
                }
                let partial =
                    if is_trailing { partial } else { partial.with(meaning, start < end) };
                if from == Node::Between && !is_trailing {
                    found.push((partial, cost));
                } else {
                    pending.push((start, from, partial, cost));
                }
            }
        }
        Vec::new()
    }
}

/// Puts `stretch` before the `later` ones, joining filler to filler, and starts the one before it.
fn finish(stretch: &mut Stretch, later: &mut Vec<Stretch>) {
    let finished = std::mem::replace(stretch, Stretch::ending_at(stretch.sounds.start));
    match later.last_mut() {
        Some(next) if next.partial.is_none() && finished.partial.is_none() => {
            next.sounds.start = finished.sounds.start;
        }
        _ => later.push(finished),
    }
}
