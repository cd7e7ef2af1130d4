//! The real video is stitched from one recording of each distinct sentence, so a recogniser may
//! make the same error every time that a sentence comes.

use kipagen_rule::sentence::Sentence;
use rustc_hash::FxHashMap;

/// When errors are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    EachTime,
    OncePerClip,
}

/// How each distinct sentence was first heard.
pub struct Clips<T> {
    errors: Errors,
    heard: FxHashMap<Sentence, T>,
}

impl Errors {
    pub fn clips<T>(self) -> Clips<T> {
        Clips { errors: self, heard: FxHashMap::default() }
    }
}

impl<T: Clone> Clips<T> {
    pub fn hear(&mut self, said: Sentence, afresh: impl FnOnce(Sentence) -> T) -> T {
        match self.errors {
            Errors::EachTime => afresh(said),
            Errors::OncePerClip => self.heard.entry(said).or_insert_with(|| afresh(said)).clone(),
        }
    }
}
