//! The judging tool: a program and cases to verdicts, and the proof on every position.

pub mod cases;
pub mod interactor;
pub mod oracle;
pub mod output;
pub mod trial;
