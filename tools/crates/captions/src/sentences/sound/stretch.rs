//! Tells a badly spelt rule from other talk that happens to sound like one.
//!
//! The lattice's costs alone can't do this. At any one cost of filler, it either skips sentences in
//! which every word is garbled, or finds rules in ordinary Korean.

use std::ops::Range;

use super::costs::Cost;
use super::partial::Partial;
use super::phones::{Phone, Seam};
use crate::sentences::words::SLOTS;

/// Stretches on each side that are looked at for filler.
const NEIGHBOURS: usize = 3;

/// Parts of a rule that talk seldom has by chance, and parts that it hardly ever has.
pub const FAIR_EVIDENCE: usize = 2;
const STRONG_EVIDENCE: usize = 4;

// The most that a stretch's words may cost, in percent of their cost as filler.
/// It has fair evidence, a line to itself and no interruption.
const CLEAN_MISMATCH: Cost = 70;
/// It has strong evidence, whatever is around it.
const STRONG_MISMATCH: Cost = 50;
/// It has fair evidence, but shares its line or is interrupted.
const MIXED_MISMATCH: Cost = 35;
/// It has only the evidence or only the clean setting.
const WEAK_MISMATCH: Cost = 25;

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
    /// Its ending may be other talk, which would leave the test open.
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
        let is_unbroken = self.interruptions == 0;
        let is_clean = is_alone && is_unbroken;
        let is_fair = evidence >= FAIR_EVIDENCE;
        let percent = if is_fair && is_clean {
            CLEAN_MISMATCH
        } else if evidence >= STRONG_EVIDENCE {
            STRONG_MISMATCH
        } else if is_fair && (is_alone || is_unbroken) {
            MIXED_MISMATCH
        } else if is_fair || is_clean {
            WEAK_MISMATCH
        } else {
            return false;
        };
        self.is_within(percent)
    }

    pub fn is_within(&self, percent: Cost) -> bool {
        self.mismatch * 100 <= self.as_filler * percent
    }
}

/// Whether this stretch has its line mostly to itself. The 4행 4열 in a title doesn't.
pub fn stands_alone(phones: &[Phone], stretches: &[Stretch], index: usize) -> bool {
    let own = &stretches[index].sounds;
    let starts_line = |&position: &usize| phones[position].seam == Seam::Line;
    let reach = own.start.saturating_sub(NEIGHBOURS * own.len())
        ..phones.len().min(own.end + NEIGHBOURS * own.len());
    let line_start =
        (reach.start..reach.end.min(own.start + 1)).rfind(starts_line).unwrap_or(reach.start);
    let line_end = (own.end..reach.end).find(starts_line).unwrap_or(reach.end);

    let is_weak = |stretch: &&Stretch| stretch.evidence() < FAIR_EVIDENCE;
    let before = stretches[..index].iter().rev().take(NEIGHBOURS).take_while(is_weak);
    let after = stretches[index + 1..].iter().take(NEIGHBOURS).take_while(is_weak);
    let filler = before.chain(after).filter(|stretch| stretch.partial.is_none());
    let on_line = |stretch: &Stretch| {
        (stretch.sounds.start.max(line_start)..stretch.sounds.end.min(line_end)).len()
    };
    filler.map(on_line).sum::<usize>() * 2 < own.len()
}
