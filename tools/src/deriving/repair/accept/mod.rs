//! The rule for accepting weights. docs/repair.md gives it in words.

mod evidence;
mod names;
mod plausible;
mod rewrite;
mod rivals;
mod settle;

pub use plausible::{flaw, nests};
pub use rewrite::{Edit, edits};
pub use settle::Settled;

use super::doubts::{self, Doubt, Spot};
use super::thresholds::{DOUBT_MARGIN, MARGIN, NAMES_MARGIN};
use super::{Cause, Rejection, Repaired};
use crate::deriving::repair::thresholds::MOST_CHANGES;

pub fn judge(settled: Settled) -> Result<Repaired, Rejection> {
    let mut settled = settled.with_close_pairs_tried();
    let solver = |failure| Rejection { cause: Cause::Solver(failure), doubts: Vec::new() };
    let mut rival = rivals::closest(&settled).map_err(solver)?;
    for _ in 0..MOST_CHANGES {
        let Some(ahead) = rival.as_ref().filter(|rival| rival.behind < 0.0) else { break };
        let Some(next) = Settled::new(settled.estimate.clone(), ahead.scale.clone()) else { break };
        if next.cost() >= settled.cost() {
            break;
        }
        settled = next;
        rival = rivals::closest(&settled).map_err(solver)?;
    }
    let Settled { estimate, weights, .. } = &settled;
    let (reading, heard) = (&estimate.reading, estimate.text.heard);
    if let Some((cause, places)) = flaw(estimate, &weights.scale()) {
        return Err(Rejection::untrusted(cause, &places, estimate, true));
    }
    let (tree, origins) = rewrite::tree(reading, weights)
        .ok_or_else(|| Rejection::untrusted(Cause::TooPoor, &[], estimate, true))?;
    let mut doubts = names::doubts(&settled);
    doubts::sort(&mut doubts);
    for edit in edits(&tree, &origins, heard) {
        if let Some(at) = edit.heard.clone().find(|&at| heard[at].answer.is_some()) {
            let said = edit.said.map(|index| tree.sentences()[index]).next();
            // If the recogniser may be wrong about that cell every time, a second answer settles it.
            doubts.retain(|doubt| doubt.margin < NAMES_MARGIN);
            return Err(Rejection { cause: Cause::Answer(at, said), doubts });
        }
    }
    if let Some(rival) = rival.filter(|rival| rival.behind < MARGIN) {
        let mut spots: Vec<Spot> = rival.disputed.iter().map(Spot::of).collect();
        spots.retain(|spot| !spot.is_answered(heard));
        // If no sentence tells the two apart, the ones that would are missing at the end.
        if spots.is_empty() {
            spots.push(Spot::after(heard));
        }
        return Err(Rejection {
            cause: Cause::NotPinned,
            doubts: vec![Doubt::of_numbers(spots, rival.behind)],
        });
    }

    if let Some(rival) = rivals::other_root_mark(&settled).filter(|rival| {
        rival.behind < DOUBT_MARGIN && !Spot::of(&rival.disputed[0]).is_answered(heard)
    }) {
        doubts.push(Doubt::of_mark(Spot::of(&rival.disputed[0]), rival.behind));
    }
    doubts.extend(doubts::unseen(&tree, &origins, weights, heard));
    doubts::sort(&mut doubts);
    if doubts.iter().any(|doubt| doubt.margin < NAMES_MARGIN) {
        return Err(Rejection { cause: Cause::Doubt, doubts });
    }
    Ok(Repaired { tree, origins, weights: *weights, doubts })
}
