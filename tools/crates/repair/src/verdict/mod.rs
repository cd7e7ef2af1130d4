//! The rule for accepting weights. docs/repair.md gives it in words.

mod familiar;
mod nesting;
mod plausible;
mod rewrite;
mod rivals;
mod untrusted;

pub use self::nesting::nests;
pub use self::plausible::{check, dispensable_stretch};
use self::rewrite::Rewritten;
pub use self::rewrite::{Edit, edits};
pub use self::untrusted::untrusted;
use crate::doubts::{self, Doubt, Matter, Spot};
use crate::mentions::Mentions;
use crate::reading::losses;
use crate::result::{Rejection, RejectionCause, Repaired};
use crate::search::Optimum;
use crate::text::HeardText;

/// The least share of the tree that must be heard. Less is explained by small weights and a few
/// faults, and the true weights are then too far away for any move to find as a rival.
const LEAST_HEARD: f32 = 0.2;

pub fn judge(text: &HeardText, optimum: &Optimum) -> Result<Repaired, Rejection> {
    let best = &optimum.best;
    let Rewritten { tree, origins, .. } = check(text, optimum)
        .map_err(|(cause, places)| untrusted(text, &best.steps, cause, places))?;
    if (text.heard.len() as f32) < LEAST_HEARD * tree.sentences().len() as f32 {
        let spots = vec![Spot::after(text.heard)];
        let doubts = vec![Doubt { matter: Matter::Numbers, spots, margin: 0.0 }];
        return Err(Rejection {
            cause: RejectionCause::NotPinned,
            doubts,
            losses: losses(&best.steps),
        });
    }

    let mut doubts = rivals::doubts(text, optimum);
    let mentions = Mentions::new(&tree, &origins, text.heard);
    doubts.extend(mentions.unnamed(&best.weights, text.fits_sample));
    doubts.extend(mentions.only_answered(&best.weights, text.fits_sample));
    doubts::sort(&mut doubts);
    let rests_on_real_video = rivals::rests_on_real_video(text, optimum);
    Ok(Repaired { tree, origins, weights: best.weights, doubts, rests_on_real_video })
}
