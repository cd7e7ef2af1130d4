//! Taking in a transcript, and telling the user how it was read.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::game::Strategy;
use super::{files, terminal};
use crate::captions::MAX_BYTES;
use crate::problem::Problem;
use crate::stand_in;
use crate::transcript::{Rules, Transcript};
use crate::weights::Weights;

const REPAIRS_SHOWN: usize = 5;

#[derive(clap::Args, Clone, Copy)]
pub struct RepairOptions {
    /// Repair nothing: fail instead, pointing at the likely faults
    #[arg(long)]
    strict: bool,
    /// List every repair, not only the first few
    #[arg(long)]
    show_repairs: bool,
}

pub struct Input {
    name: String,
    pub transcript: Transcript,
    options: RepairOptions,
}

#[derive(Serialize)]
pub struct Counts {
    sentences: usize,
    exact: usize,
    by_sound: usize,
    unreadable: usize,
    skipped: usize,
    nodes: usize,
}

impl Input {
    pub fn open(path: &Path, options: RepairOptions) -> Result<Input> {
        Input::new(files::name(path), &files::read(path, MAX_BYTES)?, options)
    }

    pub fn new(name: String, bytes: &[u8], options: RepairOptions) -> Result<Input> {
        let transcript = Transcript::read(bytes).map_err(|problem| problem.in_file(&name))?;
        Ok(Input { name, transcript, options })
    }

    /// The rules as they stand, which need have no weights.
    pub fn as_heard(&self) -> Result<Rules> {
        let rules = self.transcript.as_heard().map_err(|problem| self.named(problem))?;
        self.report(&rules);
        Ok(rules)
    }

    pub fn derive(&self) -> Result<(Rules, Weights)> {
        let bar = std::cell::LazyCell::new(|| terminal::progress("repairing", 1000));
        let outcome = self
            .transcript
            .derive(self.options.strict, &|done| bar.set_position((done * 1000.0) as u64));
        drop(bar);
        let (rules, weights) = outcome.map_err(|problem| self.named(problem))?;
        self.report(&rules);
        Ok((rules, weights))
    }

    /// For jobs that need no weights: the repaired rules, or failing that the ones heard.
    pub fn rules(&self, strategy: Strategy) -> Result<Rules> {
        if strategy == Strategy::Tree {
            return self.as_heard();
        }
        match self.derive() {
            Ok((rules, _)) => Ok(rules),
            Err(refusal) if self.options.strict => Err(refusal),
            Err(refusal) => {
                let rules = self.as_heard().map_err(|_| refusal)?;
                terminal::warn(
                    "no weights fit these rules, so they are taken as they stand, faults and all; `kipagen derive` shows why",
                );
                Ok(rules)
            }
        }
    }

    pub fn counts(&self, rules: &Rules) -> Counts {
        let hearing = &self.transcript.hearing;
        let unreadable = hearing.heard.iter().filter(|heard| heard.readings.is_empty()).count();
        let exact =
            hearing.heard.iter().filter(|heard| heard.exact && !heard.readings.is_empty()).count();
        Counts {
            sentences: rules.tree.sentences().len(),
            exact,
            by_sound: hearing.heard.len() - exact - unreadable,
            unreadable,
            skipped: hearing.skipped,
            nodes: rules.tree.node_count(),
        }
    }

    fn named(&self, problem: Problem) -> Problem {
        problem.in_file(&self.name)
    }

    fn report(&self, rules: &Rules) {
        let (name, stream) = (&self.name, &self.transcript.stream);
        let Counts { exact, by_sound, unreadable, skipped, nodes, .. } = self.counts(rules);
        let unreadable =
            if unreadable > 0 { format!(", {unreadable} unreadable") } else { String::new() };
        let repairs = rules.repairs.len();
        terminal::remark(format_args!(
            "{name}: {}, {}; {exact} sentences read exactly, {by_sound} by sound{unreadable}, {skipped} skipped\n\
             tree of {nodes} nodes; repairs: {repairs}",
            stream.format, stream.encoding,
        ));
        let shown = if self.options.show_repairs { repairs } else { repairs.min(REPAIRS_SHOWN) };
        for repair in &rules.repairs[..shown] {
            terminal::remark(format_args!("  {repair}"));
        }
        if shown < repairs {
            terminal::remark(format_args!(
                "  and {} more; --show-repairs lists them all",
                repairs - shown
            ));
        }
        if let Some(place) = rules.unconfirmed {
            terminal::warn(format_args!(
                "nothing else confirms the row and column at {place}, and two weights rest on them; check that sentence by ear"
            ));
        }
        if stand_in::is(&rules.tree) {
            terminal::warn(stand_in::WARNING);
        }
    }
}
