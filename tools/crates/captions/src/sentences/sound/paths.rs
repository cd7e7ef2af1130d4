//! Walks back through a lattice: the best path, and those that are nearly as good.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::costs::{self, Cost, DOUBT};
use super::grammar::{Junction, Meaning};
use super::lattice::{Aligner, Lattice};
use super::partial::Partial;
use super::phones::{Phone, Seam};
use super::stretch::{FAIR_EVIDENCE, Stretch};

/// Steps tried in search of a sentence's other readings. Past them it counts as unreadable.
const MOST_STEPS: usize = 1000;
/// Up to this mismatch, in percent, an unconvincing ending leaves doubt rather than being filler.
const WEAK_ENDING: Cost = 55;
/// An interruption counts as mismatch at its cost as filler divided by this, since more talk gives
/// more chances to match. It counts up to about one garbled word, so that a long one is survived.
const INTERRUPTION_DIVISOR: Cost = 3;
const LONGEST_INTERRUPTION: Cost = 35;

pub struct Paths<'a> {
    aligner: &'a Aligner,
    phones: &'a [Phone],
    lattice: Lattice,
}

/// A step by which a path may reach a junction.
struct Arrival {
    from: Junction,
    meaning: Meaning,
    start: usize,
    /// How much more it costs than the best arrival at the same place.
    extra: Cost,
}

impl<'a> Paths<'a> {
    pub fn new(aligner: &'a Aligner, phones: &'a [Phone]) -> Self {
        Paths { aligner, phones, lattice: aligner.align(phones) }
    }

    fn arrivals(&self, position: usize, junction: Junction) -> impl Iterator<Item = Arrival> {
        let steps =
            self.aligner.steps.iter().enumerate().filter(move |(_, step)| step.to == junction);
        steps.map(move |(index, step)| {
            let path = self.lattice.arrival(position, index);
            let extra = path.cost() - self.lattice.cost(position, junction);
            Arrival { from: step.from, meaning: step.meaning, start: path.start(), extra }
        })
    }

    /// The best path, cut into sentences and filler. It is walked from its end to its start.
    pub fn best(&self) -> Vec<Stretch> {
        let mut later: Vec<Stretch> = Vec::new();
        let mut end = self.phones.len();
        let mut junction = Junction::Between;
        let mut was_filler = false;
        let mut stretch = Stretch::ending_at(end);
        while end > 0 || junction != Junction::Between {
            let best = self.arrivals(end, junction).min_by_key(|arrival| arrival.extra);
            let Arrival { from, meaning, start, .. } = best.expect("every junction has a way in");
            if matches!(meaning, Meaning::Mark(_)) && !stretch.sounds.is_empty() {
                self.judge_ending(&mut stretch, &mut later);
            }
            self.prepend(&mut stretch, meaning, start..end);

            let is_filler = meaning == Meaning::Filler;
            if is_filler && junction != Junction::Between {
                stretch.partial = stretch.partial.map(|partial| partial.with(meaning, true));
                stretch.interruptions += usize::from(!was_filler);
                stretch.mismatch += self.interruption_cost(start..end);
            } else if start < end && meaning != Meaning::Cut {
                let before = self.lattice.cost(start, from);
                let cost = self.lattice.cost(end, junction).saturating_sub(before);
                self.add_phrase(&mut stretch, start..end, cost);
            }
            if from == Junction::Between {
                finish(&mut stretch, &mut later);
            }
            end = start;
            junction = from;
            was_filler = is_filler;
        }
        later.reverse();
        later
    }

    /// A test is whole without an ending, so talk after it must not pass for one by chance.
    /// `ending` is all that follows the test. If that is too poor, it is set apart as filler.
    fn judge_ending(&self, ending: &mut Stretch, later: &mut Vec<Stretch>) {
        let runs_on = later.last().is_some_and(|next| {
            next.partial.is_none() && self.seam(next.sounds.start) != Seam::Line
        });
        ending.has_weak_ending = !ending.is_convincing(FAIR_EVIDENCE, !runs_on);
        let is_whole = ending.interruptions == 0 && !runs_on;
        if !is_whole && !ending.is_within(WEAK_ENDING) {
            ending.partial = None;
            finish(ending, later);
        }
    }

    /// Puts the meaning and the spelling of a step at the start of `stretch`.
    fn prepend(&self, stretch: &mut Stretch, meaning: Meaning, sounds: Range<usize>) {
        stretch.sounds.start = sounds.start;
        if meaning != Meaning::Filler {
            stretch.partial =
                Some(stretch.partial.unwrap_or_default().with(meaning, !sounds.is_empty()));
        }
        if let Some(slot) = meaning.slot() {
            let spelling = &mut stretch.spellings[slot as usize];
            for phone in &self.phones[sounds] {
                *spelling = FxBuildHasher.hash_one((*spelling, phone.sound)) as u32;
            }
        }
    }

    /// Adds what a phrase costs, less any stray lines that were passed over within it.
    fn add_phrase(&self, stretch: &mut Stretch, sounds: Range<usize>, cost: Cost) {
        stretch.mismatch += cost;
        stretch.as_filler += self.as_filler(sounds.clone());
        let mut breaks = sounds.skip(1).filter(|&index| self.seam(index) == Seam::Line);
        let (Some(first), Some(last)) = (breaks.next(), breaks.next_back()) else { return };
        let stray = self.as_filler(first..last);
        if costs::stray_line(stray) <= cost {
            stretch.interruptions += 1;
            stretch.mismatch -= costs::stray_line(stray);
            stretch.as_filler -= stray;
        }
    }

    /// Words that are picked out of other talk may match by chance, unless that has its own lines.
    fn interruption_cost(&self, filler: Range<usize>) -> Cost {
        match self.seam(filler.start).min(self.seam(filler.end)) {
            Seam::Line => 0,
            seam => {
                let by_length = self.as_filler(filler) / INTERRUPTION_DIVISOR;
                costs::filler_seam(seam) + by_length.min(LONGEST_INTERRUPTION)
            }
        }
    }

    fn seam(&self, position: usize) -> Seam {
        self.phones.get(position).map_or(Seam::Line, |phone| phone.seam)
    }

    fn as_filler(&self, sounds: Range<usize>) -> Cost {
        self.phones[sounds].iter().map(|&phone| costs::filler(self.aligner.sound(phone))).sum()
    }

    /// Every close way to hear the sentence in `sounds`, with its cost above the best.
    pub fn close_partials(&self, sounds: Range<usize>) -> Vec<(Partial, Cost)> {
        let mut found = Vec::new();
        let mut pending = vec![(sounds.end, Junction::Between, Partial::default(), 0)];
        for _ in 0..MOST_STEPS {
            let Some((end, junction, partial, cost)) = pending.pop() else { return found };
            for Arrival { from, meaning, start, extra } in self.arrivals(end, junction) {
                let cost = cost + extra;
                let is_trailing = junction == Junction::Between && meaning == Meaning::Filler;
                if cost > DOUBT || is_trailing && start <= sounds.start {
                    continue;
                }
                let partial =
                    if is_trailing { partial } else { partial.with(meaning, start < end) };
                if from == Junction::Between && !is_trailing {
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
