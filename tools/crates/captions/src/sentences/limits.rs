//! The most speech that is read, so that no text takes unbounded time or memory.

use std::ops::Range;

use crate::error::Error;
use crate::stream::Stream;

pub const MAX_SENTENCES: usize = 200_000;
/// Bounds the work of matching by sound. An hour of speech has about 50,000 sounds.
pub const MAX_SOUNDS: usize = 1_500_000;

pub fn too_many_sentences(stream: &Stream, extra: Range<usize>) -> Error {
    Error::new(format!("the file is over the limit of {MAX_SENTENCES} sentences"))
        .label(stream.excerpt(extra), "the limit is passed here")
        .help("the whole video has about 1,250: check that this is the right file")
}

pub fn too_many_sounds(stream: &Stream, stretch: Range<usize>) -> Error {
    Error::new(format!(
        "the text that is not spelt as rules is over the limit of {MAX_SOUNDS} sounds"
    ))
    .label(stream.excerpt(stretch), "the limit is passed in the text that starts here")
    .help("that is some 30 hours of speech: check that this is the transcript, not other prose")
}
