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
use kipagen_rule::grow;
use kipagen_rule::weights::Weights;
use kipagen_system::{files, interrupt};

pub use self::report::Counts;
use super::{ask, terminal};
use crate::deriving::agreement::Agreement;
use crate::deriving::transcript::{Answer, Question, Refusal, Rules, Transcript};
use crate::messages::text;
use crate::output::Strategy;
use crate::output::record::{self, Source};
use crate::problem::{PlaceText, Problem};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Repair and questions")]
pub struct RepairOptions {
    /// Repair nothing: fail instead, pointing at the likely faults
    #[arg(long)]
    strict: bool,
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
    /// Clean sentences from a record, or the stand-in.
    Stored(Option<Source>),
}

type Outcome = Result<(Rules, Weights), Box<Refusal>>;

pub struct Input {
    name: String,
    pub origin: Origin,
    pub transcript: Transcript,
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
    /// The answers in `recorded` are used again if they are about this very transcript.
    pub fn open(path: &Path, recorded: Option<&Source>, options: &RepairOptions) -> Result<Input> {
        let origin = Origin::File(path.to_string_lossy().into_owned());
        let mut input =
            Input::unanswered(files::name(path), &files::read(path, MAX_BYTES)?, origin, options)?;
        let recorded = recorded.filter(|it| !it.answers.is_empty() && it.digest == input.digest());
        input.answer(recorded.map_or(&[], |it| &it.answers))?;
        Ok(input)
    }

    pub fn stored(
        name: String,
        text: &str,
        source: Option<Source>,
        options: &RepairOptions,
    ) -> Result<Input> {
        let mut input = Input::unanswered(name, text.as_bytes(), Origin::Stored(source), options)?;
        input.answer(&[])?;
        Ok(input)
    }

    /// Every later stage works from a tree, so one is grown.
    pub fn of_weights(weights: &Weights, options: &RepairOptions) -> Result<Input> {
        grow::check_draws(weights).map_err(Problem::new)?;
        let tree = grow::grow(weights, grow::Style::default(), &mut Rng::with_seed(0));
        Input::unanswered(
            "the given weights".to_owned(),
            tree.text().as_bytes(),
            Origin::Weights,
            options,
        )
    }

    fn unanswered(
        name: String,
        bytes: &[u8],
        origin: Origin,
        options: &RepairOptions,
    ) -> Result<Input> {
        let refused =
            |problem: Problem| Refused { problem: problem.in_file(&name), questions: Vec::new() };
        let transcript = Transcript::read(bytes).map_err(refused)?;
        if let Some((place, count)) = transcript.copies {
            terminal::note(text!("copies", name = &name, place = place.text(), count));
        }
        Ok(Input { name, origin, transcript, options: options.clone() })
    }

    fn answer(&mut self, stored: &[Answer]) -> Result<()> {
        let answers = self.options.answers_after(stored)?;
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

    pub fn derive(&mut self) -> Result<(Rules, Weights)> {
        let outcome = if self.options.ask { self.converse() } else { Ok(self.attempt()) };
        if self.options.ask || !matches!(outcome, Ok(Ok(_))) {
            self.answers_so_far().inspect(|flags| terminal::remark(format_args!("\n{flags}")));
            interrupt::set_exit_message(String::new())?;
        }
        let (rules, weights) = outcome?.map_err(|refusal| self.refused(*refusal))?;
        let rules = self.report(rules);
        match Agreement::of(&rules.tree, &weights) {
            Some(agreement @ Agreement::FirstRuleOnly) => terminal::warn(agreement.text()),
            Some(agreement) => terminal::remark(agreement.text()),
            None => {}
        }
        Ok((rules, weights))
    }

    fn attempt(&self) -> Outcome {
        let bar = LazyLock::new(|| terminal::progress(text!("repairing"), 1000));
        self.transcript
            .derive(self.options.strict, &|done| bar.set_position((done * 1000.0) as u64))
    }

    /// For jobs that need no weights: the repaired rules, or failing that the ones heard.
    pub fn rules(&mut self, strategy: Strategy) -> Result<Rules> {
        if strategy == Strategy::Tree {
            return self.as_heard();
        }
        match self.derive() {
            Ok((rules, _)) => Ok(rules),
            Err(refusal) if self.options.strict || self.options.gives_answers() => Err(refusal),
            Err(refusal) => {
                let Ok(rules) = self.transcript.as_heard() else { return Err(refusal) };
                let cause = refusal.downcast_ref::<Refused>().map(|it| it.problem.message.clone());
                let rules = self.report(rules);
                terminal::warn(text!("taken-as-heard", cause = cause.unwrap_or_default()));
                Ok(rules)
            }
        }
    }

    fn refused(&self, refusal: Refusal) -> anyhow::Error {
        let Refusal { mut problem, questions } = refusal;
        if !questions.is_empty() {
            problem.notes.extend(problem.help.take());
            problem.notes.push(text!("listen-for"));
            problem.help = Some(ask::advice(&questions, self.options.video.as_deref()).into());
        }
        Refused { problem: problem.in_file(&self.name), questions }.into()
    }
}
