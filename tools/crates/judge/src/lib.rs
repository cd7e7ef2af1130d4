//! A program and cases to verdicts, and the proof on every position.
//!
//! A [`Game`] says who wins each full board, and nothing of why. The [`oracle`] plays it backwards to
//! the right answer for every position. [`proof`] compares a submission with those answers, and
//! [`sample`] the statement's sample. [`cases`] makes each problem's cases, and [`trial`] runs a
//! program on one.
//!
//! ```
//! use kipagen_judge::oracle::Oracle;
//! use kipagen_rule::board::{Board, Cell, Mark, Results};
//!
//! // Whoever holds the first cell wins.
//! let corner = Cell::at(1, 1);
//! let results = Results::new(|full| full.get(corner).unwrap());
//! let oracle = Oracle::new(&results, Mark::X);
//!
//! assert_eq!(oracle.verdict(Board::default()), "HAVANA WINS");
//! assert_eq!(oracle.verdict(Board::default().with(corner, Mark::X)), "HAVANA DECLARES A WIN");
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

pub mod cases;
mod interactor;
pub mod oracle;
mod output;
pub mod proof;
pub mod sample;
mod tournament;
pub mod trial;
pub mod verdict;

use kipagen_rule::board::{Mark, Results};

/// The judge's limit on a kipa submission, in bytes.
pub const JUDGE_LIMIT: usize = 2023;

/// All that decides the answers to the kipa problem.
pub struct Game {
    pub results: Results,
    pub havana: Mark,
}
