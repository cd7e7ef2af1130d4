//! Reading a misheard transcript.
use crate::sentences::{Heard, Sentence};
use crate::tree::Tree;
use crate::weights::Weights;
use std::ops::Range;

pub struct Edit {
    pub heard: Range<usize>,
    pub read_as: Vec<Sentence>,
}
pub struct Repaired {
    pub tree: Tree,
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    pub edits: Vec<Edit>,
}
pub struct Refusal {
    pub reason: String,
    pub stretch: Range<usize>,
}

pub fn repair(heard: &[Heard], _progress: &dyn Fn(f64)) -> Result<Repaired, Refusal> {
    Err(Refusal { reason: "repair is not built yet".to_owned(), stretch: 0..heard.len() })
}
