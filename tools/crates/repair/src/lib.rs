//! Reading a misheard transcript: right, or refused. docs/repair.md gives the method.
//!
//! [`repair`] takes the heard sentences, and gives a [`Repaired`] tree with its weights, or a
//! [`Rejection`] with its [`RejectionCause`]. [`edits`] lists what was changed. [`synth`] makes up
//! misheard transcripts to measure it on.
//!
//! The `model` says how likely the `text` is, given weights and a `reading`. The `search` looks for
//! the likeliest of those and their closest rivals, and its module explains how. The `verdict` accepts or refuses them, and what
//! it leaves open are the [`doubts`].
//!
//! ```
//! use kipagen_captions::sentences::Heard;
//! use kipagen_rule::grow::{Style, draw_weights, grow};
//!
//! let mut rng = fastrand::Rng::with_seed(1);
//! let tree = grow(&draw_weights(&mut rng), Style::default(), &mut rng);
//! let said = tree.sentences().iter();
//! let mut heard: Vec<Heard> = said.map(|&sentence| Heard::new(0..0, Some(sentence))).collect();
//! heard.remove(100);
//!
//! let repaired = kipagen_repair::repair(&heard, &[], &|_weights| true, &|_progress| {});
//! let repaired = repaired.expect("one loss is little");
//! assert!(repaired.weights.give(&tree.results()));
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

pub mod doubts;
mod memory;
pub mod mentions;
mod model;
mod path;
mod progress;
mod reading;
mod result;
mod search;
pub mod synth;
mod text;
mod verdict;

use kipagen_captions::Time;
use kipagen_captions::sentences::Heard;

pub use self::memory::{MAX_SENTENCES, Memory};
pub use self::result::{Rejection, RejectionCause, Repaired};
pub use self::search::DOUBT_MARGIN;
pub use self::text::FitsSample;
pub use self::verdict::{Edit, edits};

/// `cues` are the offsets in the text at which each time applies. `progress` is told a share that
/// rises towards 1 with the work done.
pub fn repair(
    heard: &[Heard],
    cues: &[(usize, Time)],
    fits_sample: FitsSample,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Repaired, Rejection> {
    Memory::default().repair(heard, cues, fits_sample, progress)
}

#[cfg(test)]
mod tests;
