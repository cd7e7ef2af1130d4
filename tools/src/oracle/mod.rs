//! The game played backwards from its results.
