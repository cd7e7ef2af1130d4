//! The stages of a repair in order, and what is kept from one repair to the next.

use kipagen_captions::Time;
use kipagen_captions::sentences::Heard;
use kipagen_rule::weights::SolverFailure;

use crate::progress::Progress;
use crate::result::{Rejection, RejectionCause, Repaired};
use crate::search::{self, Conclusion, Optimum, Remembered};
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
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Repaired, Rejection> {
        if heard.len() > MAX_SENTENCES {
            return Err(RejectionCause::TooLong.into());
        } else if heard.is_empty() || !verdict::nests(heard) {
            return Err(RejectionCause::NotARule.into());
        }
        let progress = Progress::new(progress);
        let text_of =
            |heard| HeardText { progress: Some(&progress), ..HeardText::new(heard, cues) };

        // A wrong answer could lead a first search astray, so that one goes without them.
        let written: Vec<Heard> = heard.iter().filter_map(Heard::written).cloned().collect();
        let has_answers = heard.iter().any(|heard| heard.answer.is_some());
        if !self.has_searched && has_answers && !written.is_empty() {
            self.search(&text_of(&written))?;
        }
        let text = text_of(heard);
        let optimum = match self.search(&text)? {
            Conclusion::Weights(optimum) => optimum,
            Conclusion::OnlyReading(steps) => {
                return Err(verdict::untrusted(&text, &steps, RejectionCause::TooPoor, Vec::new()));
            }
        };
        let (text, optimum) = without_bad_stretch(text, optimum)?;
        // The sample only chooses among close rivals, so a wrong one can't mislead the search.
        let text = HeardText { fits_sample, ..text };
        verdict::judge(&text, &search::with_sample(&text, optimum)?)
    }

    fn search(&mut self, text: &HeardText) -> Result<Conclusion, SolverFailure> {
        let found = match &self.last {
            Some(last) => search_from(text, last)?,
            None => search::search(text, is_plausible)?,
        };
        self.has_searched = true;
        self.last = match &found {
            Conclusion::Weights(optimum) => Some(Remembered::new(text, &optimum.best)),
            Conclusion::OnlyReading(_) => None,
        };
        Ok(found)
    }
}

/// It starts afresh only if going on from `last` fails, or overrules an answer.
fn search_from(text: &HeardText, last: &Remembered) -> Result<Conclusion, SolverFailure> {
    let resumed = search::resume(text, last)?;
    // The starts have already failed to find weights that explain such a stretch.
    let only_keeps_bad_stretch = || {
        resumed.best.weights == last.weights()
            && verdict::dispensable_stretch(text, &resumed).is_some()
    };
    if resumed.best.slips(text) == 0.0 && (is_plausible(text, &resumed) || only_keeps_bad_stretch())
    {
        return Ok(Conclusion::Weights(resumed));
    }
    match search::search(text, is_plausible)? {
        Conclusion::Weights(afresh) if afresh.best.cost < resumed.best.cost => {
            Ok(Conclusion::Weights(afresh))
        }
        _ => Ok(Conclusion::Weights(resumed)),
    }
}

/// Sets one bad stretch aside, if the rest of the text then gives the same weights by itself.
fn without_bad_stretch(
    text: HeardText,
    optimum: Optimum,
) -> Result<(HeardText, Optimum), SolverFailure> {
    if let Some(stretch) = verdict::dispensable_stretch(&text, &optimum) {
        let mut rest = text.clone();
        rest.set_aside(stretch.clone());
        let of_rest = search::without_stretch(&rest, &optimum.best, stretch)?;
        if of_rest.best.weights == optimum.best.weights && is_plausible(&rest, &of_rest) {
            return Ok((rest, of_rest));
        }
    }
    Ok((text, optimum))
}

fn is_plausible(text: &HeardText, optimum: &Optimum) -> bool {
    verdict::check(text, optimum).is_ok()
}
