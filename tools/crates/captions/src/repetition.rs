//! Notices a text that still says much of itself twice, in a way that could not be undone.

use std::ops::Range;

use crate::letters::names_a_cell;

/// Words that are looked at, which is several hours of speech.
const SAMPLE: usize = 50_000;
/// The longest passage that is compared, in words. It is more than a screen holds.
const LONGEST_PASSAGE: usize = 64;
/// A recogniser that merges two numbers makes some neighbours alike, but never this many.
const LEAST_PERCENT: usize = 25;
/// A few copies come by chance, as in the words of the cells 24, 44 and 41 in a row.
const FEWEST_COPIES: usize = 5;

/// How much of a text only repeats the words just before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repetition {
    /// The first copy, in bytes of the stream's text.
    pub first: Range<usize>,
    /// The share of the words that are in copies.
    pub percent: usize,
}

impl Repetition {
    pub(crate) fn of(text: &str) -> Option<Repetition> {
        let words: Vec<&str> = text
            .split_whitespace()
            .map(|word| word.trim_matches(|symbol: char| !symbol.is_alphanumeric()))
            .filter(|word| !word.is_empty())
            .take(SAMPLE)
            .collect();
        let mut copies: Vec<&[&str]> = Vec::new();
        let mut next = 0;
        while next < words.len() {
            let (before, after) = words.split_at(next);
            let copy = leading_copy(before, after);
            copies.extend(copy);
            next += copy.map_or(1, <[&str]>::len);
        }
        let copied: usize = copies.iter().map(|copy| copy.len()).sum();
        let percent = 100 * copied / words.len().max(1);
        if copies.len() < FEWEST_COPIES || percent < LEAST_PERCENT {
            return None;
        }
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let last_word = copies[0].last()?;
        let first = offset(copies[0][0])..offset(last_word) + last_word.len();
        Some(Repetition { first, percent })
    }
}

/// The words at the start of `after` that say the end of `before` again.
fn leading_copy<'a>(before: &[&str], after: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let mut passages = (1..=after.len().min(LONGEST_PASSAGE)).map(|length| &after[..length]);
    passages
        .find(|passage| before.ends_with(passage) && passage.iter().any(|word| names_a_cell(word)))
}
