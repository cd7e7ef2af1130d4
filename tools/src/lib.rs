//! From the spoken rules of Kipa-tic-tac-toe to a proved, minimal judge submission.

mod board;
mod bundle;
mod captions;
mod commands;
mod judge;
mod oracle;
mod problem;
mod sentences;

pub use commands::main;
