//! The judging tool: a program and cases to verdicts, and the proof on every position.

pub mod cases;
mod interactor;
mod oracle;
mod output;
pub mod proof;
pub mod sample;
pub mod trial;

use crate::board::{Mark, Results};

/// The judge's limit on a kipa submission, in bytes.
pub const JUDGE_LIMIT: usize = 2023;

/// All that decides the answers to the kipa problem.
pub struct Game {
    pub results: Results,
    pub havana: Mark,
}
