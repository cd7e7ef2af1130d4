//! What to ask about a text that is refused.

use crate::doubts::{Doubt, Matter, Spot};
use crate::reading::{Step, losses};
use crate::result::{Rejection, RejectionCause};
use crate::text::{HeardText, Ticks};

/// A gap of three sentences or more is blamed if the reading fails after it.
const LONG_GAP: Ticks = 13;
/// A gap before one of so many first sentences may have taken the top of the tree.
const OPENING: usize = 3;

/// For a reading that can't be trusted. It asks about a long passage lost near the start or shortly
/// before a bad stretch, since what follows hangs on that; else about `places`; else about the
/// highest test that is unanswered.
pub fn untrusted(
    text: &HeardText,
    steps: &[Step],
    cause: RejectionCause,
    mut places: Vec<usize>,
) -> Rejection {
    let refusal = |cause, matter, spots| Rejection {
        cause,
        doubts: vec![Doubt { matter, spots, margin: 0.0 }],
        losses: losses(steps),
    };
    let is_unanswered = |&at: &usize| text.heard[at].answer.is_none();
    let is_after_gap = |&at: &usize| {
        text.clock.boundaries[at].ends_span && text.clock.boundaries[at].gap >= LONG_GAP
    };
    if let Some(at) = (0..text.heard.len().min(OPENING)).filter(is_unanswered).find(is_after_gap) {
        return refusal(RejectionCause::LostOpening, Matter::Numbers, vec![Spot::lost_before(at)]);
    }
    if let RejectionCause::Stretch(stretch) = &cause {
        let before = stretch.start.saturating_sub(stretch.len())..=stretch.start;
        if let Some(at) = before.filter(is_unanswered).rfind(is_after_gap) {
            return refusal(cause, Matter::Numbers, vec![Spot::lost_before(at)]);
        }
        places.extend(stretch.clone().find(is_unanswered));
    }
    places.retain(is_unanswered);
    if places.is_empty() {
        let open = steps.iter().filter(|step| step.said().is_some() && is_unanswered(&step.at));
        places.extend(open.min_by_key(|step| step.path.board.marks()).map(|step| step.at));
    }
    places.sort_unstable();
    refusal(cause, Matter::Anything, places.into_iter().map(Spot::heard).collect())
}
