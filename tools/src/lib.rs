//! From the spoken rules of Kipa-tic-tac-toe to its sixteen cell weights, and to Rust source.
//!
//! This is the library behind the `kipagen` command. A `build.rs` can use it to keep weights in
//! step with a transcript:
//!
//! ```no_run
#![doc = include_str!("../examples/build_script.rs")]
//! ```
//!
//! Without the default feature `cli`, only this library is built.
#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod cli;
mod deriving;
mod messages;
#[cfg(feature = "cli")]
mod output;
mod problem;

use std::fmt;

use deriving::transcript::{Answer, Method, Outcome, Rules, Transcript};
use kipagen_rule::{board, emit, weights};
use problem::Problem;

pub use deriving::transcript::{Question, Repair};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

/// Reads a transcript in any accepted format and encoding, and repairs what was misheard.
///
/// ```
/// let rules = "만일 1행 2열이 X라면 X가 이겼습니다. 아니라면 O가 이겼습니다.";
/// let derivation = kipagen::derive(rules.as_bytes())?;
/// assert_eq!(derivation.weights()[..4], [1, 2, 1, 1]);
/// # Ok::<(), kipagen::Error>(())
/// ```
///
/// # Errors
///
/// If the transcript can't be read, no weights fit it, or they are in doubt. The error then has the
/// [questions](Error::questions) that would settle it, and perhaps a [best guess](Error::best_guess).
pub fn derive(transcript: &[u8]) -> Result<Derivation, Error> {
    derive_answered(transcript, &[])
}

/// Like [`derive()`], with answers to its questions: each is a [`Question::at`], and the sentences or
/// shorthand that a person heard there.
///
/// ```
/// let rules = b"12XX\nO";
/// let at = kipagen::derive(rules)?.questions()[0].at().to_owned();
/// // One answer against the text settles nothing, since anyone can mishear.
/// let error = kipagen::derive_answered(rules, &[(&at, "13XX")]).unwrap_err();
/// assert_eq!(error.questions()[0].line(), 1);
/// let derivation = kipagen::derive_answered(rules, &[(&at, "13XX"), (&at, "13XX")])?;
/// assert_eq!(derivation.weights()[..4], [1, 1, 2, 1]);
/// # Ok::<(), kipagen::Error>(())
/// ```
///
/// # Errors
///
/// As [`derive()`], and if an answer can't be read or can't be right.
pub fn derive_answered(transcript: &[u8], answers: &[(&str, &str)]) -> Result<Derivation, Error> {
    Derivation::new(|| {
        let answers = answers.iter().map(|(at, said)| Answer::new(at, said).map_err(Problem::new));
        let mut transcript = Transcript::read(transcript)?;
        transcript.answer(answers.collect::<Result<_, _>>()?)?;
        transcript.derive(Method::default())
    })
}

/// Like [`derive()`], but repairs nothing.
///
/// # Errors
///
/// If the transcript, as it stands, has no tree or no weights.
pub fn derive_strict(transcript: &[u8]) -> Result<Derivation, Error> {
    Derivation::new(|| Transcript::read(transcript)?.derive_plainly())
}

/// The weights of a transcript, checked on all 12,870 full boards.
#[derive(Debug)]
pub struct Derivation {
    rules: Rules,
    weights: weights::Weights,
}

impl Derivation {
    fn new(derive: impl Fn() -> Outcome) -> Result<Derivation, Error> {
        let derivation = |(rules, weights)| Derivation { rules, weights };
        derive().map(derivation).map_err(|refusal| Error {
            problem: Box::new(refusal.problem),
            questions: refusal.questions,
            best_guess: refusal.best_guess.map(derivation).map(Box::new),
        })
    }

    /// False only for an [`Error::best_guess`].
    pub fn is_settled(&self) -> bool {
        self.rules.is_settled
    }

    /// The integers of at least 1 with the least sum, row by row.
    pub fn weights(&self) -> [u32; 16] {
        self.weights.0
    }

    /// Empty for a clean transcript.
    pub fn repairs(&self) -> &[Repair] {
        &self.rules.repairs
    }

    /// The line of a sentence that two weights rest on and nothing else confirms. It should be
    /// checked by ear, since mishearing it leaves no trace.
    pub fn unconfirmed_line(&self) -> Option<u32> {
        self.rules.unconfirmed_line
    }

    /// What the weights rest on with nothing to confirm it, the most useful to hear first. Settled
    /// weights have questions only if the transcript needed no repair, and was taken at its word.
    pub fn questions(&self) -> &[Question] {
        &self.rules.questions
    }

    /// The `weights.rs` that `kipagen generate` writes, which defines `WEIGHTS: [u32; 16]`.
    pub fn module(&self) -> String {
        self.module_for(Havana::X)
    }

    /// The same, with this mark as its `HAVANA_MARK`.
    pub fn module_for(&self, havana: Havana) -> String {
        let havana = if havana == Havana::X { board::Mark::X } else { board::Mark::O };
        let rule = emit::Rule::Weights(self.weights);
        emit::Module { rule, havana, caveats: self.rules.caveats() }.source()
    }
}

/// The mark of HAVANA, the player who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Havana {
    /// As the problem's setter has it.
    X,
    /// As a published write-up has it.
    O,
}

/// Why a transcript was refused. It prints as a report with lines and times.
pub struct Error {
    problem: Box<Problem>,
    questions: Vec<Question>,
    best_guess: Option<Box<Derivation>>,
}

impl Error {
    /// What would settle it, the most useful to hear first. Empty if listening can't.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The likeliest weights, if only the cells' names or a mark are in doubt. They may be wrong, and
    /// their [module](Derivation::module) says `PROVISIONAL`.
    ///
    /// ```
    /// let error = kipagen::derive_answered(b"12XX\nO", &[("1", "13XX")]).unwrap_err();
    /// let guess = error.best_guess().unwrap();
    /// assert!(!guess.is_settled() && guess.module().contains("PROVISIONAL"));
    /// ```
    pub fn best_guess(&self) -> Option<&Derivation> {
        self.best_guess.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(f)?;
        self.questions().first().map_or(Ok(()), |question| write!(f, "\n{question}"))
    }
}

/// The same report, since this is what `?` in `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}
