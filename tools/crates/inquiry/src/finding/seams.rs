//! The places where a reading puts sentences in or leaves some out.
//!
//! A reading can suit two answers that contradict each other, by supposing a sentence lost beside one
//! of them. That answer is then taken for its neighbour, and seems to agree with weights that it speaks
//! against. So no answer counts beside a seam that only the answers have brought about.

use kipagen_captions::sentences::Heard;
use kipagen_repair::Edit;
use kipagen_repair::doubts::{Doubt, Spot};
use rustc_hash::FxHashSet;

/// Where the sentences at and beside them start in the text.
pub struct Seams(FxHashSet<usize>);

impl Seams {
    pub fn new(edits: &[Edit], heard: &[Heard]) -> Seams {
        let uneven = edits.iter().filter(|edit| edit.heard.len() != edit.said.len());
        let beside = uneven.flat_map(|edit| edit.heard.start.saturating_sub(1)..=edit.heard.end);
        Seams(beside.filter_map(|at| Some(heard.get(at)?.span.start)).collect())
    }

    /// Takes from `doubt` its spots at those seams that are not among the `earlier`, if it has others.
    pub fn avoid_new(&self, earlier: &Seams, doubt: &mut Doubt, heard: &[Heard]) {
        let is_new = |offset: usize| self.0.contains(&offset) && !earlier.0.contains(&offset);
        let is_clear =
            |spot: &Spot| !heard.get(spot.at).is_some_and(|heard| is_new(heard.span.start));
        if doubt.spots.iter().any(is_clear) {
            doubt.spots.retain(is_clear);
        }
    }
}
