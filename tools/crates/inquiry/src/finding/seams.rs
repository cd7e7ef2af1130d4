//! The places where a reading puts sentences in or leaves some out.
//!
//! A reading can suit two answers that contradict each other, by supposing a sentence lost beside one
//! of them. That answer is then taken for its neighbour, and seems to agree with weights that it speaks
//! against. So no answer counts beside a seam that only the answers have brought about, and where a
//! lone sentence was answered there, the whole passage is asked for.

use kipagen_captions::sentences::Heard;
use kipagen_repair::Edit;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use rustc_hash::FxHashSet;

/// Where the sentences at and beside them start in the text.
pub struct Seams(FxHashSet<usize>);

impl Seams {
    pub fn new(edits: &[Edit], heard: &[Heard]) -> Seams {
        let uneven = edits.iter().filter(|edit| edit.heard.len() != edit.said.len());
        let beside = uneven.flat_map(|edit| edit.heard.start.saturating_sub(1)..=edit.heard.end);
        Seams(beside.filter_map(|at| Some(heard.get(at)?.span.start)).collect())
    }

    /// Takes from `doubts` their spots at those seams that are not among the `earlier`.
    pub fn avoid_new(&self, earlier: &Seams, doubts: &mut Vec<Doubt>, heard: &[Heard]) {
        let is_new = |offset: usize| self.0.contains(&offset) && !earlier.0.contains(&offset);
        let is_clear =
            |spot: &Spot| !heard.get(spot.at).is_some_and(|heard| is_new(heard.span.start));
        let mut spots = doubts.iter().flat_map(|doubt| &doubt.spots);
        let unplaced = spots
            .find(|spot| !is_clear(spot) && is_lone_answer(heard, spot.at))
            .map(|spot| spot.at);
        for doubt in doubts.iter_mut().filter(|doubt| doubt.spots.iter().any(is_clear)) {
            doubt.spots.retain(is_clear);
        }
        if let Some(at) = unplaced {
            doubts.insert(
                0,
                Doubt { matter: Matter::Anything, spots: vec![Spot::heard(at)], margin: 0.0 },
            );
        }
    }
}

fn is_lone_answer(heard: &[Heard], at: usize) -> bool {
    let answer = heard[at].answer;
    answer.is_some() && heard.iter().filter(|other| other.answer == answer).count() == 1
}
