//! The deriving tool: bytes → captions → sentences → rule tree → results → weights → module.

#[cfg(feature = "cli")]
pub mod agreement;
pub mod captions;
pub mod emit;
#[cfg(feature = "cli")]
pub mod explain;
pub mod published;
pub mod repair;
pub mod sentences;
pub mod stand_in;
#[cfg(feature = "cli")]
pub mod synth;
pub mod transcript;
pub mod tree;
pub mod weights;
