//! From the spoken rules of Kipa-tic-tac-toe to its sixteen cell weights, and to Rust source.
//!
//! This is the library behind the `kipagen` command. A `build.rs` can use it to keep weights in
//! step with a transcript:
//!
//! ```no_run
#![doc = include_str!("../examples/build_script.rs")]
//! ```
#![warn(missing_docs)]

mod board;
mod bundle;
mod captions;
mod commands;
mod emit;
mod explain;
mod judge;
mod oracle;
mod problem;
mod repair;
mod sentences;
mod stand_in;
mod synth;
mod transcript;
mod tree;
mod weights;

use std::fmt;

#[doc(hidden)]
pub use commands::main;
pub use transcript::Repair;

use transcript::{Rules, Transcript};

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
/// If the transcript can't be read, no weights fit it, or what was heard doesn't pin them down.
pub fn derive(transcript: &[u8]) -> Result<Derivation, Error> {
    Derivation::new(transcript, |transcript| transcript.derive(false, &|_| {}))
}

/// Like [`derive()`], but repairs nothing.
///
/// # Errors
///
/// If the transcript, as it stands, has no tree or no weights.
pub fn derive_strict(transcript: &[u8]) -> Result<Derivation, Error> {
    Derivation::new(transcript, Transcript::derive_plainly)
}

/// The weights of a transcript, checked on all 12,870 full boards.
#[derive(Debug)]
pub struct Derivation {
    rules: Rules,
    weights: weights::Weights,
}

impl Derivation {
    fn new(
        bytes: &[u8],
        derive: impl Fn(&Transcript) -> Result<(Rules, weights::Weights), problem::Problem>,
    ) -> Result<Derivation, Error> {
        let (rules, weights) =
            Transcript::read(bytes).and_then(|transcript| derive(&transcript)).map_err(Error)?;
        Ok(Derivation { rules, weights })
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
        self.rules.unconfirmed.map(|place| place.line)
    }

    /// The `weights.rs` that `kipagen generate` writes, which defines `WEIGHTS: [u32; 16]`.
    pub fn module(&self) -> String {
        let rule = emit::Rule::Weights(self.weights);
        emit::Module { rule, havana: board::Mark::X, stand_in: stand_in::is(&self.rules.tree) }
            .source()
    }
}

/// Why a transcript was refused. It prints as a report with lines and times.
pub struct Error(problem::Problem);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The same report, since this is what `?` in `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}
