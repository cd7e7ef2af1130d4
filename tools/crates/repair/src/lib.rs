//! Reading a misheard transcript: right, or refused. docs/repair.md gives the method.
//!
//! [`repair`] takes the heard sentences, and gives a [`Repaired`] tree with its weights, or a
//! [`Rejection`] with its [`Cause`]. [`edits`] lists what was changed. [`synth`] makes up misheard
//! transcripts to measure it on.
//!
//! The `model` says how likely the `text` is, given weights and a `reading`. The `search` looks for
//! the likeliest of those and their closest rivals. The `verdict` accepts or refuses them, and what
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
pub mod mentions;
mod model;
mod path;
mod reading;
mod search;
pub mod synth;
mod text;
mod verdict;

use std::ops::Range;

use kipagen_captions::Time;
use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{SolverFailure, Weights};

use self::doubts::{Doubt, Matter};
use self::search::{Found, Settled};
use self::text::Text;
pub use self::verdict::{Edit, edits};

/// A tree that tests no cell twice has fewer than 26,000 sentences.
pub const MAX_SENTENCES: usize = 30_000;

/// Whether weights agree with what is known from outside the text: the statement's sample.
pub type FitsSample<'a> = &'a (dyn Fn(&Weights) -> bool + Sync);

/// The likeliest rule. Its numbers are sure, and the rest is too if it has no `doubts`.
pub struct Repaired {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    /// What is still open about the cells' names or a mark. The gravest is first.
    pub doubts: Vec<Doubt>,
    /// A rival was ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
}

impl Repaired {
    /// Whether the search found other weights that explain the text nearly as well.
    pub fn has_rival(&self) -> bool {
        self.doubts.iter().any(|doubt| matches!(doubt.matter, Matter::Names(_) | Matter::Mark))
    }
}

#[derive(Debug)]
pub enum Cause {
    TooLong,
    /// The sentences don't follow each other as any rule's do.
    NotARule,
    TooPoor,
    /// A long passage was lost near the start, and the weights found don't hold up.
    LostOpening,
    /// These heard sentences don't follow the rule that the rest do.
    Stretch(Range<usize>),
    /// So many of the closest games would have to be misheard.
    CloseGames(usize),
    /// The heard sentence that an answer gave, and what the rest of the text has there, if known.
    Answer(usize, Option<Sentence>),
    /// Other numbers explain the text nearly as well.
    NotPinned,
    Solver(SolverFailure),
}

#[derive(Debug)]
pub struct Rejection {
    pub cause: Cause,
    pub doubts: Vec<Doubt>,
    /// The heard sentences before which something seems to be lost.
    pub losses: Vec<usize>,
}

impl From<Cause> for Rejection {
    fn from(cause: Cause) -> Rejection {
        Rejection { cause, doubts: Vec::new(), losses: Vec::new() }
    }
}

/// `cues` are the offsets in the text at which each time applies. `progress` is told the share of
/// the work allowed that has been done.
pub fn repair(
    heard: &[Heard],
    cues: &[(usize, Time)],
    fits_sample: FitsSample,
    progress: &dyn Fn(f64),
) -> Result<Repaired, Rejection> {
    if heard.len() > MAX_SENTENCES {
        return Err(Cause::TooLong.into());
    } else if heard.is_empty() || !verdict::nests(heard) {
        return Err(Cause::NotARule.into());
    }
    let text = Text::new(heard, cues);
    match settled(&text, cues, progress) {
        Ok(Ok(settled)) => {
            // The sample only chooses among close rivals, so a wrong one can't lead the search astray.
            let text = Text { fits_sample, ..text };
            let settled = search::with_sample(&text, settled).map_err(Cause::Solver)?;
            verdict::judge(&text, &settled)
        }
        Ok(Err(steps)) => Err(verdict::untrusted(&text, &steps, Cause::TooPoor, Vec::new())),
        Err(failure) => Err(Cause::Solver(failure).into()),
    }
}

/// Answers are mostly to questions about the result for the text without them, so the search goes on
/// from that. It starts afresh only if that fails, or if it overrules an answer.
fn settled(text: &Text, cues: &[(usize, Time)], progress: &dyn Fn(f64)) -> Found {
    let is_plausible = |text: &Text, it: &Settled| verdict::check(text, it).is_ok();
    let written: Vec<Heard> = text.heard.iter().filter_map(Heard::written).cloned().collect();
    if written.is_empty() || text.heard.iter().all(|it| it.answer.is_none()) {
        return search::search(text, is_plausible, progress);
    }
    let unanswered = search::search(&Text::new(&written, cues), is_plausible, progress)?;
    let answered = unanswered.ok().map(|it| search::with_answers(text, &it.best)).transpose()?;
    match answered {
        Some(it) if it.best.slips(text) == 0.0 && is_plausible(text, &it) => Ok(Ok(it)),
        Some(it) => {
            let afresh = search::search(text, is_plausible, progress)?.ok();
            Ok(Ok(afresh.filter(|afresh| afresh.best.cost < it.best.cost).unwrap_or(it)))
        }
        None => search::search(text, is_plausible, progress),
    }
}

#[cfg(test)]
mod tests;
