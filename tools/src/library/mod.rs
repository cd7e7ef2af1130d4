//! The public library, which is the only stable API.

mod parts;

use std::fmt;

use kipagen_inquiry::{Derived, Inquiry, Method, Repairing, Reply, Transcript};
use kipagen_rule::{board, emit};

pub use self::parts::{Question, Repair};
use crate::messages;
use crate::messages::problem::Problem;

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
/// shorthand that a person heard there, or the number of a choice.
///
/// Anyone can mishear, so a doubt takes several answers. Add each to the list, and call this again
/// until it gives a result.
///
/// ```
/// let rules = b"12XX\nO";
/// let at = kipagen::derive(rules)?.questions()[0].at().to_owned();
/// let error = kipagen::derive_answered(rules, &[(&at, "13XX")]).unwrap_err();
/// assert_eq!(error.questions()[0].choices().len(), 2);
/// # Ok::<(), kipagen::Error>(())
/// ```
///
/// # Errors
///
/// As [`derive()`], and if an answer can't be read or can't be right.
pub fn derive_answered(transcript: &[u8], answers: &[(&str, &str)]) -> Result<Derivation, Error> {
    let reply = |(at, said): &(&str, &str)| Reply::new(at.parse()?, said);
    let replies: Result<Vec<Reply>, _> = answers.iter().map(reply).collect();
    let replies = replies.map_err(|cause| Problem::new(messages::answer::unreadable(cause)))?;
    inquire(transcript, &replies, Method::default())
}

/// Like [`derive()`], but repairs nothing.
///
/// # Errors
///
/// If the transcript, as it stands, has no tree or no weights.
pub fn derive_strict(transcript: &[u8]) -> Result<Derivation, Error> {
    inquire(transcript, &[], Method { repairing: Repairing::Off, ..Method::default() })
}

fn inquire(transcript: &[u8], replies: &[Reply], method: Method) -> Result<Derivation, Error> {
    let transcript = Transcript::read(transcript).map_err(Problem::from)?;
    let mut inquiry = Inquiry::new(&transcript, method);
    if let Err(unplaced) = inquiry.add_all(replies, method) {
        let (problem, question) = messages::answer::unplaced(inquiry.testimony(), unplaced);
        return Err(Error {
            questions: question.iter().map(Question::new).collect(),
            ..problem.into()
        });
    }
    inquiry.outcome().map(Derivation::new).map_err(|refusal| Error {
        problem: Box::new(messages::refusal::problem(inquiry.testimony(), &refusal)),
        questions: refusal.questions.iter().map(Question::new).collect(),
        best_guess: refusal.best_guess.map(|guess| Box::new(Derivation::new(guess))),
    })
}

/// The weights of a transcript, checked on all 12,870 full boards.
#[derive(Debug)]
pub struct Derivation {
    derived: Derived,
    repairs: Vec<Repair>,
    questions: Vec<Question>,
}

impl Derivation {
    fn new(derived: Derived) -> Derivation {
        let repairs = derived.rules.repairs.iter().map(Repair::new).collect();
        let questions = derived.rules.questions.iter().map(Question::new).collect();
        Derivation { derived, repairs, questions }
    }

    /// False only for an [`Error::best_guess`].
    pub fn is_settled(&self) -> bool {
        self.derived.rules.is_settled
    }

    /// The integers of at least 1 with the least sum, row by row.
    pub fn weights(&self) -> [u32; 16] {
        self.derived.weights.0
    }

    /// Empty for a clean transcript.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The line of a sentence that two weights rest on and nothing else confirms. It should be
    /// checked by ear, since mishearing it leaves no trace.
    pub fn unconfirmed_line(&self) -> Option<u32> {
        self.derived.rules.unconfirmed_line
    }

    /// What the weights rest on with nothing to confirm it, the most useful to hear first. Settled
    /// weights have questions only if the transcript needed no repair, and was taken at its word.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The `weights.rs` that `kipagen generate` writes, which defines `WEIGHTS: [u32; 16]`.
    pub fn module(&self) -> String {
        self.module_for(Havana::X)
    }

    /// The same, with this mark as its `HAVANA_MARK`.
    pub fn module_for(&self, havana: Havana) -> String {
        let havana = if havana == Havana::X { board::Mark::X } else { board::Mark::O };
        let rule = emit::Rule::Weights(self.derived.weights);
        emit::Module { rule, havana, caveats: messages::rules::caveats(&self.derived.rules) }
            .source()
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

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error { problem: Box::new(problem), questions: Vec::new(), best_guess: None }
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
