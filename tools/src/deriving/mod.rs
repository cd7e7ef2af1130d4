//! Runs the crates that turn a transcript into weights, and puts what they find into words.

#[cfg(feature = "cli")]
pub mod agreement;
#[cfg(feature = "cli")]
pub mod explain;
pub mod stand_in;
pub mod transcript;
