//! The most speech that is read, so that no text takes unbounded time or memory.

pub const MAX_SENTENCES: usize = 200_000;
/// Bounds the work of matching by sound. An hour of speech has about 50,000 sounds.
pub const MAX_SOUNDS: usize = 1_500_000;
