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
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{SolverFailure, Weights};

use self::doubts::{Doubt, Matter};
pub use self::search::DOUBT_MARGIN;
use self::search::{Found, Remembered, Settled};
use self::text::Text;
pub use self::verdict::{Edit, edits};

/// A tree that tests no cell twice has fewer than 26,000 sentences.
pub const MAX_SENTENCES: usize = 30_000;

/// Whether weights agree with what is known from outside the text: the statement's sample.
pub type FitsSample<'a> = &'a (dyn Fn(&Weights) -> bool + Sync);

/// The likeliest rule. It follows the answers if it can, but may overrule some.
pub struct Repaired {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    /// What the text alone leaves open, the gravest first. The caller weighs the answers, since it
    /// knows how far they can be trusted.
    pub doubts: Vec<Doubt>,
    /// A rival was ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
}

impl Repaired {
    /// Whether the search found other weights that explain the text nearly as well.
    pub fn has_rival(&self) -> bool {
        self.doubts
            .iter()
            .any(|doubt| matches!(doubt.matter, Matter::Names(_) | Matter::Mark | Matter::Numbers))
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
    /// Too little of the rule was heard to rule out other numbers.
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
    Memory::default().repair(heard, cues, fits_sample, progress)
}

/// What the search found last time. After an answer it goes on from there, which is quick, and
/// loses nothing that it had found.
#[derive(Clone, Default)]
pub struct Memory {
    has_searched: bool,
    last: Option<Remembered>,
}

impl Memory {
    /// As [`repair`], for the text of the last call with other answers.
    pub fn repair(
        &mut self,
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
        // A wrong answer could lead a first search astray, so that one goes without them.
        let written: Vec<Heard> = heard.iter().filter_map(Heard::written).cloned().collect();
        let has_answers = heard.iter().any(|heard| heard.answer.is_some());
        if !self.has_searched && has_answers && !written.is_empty() {
            drop(self.search(&Text::new(&written, cues), progress).map_err(Cause::Solver)?);
        }
        match self.search(&text, progress).map_err(Cause::Solver)? {
            Ok(settled) => {
                // The sample only chooses among close rivals, so a wrong one can't mislead the search.
                let text = Text { fits_sample, ..text };
                let settled = search::with_sample(&text, settled).map_err(Cause::Solver)?;
                verdict::judge(&text, &settled)
            }
            Err(steps) => Err(verdict::untrusted(&text, &steps, Cause::TooPoor, Vec::new())),
        }
    }

    fn search(&mut self, text: &Text, progress: &dyn Fn(f64)) -> Found {
        let found = match &self.last {
            Some(last) => search_from(text, last, progress)?,
            None => search::search(text, is_plausible, progress)?,
        };
        self.has_searched = true;
        self.last = found.as_ref().ok().map(|settled| Remembered::new(text, &settled.best));
        Ok(found)
    }
}

/// It starts afresh only if going on from `last` fails, or overrules an answer.
fn search_from(text: &Text, last: &Remembered, progress: &dyn Fn(f64)) -> Found {
    let resumed = search::resume(text, last)?;
    if resumed.best.slips(text) == 0.0 && is_plausible(text, &resumed) {
        return Ok(Ok(resumed));
    }
    match search::search(text, is_plausible, progress)? {
        Ok(afresh) if afresh.best.cost < resumed.best.cost => Ok(Ok(afresh)),
        _ => Ok(Ok(resumed)),
    }
}

fn is_plausible(text: &Text, settled: &Settled) -> bool {
    verdict::check(text, settled).is_ok()
}

#[cfg(test)]
mod tests;
