//! The stages of a repair in order, and what is kept from one repair to the next.

use kipagen_captions::Time;
use kipagen_captions::sentences::Heard;
use kipagen_rule::weights::SolverFailure;

use crate::result::{Cause, Rejection, Repaired};
use crate::search::{self, Finding, Optimum, Remembered};
use crate::text::{FitsSample, HeardText};
use crate::verdict;

/// A tree that tests no cell twice has fewer than 26,000 sentences.
pub const MAX_SENTENCES: usize = 30_000;

/// What the search found last time. After an answer it goes on from there, which is quick, and
/// loses nothing that it had found.
#[derive(Clone, Default)]
pub struct Memory {
    has_searched: bool,
    last: Option<Remembered>,
}

impl Memory {
    /// As [`repair`](crate::repair), for the text of the last call with other answers.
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
        let text = HeardText::new(heard, cues);
        // A wrong answer could lead a first search astray, so that one goes without them.
        let written: Vec<Heard> = heard.iter().filter_map(Heard::written).cloned().collect();
        let has_answers = heard.iter().any(|heard| heard.answer.is_some());
        if !self.has_searched && has_answers && !written.is_empty() {
            drop(self.search(&HeardText::new(&written, cues), progress).map_err(Cause::Solver)?);
        }
        match self.search(&text, progress).map_err(Cause::Solver)? {
            Finding::Weights(optimum) => {
                // The sample only chooses among close rivals, so a wrong one can't mislead the search.
                let text = HeardText { fits_sample, ..text };
                let optimum = search::with_sample(&text, optimum).map_err(Cause::Solver)?;
                verdict::judge(&text, &optimum)
            }
            Finding::OnlyReading(steps) => {
                Err(verdict::untrusted(&text, &steps, Cause::TooPoor, Vec::new()))
            }
        }
    }

    fn search(
        &mut self,
        text: &HeardText,
        progress: &dyn Fn(f64),
    ) -> Result<Finding, SolverFailure> {
        let found = match &self.last {
            Some(last) => search_from(text, last, progress)?,
            None => search::search(text, is_plausible, progress)?,
        };
        self.has_searched = true;
        self.last = match &found {
            Finding::Weights(optimum) => Some(Remembered::new(text, &optimum.best)),
            Finding::OnlyReading(_) => None,
        };
        Ok(found)
    }
}

/// It starts afresh only if going on from `last` fails, or overrules an answer.
fn search_from(
    text: &HeardText,
    last: &Remembered,
    progress: &dyn Fn(f64),
) -> Result<Finding, SolverFailure> {
    let resumed = search::resume(text, last)?;
    if resumed.best.slips(text) == 0.0 && is_plausible(text, &resumed) {
        return Ok(Finding::Weights(resumed));
    }
    match search::search(text, is_plausible, progress)? {
        Finding::Weights(afresh) if afresh.best.cost < resumed.best.cost => {
            Ok(Finding::Weights(afresh))
        }
        _ => Ok(Finding::Weights(resumed)),
    }
}

fn is_plausible(text: &HeardText, optimum: &Optimum) -> bool {
    verdict::check(text, optimum).is_ok()
}
