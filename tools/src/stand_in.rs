//! The made-up transcript that stands in for the real one, which is not available.

use crate::tree::Tree;

pub const TEXT: &str = include_str!("../stand-in.txt");

pub const WARNING: &str = "this is the made-up stand-in: its weights are NOT the real problem's, and the judge \
                           would reject them. Give a transcript of the real video (see the README).";

pub fn is(tree: &Tree) -> bool {
    // The first test spares nearly every other tree the writing out.
    TEXT.starts_with(&tree.sentences()[0].to_string()) && tree.text() == TEXT
}
