//! One program on one case: the verdict, and the evidence for it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use kipagen_printable::printable;
use kipagen_system::executable::{Ending, Executable, Limits, Run};
use kipagen_system::pipes::{Dialogue, Reaction};

use crate::cases::Exercise;
use crate::interactor::Interactor;
use crate::output::{self, cut, excerpt};
use crate::tournament::Tournament;
use crate::verdict::Verdict;

/// About three times what the most queries allowed can take.
const DIALOGUE_BYTES: usize = 4 << 20;
/// A program may print this much beyond twice the expected output, so that stray debugging lines
/// give a difference to read rather than OLE.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;
const LINES_SHOWN: usize = 20;

pub struct Trial {
    pub failure: Option<CaseFailure>,
    pub time: Duration,
    pub queries: Option<usize>,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

pub struct CaseFailure {
    pub verdict: Verdict,
    pub cause: String,
    pub evidence: String,
}

/// Given the input and a line of the output, counted from 0, shows the input that the line answers.
pub type InputFor = fn(&str, usize) -> String;

pub fn whole_input(input: &str, _line: usize) -> String {
    section("input", input)
}

pub fn board(input: &str, line: usize) -> String {
    let rows: Vec<_> = input.split_whitespace().skip(1 + 4 * line).take(4).collect();
    section(&format!("board {}", line + 1), &rows.join("\n"))
}

pub fn run(
    program: &Executable,
    exercise: &Exercise,
    time: Duration,
    input_for: InputFor,
) -> Result<Trial> {
    let (input, expected) = match exercise {
        Exercise::Batch { input, expected } => (input, expected),
        Exercise::Dialogue(game) => return converse(program, game, time),
    };
    let limits = Limits { time, output_bytes: 2 * expected.len() + SPARE_OUTPUT_BYTES };
    let run = program.run(input, limits)?;
    let failure = match abnormal_end(&run, limits) {
        Some(failure) => Some((failure, section("input", input))),
        None => output::compare(expected, &run.output).map(|difference| {
            let failure = wrong_answer(format!("line {} differs", difference.line + 1), &run);
            let diff =
                titled("diff (- expected, + printed)", difference.diff.lines(), str::to_owned);
            (failure, input_for(input, difference.line) + &diff)
        }),
    };
    let failure = failure.map(|(failure, shown)| failure.after(shown));
    Ok(Trial { failure, time: run.time, queries: None })
}

fn converse(program: &Executable, game: &Tournament, time: Duration) -> Result<Trial> {
    let (interactor, opening) = Interactor::open(game.clone());
    let judge = Arc::new(Mutex::new((interactor, None)));
    let shared = Arc::clone(&judge);
    let listener = move |line: &str| {
        let (interactor, rejection) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        match interactor.hear(line) {
            Ok(_) if interactor.has_answer => Reaction::CloseInput,
            Ok(reply) => Reaction::Send(reply),
            Err(cause) => {
                *rejection = Some(cause);
                Reaction::Stop
            }
        }
    };
    let limits = Limits { time, output_bytes: DIALOGUE_BYTES };
    let run = program.converse(Dialogue { opening, listener: Box::new(listener) }, limits)?;

    let (interactor, rejection) = &mut *judge.lock().unwrap_or_else(PoisonError::into_inner);
    let rejection = rejection.take().map(|cause| wrong_answer(cause, &run));
    let mut failure = rejection.or(abnormal_end(&run, limits));
    if !interactor.has_answer {
        let failure = failure.get_or_insert_with(|| {
            wrong_answer("the program ended without an answer".into(), &run)
        });
        if matches!(run.ending, Ending::TimedOut) {
            failure.cause += "; does it end and flush every line?";
        }
    }
    let failure = failure.map(|failure| {
        let dialogue = titled("end of the dialogue", interactor.dialogue().lines(), str::to_owned);
        failure.after(section("game", &game.to_string()) + &dialogue)
    });
    Ok(Trial { failure, time: run.time, queries: Some(interactor.queries) })
}

/// What went wrong with a run, whatever it printed.
pub fn abnormal_end(run: &Run, limits: Limits) -> Option<CaseFailure> {
    let (verdict, cause) = match run.ending {
        Ending::Exited(status) if status.success() => return None,
        Ending::Stopped => return None,
        Ending::Exited(status) => (Verdict::RuntimeError, format!("crashed with {status}")),
        Ending::TimedOut => {
            (Verdict::TimeLimitExceeded, format!("was still running after {:?}", limits.time))
        }
        Ending::Flooded => (
            Verdict::OutputLimitExceeded,
            format!("printed more than {} bytes", limits.output_bytes),
        ),
    };
    Some(CaseFailure { verdict, cause: format!("the program {cause}"), evidence: errors(run) })
}

fn wrong_answer(cause: String, run: &Run) -> CaseFailure {
    CaseFailure { verdict: Verdict::WrongAnswer, cause, evidence: errors(run) }
}

impl CaseFailure {
    /// With this `evidence` shown before its own.
    fn after(self, evidence: String) -> CaseFailure {
        CaseFailure { evidence: evidence + &self.evidence, ..self }
    }
}

fn errors(run: &Run) -> String {
    let lines: Vec<_> = output::lines(&run.errors).collect();
    let last = lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().copied();
    // This is for reading and is not compared, so a tab may look like a space.
    titled("end of standard error", last, |line| printable(&cut(line)))
}

/// The start of `text` under a title, or nothing if it is empty.
fn section(title: &str, text: &str) -> String {
    titled(title, output::lines(text), excerpt)
}

fn titled<'a>(
    title: &str,
    mut lines: impl Iterator<Item = &'a str>,
    show: fn(&str) -> String,
) -> String {
    let shown: String =
        lines.by_ref().take(LINES_SHOWN).map(|line| format!("  {}\n", show(line))).collect();
    match lines.count() {
        _ if shown.is_empty() => shown,
        0 => format!("{title}:\n{shown}"),
        more => format!("{title}:\n{shown}  ... and {more} more\n"),
    }
}
