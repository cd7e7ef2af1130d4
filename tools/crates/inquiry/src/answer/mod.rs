//! What a person heard at one place, and how that takes the place of what the recogniser wrote.

mod align;
mod anchors;
pub(crate) mod placing;
pub(crate) mod splice;
#[cfg(test)]
mod tests;
mod typed;

pub use self::anchors::{Anchor, anchors, relocate};
pub use self::placing::{MAX_PLACE, NoPlace};
pub use self::splice::Replacement;
pub use self::typed::{Answer, At, MAX_SENTENCES, Reply, Unreadable};
