//! The deriving tool: bytes → captions → sentences → rule tree → results → weights → module.

pub mod captions;
pub mod emit;
#[cfg(feature = "cli")]
pub mod explain;
pub mod published;
pub mod repair;
pub mod sentences;
pub mod stand_in;
pub mod synth;
pub mod transcript;
pub mod tree;
pub mod weights;
