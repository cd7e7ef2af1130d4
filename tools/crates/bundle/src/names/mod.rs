//! What is known of a name without knowing any types.

pub mod alphabet;
pub mod format;
pub mod std_macros;
pub mod std_names;
pub mod symbols;
