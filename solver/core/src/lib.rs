//! The three solvers, which trust their input.
//!
//! Each exists once, here. `boj-solver` checks the input and calls them, and kipagen bundles the
//! same files, as [`SOURCES`], into the submissions. This package doesn't depend on the generated
//! rule, so that kipagen builds when that is broken.
//!
//! ```
//! use boj_solver_core::kipa::weighted;
//!
//! let mut weights = [1; 16];
//! weights[0] = 2;
//! assert_eq!(weighted::verdict(b"X...............", &weights, b'X'), "HAVANA DECLARES A WIN\n");
//! ```
//!
//! Every token of these files is paid for in a submission's bytes. That is why some of them declare
//! several variables in one `let`, and leave the problem's own numbers unnamed.
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

/// Kipa-tic-tac-toe (BOJ 27904).
pub mod kipa {
    pub mod packed;
    pub mod table;
    pub mod weighted;
}

/// Overdose Runner (BOJ 30038).
pub mod runner {
    pub mod rules;
}

/// The rock-paper-scissors bracket (BOJ 22851).
pub mod bracket {
    pub mod strategy;
}

macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!($path))),*]
    };
}

/// The path and the text of each file. Those named `submission` are the roots of the judge's
/// programs, and no modules of this library. The two for kipa use a crate called `generated`.
pub const SOURCES: &[(&str, &str)] = sources![
    "kipa/submission.rs",
    "kipa/weighted.rs",
    "kipa/tree_submission.rs",
    "kipa/packed.rs",
    "kipa/table.rs",
    "runner/submission.rs",
    "runner/rules.rs",
    "bracket/submission.rs",
    "bracket/strategy.rs",
];
