//! Tells a badly spelt rule from other talk that happens to sound like one.
//!
//! The lattice's costs alone can't do this. At any one cost of filler, it either skips sentences in
//! which every word is garbled, or finds rules in ordinary Korean.

use std::ops::Range;

use super::costs::Cost;
use super::partial::Partial;
use super::phones::{Edge, Phone};
use crate::sentences::SLOTS;

/// Stretches on each side that are looked at for filler.
const NEIGHBOURS: usize = 3;

/// A stretch of the best path between two sentence boundaries.
#[derive(Default)]
pub struct Stretch {
    pub sounds: Range<usize>,
    /// None for filler.
    pub partial: Option<Partial>,
    /// A hash of the sounds of each word.
    pub spellings: [u32; SLOTS],
    /// What its words cost, and what they would have cost as filler.
    pub mismatch: Cost,
    pub as_filler: Cost,
    /// How often filler interrupts it.
    pub interruptions: usize,
    /// The test may be open after all.
    pub has_weak_ending: bool,
}

impl Stretch {
    pub fn ending_at(end: usize) -> Stretch {
        Stretch { sounds: end..end, ..Stretch::default() }
    }

    pub fn evidence(&self) -> usize {
        self.partial.map_or(0, Partial::evidence)
    }

    /// The less of a rule it has, and the more it is mixed with talk, the better it must be spelt.
    pub fn is_convincing(&self, evidence: usize, is_alone: bool) -> bool {
        let percent = match (evidence, is_alone, self.interruptions == 0) {
            (2.., true, true) => 70,
            (4.., ..) => 50,
            (2.., true, _) | (2.., _, true) => 35,
            (2.., ..) | (_, true, true) => 25,
            _ => return false,
        };
        self.is_within(percent)
    }

    pub fn is_within(&self, percent: Cost) -> bool {
        self.mismatch * 100 <= self.as_filler * percent
    }
}

/// Whether little filler shares a line with this stretch, unlike with the 4행 4열 of a title.
pub fn stands_alone(phones: &[Phone], stretches: &[Stretch], index: usize) -> bool {
    let own = &stretches[index].sounds;
    let starts_line = |&position: &usize| phones[position].edge == Edge::Line;
    let reach = own.start.saturating_sub(NEIGHBOURS * own.len())
        ..phones.len().min(own.end + NEIGHBOURS * own.len());
    let line_start =
        (reach.start..reach.end.min(own.start + 1)).rfind(starts_line).unwrap_or(reach.start);
    let line_end = (own.end..reach.end).find(starts_line).unwrap_or(reach.end);

    let is_weak = |it: &&Stretch| it.evidence() < 2;
    let before = stretches[..index].iter().rev().take(NEIGHBOURS).take_while(is_weak);
    let after = stretches[index + 1..].iter().take(NEIGHBOURS).take_while(is_weak);
    let filler = before.chain(after).filter(|it| it.partial.is_none());
    let on_line =
        |it: &Stretch| (it.sounds.start.max(line_start)..it.sounds.end.min(line_end)).len();
    filler.map(on_line).sum::<usize>() * 2 < own.len()
}
