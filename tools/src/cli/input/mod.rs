//! Taking in a transcript and its answers, and deriving its rules.

mod conversation;
mod report;
mod stored;

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use fastrand::Rng;
use kipagen_captions::MAX_BYTES;
use kipagen_judge::sample::Sample;
use kipagen_rule::grow;
use kipagen_rule::weights::Weights;
use kipagen_system::{files, interrupt};

pub use self::report::Counts;
use super::{ask, sample, terminal};
use crate::deriving::agreement::Agreement;
use crate::deriving::transcript::{Answer, Method, Outcome, Question, Refusal, Rules, Transcript};
use crate::messages::text;
use crate::output::record::{self, Source};
use crate::output::{Record, Strategy};
use crate::problem::{PlaceText, Problem};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Repair and questions")]
pub struct RepairOptions {
    /// Repair nothing: fail instead, pointing at the likely faults
    #[arg(long)]
    strict: bool,
    /// If you can't listen: take the likeliest weights while a doubt is open. They may be wrong
    #[arg(long)]
    best_guess: bool,
    /// List every repair, not only the first few
    #[arg(long)]
    show_repairs: bool,
    /// What you heard at a place, such as '0:00-0:07=23X 41OX'; may be repeated
    ///
    /// AT is as a question gives it: a time (41:07), a line (812) or a sentence (s640), or a range
    /// of them. SENTENCES are Korean, or shorthand: row, column, mark and any winner (23X, 41OX), or
    /// just the winner for 아니라면. A ? after a sentence means that you are unsure. A later answer
    /// replaces whatever it overlaps, and 'AT=' alone takes back the answers for that AT.
    #[arg(long, value_name = "AT=SENTENCES")]
    said: Vec<Answer>,
    /// Leave out all the answers that the record keeps
    #[arg(long)]
    forget_answers: bool,
    /// Ask the questions on the terminal, and go on with the answers
    #[arg(long)]
    ask: bool,
    /// The video's address, so that each question links to its second
    #[arg(long, value_name = "URL")]
    pub video: Option<String>,
}

impl RepairOptions {
    pub fn gives_answers(&self) -> bool {
        self.ask || self.forget_answers || !self.said.is_empty()
    }
}

/// Where the text of an input came from.
pub enum Origin {
    /// A transcript, by the path that it was named with.
    File(String),
    /// It was made up from given weights.
    Weights,
    /// The clean sentences of a record.
    Stored { source: Option<Source>, is_settled: bool },
}

pub struct Input {
    name: String,
    pub origin: Origin,
    pub transcript: Transcript,
    pub sample: Option<Sample>,
    options: RepairOptions,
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
        let origin = Origin::Stored { source: record.source.clone(), is_settled: record.settled };
        Input::new(name, record.transcript.join("\n").as_bytes(), origin, options)
    }

    /// Every later stage works from a tree, so one is grown.
    pub fn of_weights(weights: &Weights, options: &RepairOptions) -> Result<Input> {
        grow::check_draws(weights).map_err(Problem::new)?;
        let tree = grow::grow(weights, grow::Style::default(), &mut Rng::with_seed(0));
        Input::new("the given weights".to_owned(), tree.text().as_bytes(), Origin::Weights, options)
    }

    fn new(name: String, bytes: &[u8], origin: Origin, options: &RepairOptions) -> Result<Input> {
        let refused =
            |problem: Problem| Refused { problem: problem.in_file(&name), questions: Vec::new() };
        let transcript = Transcript::read(bytes).map_err(refused)?;
        Ok(Input { name, origin, transcript, sample: None, options: options.clone() })
    }

    /// Whether `record` was made from this very text.
    pub fn is_recorded_in(&self, record: &Record) -> bool {
        match (&self.origin, &record.source) {
            (Origin::Stored { .. }, _) => true,
            (Origin::File(_), Some(source)) => source.digest == self.digest(),
            (Origin::File(_) | Origin::Weights, _) => {
                let sentences = self.transcript.as_heard().map(|rules| rules.tree.text());
                sentences.is_ok_and(|text| text.lines().eq(&record.transcript))
            }
        }
    }

    /// Takes in the flags' answers and the sample. `recorded` is a record of this very text, whose
    /// answers and choice of a best guess still hold.
    pub fn take_evidence(
        &mut self,
        recorded: Option<&Record>,
        sample: Option<Sample>,
    ) -> Result<()> {
        self.sample = sample;
        if !matches!(self.origin, Origin::File(_)) {
            return Ok(());
        }
        if let Some((place, count)) = self.transcript.copies {
            terminal::note(text!("copies", name = &self.name, place = place.text(), count));
        }
        self.options.best_guess |= recorded.is_some_and(|record| !record.settled);
        let mut stored = Vec::new();
        if let Some(source) = recorded.and_then(|record| record.source.as_ref()) {
            let relocate = |answer| self.transcript.relocate(answer, &source.anchors);
            stored.extend(source.answers.iter().map(relocate));
        }
        let answers = self.options.answers_after(&stored)?;
        let notes = self.transcript.answer(answers).map_err(|refusal| self.refused(*refusal))?;
        notes.into_iter().for_each(terminal::note);
        Ok(())
    }

    /// None if there are no answers.
    fn answers_so_far(&self) -> Option<String> {
        let flags = Some(ask::as_flags(&self.transcript.answers)).filter(|it| !it.is_empty())?;
        Some(terminal::local(text!("answers-so-far", flags)))
    }

    pub fn digest(&self) -> String {
        record::digest(&self.transcript.stream.text)
    }

    /// The rules as they stand, which need have no weights.
    pub fn as_heard(&self) -> Result<Rules> {
        let rules = self.transcript.as_heard().map_err(|problem| self.refused(problem.into()))?;
        let rules = self.report(rules);
        if let Some(sign) = self.transcript.sign_of_mishearing(&rules.tree) {
            terminal::warn(text!("signs", sign));
        }
        Ok(rules)
    }

    /// The settled weights, or a best guess if that was asked for.
    pub fn derive(&mut self) -> Result<(Rules, Weights)> {
        let (rules, weights) = match self.origin {
            Origin::File(_) => self.derive_anew()?,
            Origin::Weights | Origin::Stored { .. } => {
                self.transcript.trusted().map_err(|problem| self.refused(problem.into()))?
            }
        };
        let rules = self.report(rules);
        match Agreement::of(&rules.tree, &weights) {
            Some(agreement @ Agreement::FirstRuleOnly) => terminal::warn(agreement.text()),
            Some(agreement) => terminal::remark(agreement.text()),
            None => {}
        }
        Ok((rules, weights))
    }

    fn derive_anew(&mut self) -> Result<(Rules, Weights)> {
        let outcome = if self.options.ask { self.converse() } else { Ok(self.attempt()) };
        if self.options.ask || !matches!(outcome, Ok(Ok(_))) {
            self.answers_so_far().inspect(|flags| terminal::remark(format_args!("\n{flags}")));
            interrupt::set_exit_message(String::new())?;
        }
        match outcome?.map_err(|refusal| *refusal) {
            Ok(settled) => Ok(settled),
            Err(Refusal { best_guess: Some(guess), .. }) if self.options.best_guess => Ok(guess),
            Err(refusal) => Err(self.refused(refusal)),
        }
    }

    fn attempt(&self) -> Outcome {
        let bar = LazyLock::new(|| terminal::progress(text!("repairing"), 1000));
        let sample = self.sample.as_ref();
        self.transcript.derive(Method {
            is_strict: self.options.strict,
            fits_sample: &|weights| {
                sample.is_none_or(|sample| sample::objections(sample, weights).is_none())
            },
            progress: &|done| bar.set_position((done * 1000.0) as u64),
        })
    }

    /// For jobs that need no weights.
    pub fn rules(&mut self, strategy: Strategy) -> Result<Rules> {
        match strategy {
            Strategy::Tree => self.as_heard(),
            Strategy::Weights => Ok(self.derive()?.0),
        }
    }

    fn refused(&self, refusal: Refusal) -> anyhow::Error {
        let Refusal { mut problem, questions, best_guess, against_sample } = refusal;
        if let Some((sample, weights)) = self.sample.as_ref().zip(against_sample) {
            let objections = sample::objections(sample, &weights).into_iter().flatten();
            problem.notes.splice(..0, objections.map(|objection| sample::describe(&objection)));
        }
        if best_guess.is_some() {
            problem.notes.push(text!("or-best-guess"));
        }
        if !questions.is_empty() {
            problem.notes.extend(problem.help.take());
            problem.notes.push(text!("listen-for"));
            problem.help = Some(ask::advice(&questions, self.options.video.as_deref()).into());
        }
        Refused { problem: problem.in_file(&self.name), questions }.into()
    }
}
