//! Reading a misheard transcript: right, or refused. docs/repair.md gives the method.

mod accept;
mod beam;
mod belief;
mod budget;
mod ear;
mod echo;
mod evidence;
mod fit;
mod habits;
mod openings;
mod path;
mod plausible;
mod reader;
mod reading;
mod rewrite;
mod rivals;
mod search;
mod swaps;

use std::ops::Range;

pub use rewrite::{Edit, Repaired};

use self::accept::Verdict;
use self::budget::{Budget, OutOfWork};
use self::reader::{ROUNDS, Reader};
use self::search::Effort;
use crate::sentences::Heard;

/// A tree that tests no cell twice has fewer than 26,000 sentences.
const MAX_SENTENCES: usize = 30_000;

const GLANCE: Effort = Effort { width: 8, retries: 0 };
const QUICK: Effort = Effort { width: 16, retries: 0 };
/// This also bounds the memory of one reading.
const MAX_RETRIES: usize = 40;
/// The first rounds, after which a start shows whether it is a good one.
const TRIAL_ROUNDS: usize = 3;
/// How many of the other openings are followed to the end.
const OPENINGS_FOLLOWED: usize = 3;

#[derive(Debug)]
pub struct Refusal {
    pub reason: String,
    /// The heard sentences to listen to again.
    pub stretch: Range<usize>,
}

/// `progress` is told the share of the work allowed that has been done.
pub fn repair(heard: &[Heard], progress: &dyn Fn(f64)) -> Result<Repaired, Refusal> {
    let refusal = |reason: String| Refusal { reason, stretch: 0..heard.len() };
    if heard.is_empty() || heard.len() > MAX_SENTENCES {
        return Err(refusal(format!("repair takes from 1 to {MAX_SENTENCES} sentences")));
    }
    let mut attempts = Attempts {
        refusal: refusal("the search reached its limit on work".to_owned()),
        cost: f32::INFINITY,
    };
    let outcome = attempts.run(heard, &Budget::new(progress));
    outcome.ok().flatten().unwrap_or(Err(attempts.refusal))
}

/// An answer that no further attempt should change.
type Outcome = Result<Repaired, Refusal>;

/// The cheapest of the readings that went astray: why it was refused, and its cost.
struct Attempts {
    refusal: Refusal,
    cost: f32,
}

impl Attempts {
    fn run(&mut self, heard: &[Heard], budget: &Budget) -> Result<Option<Outcome>, OutOfWork> {
        let careful = |width| Effort { width, retries: (2 + heard.len() / 160).min(MAX_RETRIES) };
        let mut reader = Reader::new(heard, Vec::new(), budget);
        reader.learn(0..1, QUICK)?;
        let other_openings = openings::variants(&reader.reading, heard);
        reader.learn(1..ROUNDS - 1, QUICK)?;
        if let Some(outcome) = self.finish(reader, ROUNDS - 1, careful(16))? {
            return Ok(Some(outcome));
        }

        let mut readers = Vec::new();
        for opening in other_openings {
            let mut reader = Reader::new(heard, opening, budget);
            reader.learn(0..TRIAL_ROUNDS, GLANCE)?;
            readers.push(reader);
            readers.sort_by(|a, b| a.reading.cost.total_cmp(&b.reading.cost));
            readers.truncate(OPENINGS_FOLLOWED);
        }
        for reader in readers {
            if let Some(outcome) = self.finish(reader, 1, careful(24))? {
                return Ok(Some(outcome));
            }
        }
        self.finish(Reader::new(heard, Vec::new(), budget), 0, careful(96))
    }

    fn finish(
        &mut self,
        mut reader: Reader,
        round: usize,
        effort: Effort,
    ) -> Result<Option<Outcome>, OutOfWork> {
        reader.learn(round..ROUNDS, effort)?;
        Ok(match accept::settle(&mut reader, effort)? {
            Verdict::Accepted(repaired) => Some(Ok(*repaired)),
            // Trying again until some reading happens to pass would not make it surer.
            Verdict::Ambiguous(refusal) => Some(Err(refusal)),
            Verdict::Astray(refusal) => {
                if reader.reading.cost < self.cost {
                    *self = Attempts { refusal, cost: reader.reading.cost };
                }
                None
            }
        })
    }
}

#[cfg(test)]
mod tests;
