//! Taking in a transcript and its answers, and deriving its rules.

mod conversation;
mod options;
mod report;
mod said;

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use fastrand::Rng;
use kipagen_captions::{MAX_BYTES, UnreadTimes};
use kipagen_inquiry::answer::{Replacement, relocate};
use kipagen_inquiry::{
    Answer, Cause, Derived, Fault, Inquiry, Method, Question, Receipt, Refusal, Repairing, Reply,
    Rules, Testimony, Transcript, Unplaced, sign_of_mishearing,
};
use kipagen_judge::sample::Sample;
use kipagen_rule::grow;
use kipagen_rule::sentence::in_shorthand;
use kipagen_rule::weights::Weights;
use kipagen_system::{files, interrupt};

use self::conversation::Conversation;
pub use self::options::RepairOptions;
pub use self::report::Counts;
use super::agreement::Agreement;
use super::{advice, sample, terminal};
use crate::messages::problem::Problem;
use crate::messages::{self, text};
use crate::output::record::{self, Source};
use crate::output::{OutputFolder, Record, SavedAnswers, Strategy};

/// The steps of the bar that shows a search.
const PROGRESS_STEPS: u64 = 1000;

/// Where the text of an input came from.
pub enum Origin {
    /// A transcript, by the path that it was named with.
    File(String),
    /// It was made up from given weights.
    Weights,
    /// The clean sentences of a record.
    Stored { source: Option<Box<Source>>, is_settled: bool },
}

pub struct Input {
    name: String,
    pub origin: Origin,
    pub transcript: Transcript,
    pub sample: Option<Sample>,
    options: RepairOptions,
    /// The stored answers at first, and all that were taken in once the rules are derived.
    answers: Vec<Answer>,
    /// Where typed answers are saved, if the command writes at all.
    pub saved: Option<SavedAnswers>,
}

/// A refusal on its way to the user.
#[derive(Debug)]
pub struct Refused {
    pub problem: Problem,
    pub questions: Vec<Question>,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for Refused {}

impl Input {
    pub fn open(path: &Path, options: &RepairOptions) -> Result<Input> {
        let origin = Origin::File(path.to_string_lossy().into_owned());
        Input::new(files::name(path), &files::read(path, MAX_BYTES)?, origin, options)
    }

    pub fn stored(name: String, record: &Record, options: &RepairOptions) -> Result<Input> {
        let origin = Origin::Stored {
            source: record.source.clone().map(Box::new),
            is_settled: record.settled,
        };
        Input::new(name, record.transcript.join("\n").as_bytes(), origin, options)
    }

    /// Every later stage works from a tree, so one is grown.
    pub fn of_weights(weights: &Weights, options: &RepairOptions) -> Result<Input> {
        grow::check_draws(weights)
            .map_err(|cause| Refused { problem: Problem::new(cause), questions: Vec::new() })?;
        let tree = grow::grow(weights, grow::Style::default(), &mut Rng::with_seed(0));
        Input::new("the given weights".to_owned(), tree.text().as_bytes(), Origin::Weights, options)
    }

    fn new(name: String, bytes: &[u8], origin: Origin, options: &RepairOptions) -> Result<Input> {
        let transcript = Transcript::read(bytes).map_err(|error| Refused {
            problem: Problem::from(error).in_file(&name),
            questions: Vec::new(),
        })?;
        let answers = match &origin {
            Origin::Stored { source: Some(source), .. } => source.answers.clone(),
            _ => Vec::new(),
        };
        Ok(Input {
            name,
            origin,
            transcript,
            sample: None,
            options: options.clone(),
            answers,
            saved: None,
        })
    }

    pub fn digest(&self) -> String {
        record::digest(&self.transcript.stream.text)
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// Whether `record` was made from this very text.
    pub fn is_recorded_in(&self, record: &Record) -> bool {
        match (&self.origin, &record.source) {
            (Origin::Stored { .. }, _) => true,
            (Origin::File(_), Some(source)) => source.digest == self.digest(),
            (Origin::File(_) | Origin::Weights, _) => {
                let rules = Rules::as_heard(self.transcript.unanswered());
                rules.is_ok_and(|rules| rules.tree.text().lines().eq(&record.transcript))
            }
        }
    }

    /// Takes what `folder` keeps for this very text: the answers, and the choice of a best guess.
    /// `recorded` is its record, if that is of this text.
    pub fn recall(
        &mut self,
        folder: &OutputFolder,
        recorded: Option<&Record>,
        is_writing: bool,
    ) -> Result<()> {
        if !matches!(self.origin, Origin::File(_)) {
            return Ok(());
        }
        if let Some((place, count)) = self.transcript.copies {
            terminal::note(text!(
                "copies",
                name = &self.name,
                place = messages::place::of(place),
                count
            ));
        }
        if let Some(UnreadTimes { first, count }) = &self.transcript.stream.unread_times {
            let line = first.place.line;
            let time = &first.text[first.focus.clone()];
            terminal::note(text!("unread-times", name = &self.name, line, time, count));
        }
        self.options.best_guess |= recorded.is_some_and(|record| !record.settled);
        let saved = folder.saved_answers(&self.digest());
        if self.options.forget_answers {
            self.answers.clear();
        } else if saved.exists() {
            self.answers = saved.read(&self.transcript)?;
            terminal::note(text!(
                "answers-resumed",
                path = saved.name(),
                count = self.answers.len()
            ));
        } else if let Some(Source { answers, anchors, .. }) =
            recorded.and_then(|record| record.source.as_ref())
        {
            self.answers =
                answers.iter().map(|answer| relocate(&self.transcript, answer, anchors)).collect();
        }
        self.saved = is_writing.then_some(saved);
        Ok(())
    }

    /// For jobs that need no weights.
    pub fn rules(&mut self, strategy: Strategy) -> Result<Rules> {
        match strategy {
            Strategy::Tree => self.as_heard(),
            Strategy::Weights => Ok(self.derive()?.rules),
        }
    }

    /// The rules as they stand, which need have no weights.
    pub fn as_heard(&mut self) -> Result<Rules> {
        let is_file = matches!(self.origin, Origin::File(_));
        let has_answers = is_file && !(self.answers.is_empty() && self.options.said.is_empty());
        let inquiry = if has_answers { Some(self.inquire()?) } else { None };
        let testimony = inquiry.as_ref().map_or(self.transcript.unanswered(), Inquiry::testimony);
        let rules = Rules::as_heard(testimony).map_err(|fault| self.faulty(testimony, &fault))?;
        let sign = sign_of_mishearing(testimony, &rules.tree);
        if let Some(answers) = inquiry.as_ref().map(Inquiry::answers) {
            self.answers = answers;
        }
        let rules = self.report(rules);
        if let Some(sign) = sign {
            terminal::warn(text!("signs", sign = report::sign(sign)));
        }
        Ok(rules)
    }

    /// The settled weights, or a best guess if that was asked for.
    pub fn derive(&mut self) -> Result<Derived> {
        let Derived { rules, weights } = match self.origin {
            Origin::File(_) => self.derive_anew()?,
            Origin::Weights | Origin::Stored { .. } => {
                let testimony = self.transcript.unanswered();
                Derived::trusted(testimony).map_err(|fault| self.faulty(testimony, &fault))?
            }
        };
        let rules = self.report(rules);
        match Agreement::of(&rules.tree, &weights) {
            Some(agreement @ Agreement::FirstRuleOnly) => terminal::warn(agreement.text()),
            Some(agreement) => terminal::remark(agreement.text()),
            None => {}
        }
        Ok(Derived { rules, weights })
    }

    fn derive_anew(&mut self) -> Result<Derived> {
        let mut inquiry = self.inquire()?;
        let held = if self.options.ask {
            Conversation::new(self, &mut inquiry).and_then(Conversation::hold)
        } else {
            Ok(())
        };
        let outcome = inquiry.outcome();
        let answers = inquiry.answers();
        if self.options.ask || outcome.is_err() {
            interrupt::set_exit_message(String::new())?;
            let is_kept = self.saved.is_some() && held.is_ok() && outcome.is_ok();
            if !is_kept && !answers.is_empty() {
                terminal::remark(self.farewell(&answers).trim_end());
            }
        }
        held?;
        let derived = match outcome.map_err(|refusal| *refusal) {
            Ok(derived) => derived,
            Err(Refusal { best_guess: Some(guess), .. }) if self.options.best_guess => guess,
            Err(refusal) => return Err(self.refused(inquiry.testimony(), refusal)),
        };
        self.answers = answers;
        Ok(derived)
    }

    /// With the stored answers, and then those of the flags.
    fn inquire(&self) -> Result<Inquiry<'_>> {
        let (stored, given) = said::left(self.answers.clone(), &self.options.said)?;
        self.with_method(|method| {
            let mut inquiry = Inquiry::new(&self.transcript, method);
            for answer in stored {
                if inquiry.add(Reply::Said(answer.clone()), method).is_err() {
                    terminal::note(text!("stored-unplaced", flags = advice::as_flags(&[answer])));
                }
            }
            match inquiry.add_all(&said::not_stored(given, inquiry.entries()), method) {
                Ok(receipts) => receipts.iter().for_each(tell_of_replacements),
                Err(unplaced) => return Err(self.unplaced(&inquiry, unplaced)),
            }
            Ok(inquiry)
        })
    }

    /// A bar shows any search that `job` needs.
    fn with_method<T>(&self, job: impl FnOnce(Method) -> T) -> T {
        let bar = LazyLock::new(|| terminal::progress(text!("repairing"), PROGRESS_STEPS));
        let sample = self.sample.as_ref();
        job(Method {
            repairing: if self.options.strict { Repairing::OnlyToShow } else { Repairing::On },
            fits_sample: &|weights| {
                sample.is_none_or(|sample| sample::objections(sample, weights).is_none())
            },
            progress: &|done| bar.set_position((done * PROGRESS_STEPS as f64) as u64),
        })
    }

    fn is_standard_input(&self) -> bool {
        matches!(&self.origin, Origin::File(path) if path == "-")
    }

    /// How to go on from `answers` in another run. Empty if there are none.
    fn farewell(&self, answers: &[Answer]) -> String {
        if answers.is_empty() {
            return String::new();
        }
        let mut lines = vec![text!("answers-so-far", flags = advice::as_flags(answers))];
        if self.options.ask
            && let Some(saved) = &self.saved
            && saved.exists()
        {
            lines.push(text!("answers-saved", path = saved.name()));
        }
        lines.into_iter().map(|line| format!("\n{}", terminal::local(line))).collect::<String>()
            + "\n"
    }

    fn faulty(&self, testimony: Testimony, fault: &Fault) -> anyhow::Error {
        self.with_questions(messages::refusal::of_fault(testimony, fault), Vec::new())
    }

    fn unplaced(&self, inquiry: &Inquiry, unplaced: Unplaced) -> anyhow::Error {
        let (problem, question) = messages::answer::unplaced(inquiry.testimony(), unplaced);
        self.with_questions(problem, Vec::from_iter(question))
    }

    fn refused(&self, testimony: Testimony, refusal: Refusal) -> anyhow::Error {
        let mut problem = messages::refusal::problem(testimony, &refusal);
        if let (Some(sample), Cause::AgainstSample { weights, .. }) = (&self.sample, &refusal.cause)
        {
            let objections = sample::objections(sample, weights).into_iter().flatten();
            problem.notes.splice(..0, objections.map(|objection| sample::describe(&objection)));
        }
        if refusal.best_guess.is_some() {
            problem.notes.push(text!("or-best-guess"));
        }
        self.with_questions(problem, refusal.questions)
    }

    fn with_questions(&self, mut problem: Problem, questions: Vec<Question>) -> anyhow::Error {
        if !questions.is_empty() {
            problem.notes.extend(problem.help.take());
            problem.notes.push(text!("listen-for"));
            problem.help = Some(advice::on(&questions, self.options.video.as_deref()).into());
        }
        Refused { problem: problem.in_file(&self.name), questions }.into()
    }
}

fn tell_of_replacements(receipt: &Receipt) {
    for Replacement { earlier, was, later } in &receipt.replacements {
        let (old, new) = (in_shorthand(was), in_shorthand(&later.sentences));
        terminal::note(text!("answer-replaces", later = &later.at, earlier, new, old));
    }
}
