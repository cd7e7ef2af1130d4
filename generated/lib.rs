//! The rule of the game, as written by `kipagen generate`.

#[rustfmt::skip]
mod weights;

pub use weights::{HAVANA_MARK, PACKED_TREE, WEIGHTS};

/// What decides the winner of a full board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Each cell's score, row by row. The larger total wins.
    Weights([u32; 16]),
    /// The rule tree, packed.
    Tree(&'static str),
}

/// It is worked out here, so that a `weights.rs` of any release gives it.
pub const RULE: Rule = match WEIGHTS.as_slice().first_chunk() {
    Some(weights) => Rule::Weights(*weights),
    None => Rule::Tree(PACKED_TREE),
};
