//! The rule of the game, as written by `kipagen generate`.

#[rustfmt::skip]
mod weights;

pub use weights::{HAVANA_MARK, PACKED_TREE, WEIGHTS};
