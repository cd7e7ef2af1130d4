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
mod library;
mod messages;
#[cfg(feature = "cli")]
mod output;
mod stand_in;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use library::{
    Derivation, Error, Havana, Question, Repair, derive, derive_answered, derive_strict,
};
