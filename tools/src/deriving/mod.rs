//! The deriving tool: bytes → captions → sentences → rule tree → results → weights → module.

// Three modules allow dead code without the command, since the library needs only a part of them.
pub mod captions;
pub mod emit;
#[cfg(feature = "cli")]
pub mod explain;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod published;
pub mod repair;
pub mod sentences;
pub mod stand_in;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod synth;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod transcript;
pub mod tree;
pub mod weights;
