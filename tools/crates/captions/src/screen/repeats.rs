//! Lines that stand several times, where no clock tells which of them were said.
//!
//! That is what is left of rolling captions once their times are rounded or thrown away.

use rustc_hash::FxHashSet;

use super::runs::{FEWEST_REPEATS, MOST_COPIES};
use crate::letters::{have_same_letters, names_a_cell};
use crate::place::Place;
use crate::quantile::quantile;

/// Copies in a row are a habit if at least this share of the lines have them.
const COPIED_SHARE: f64 = 0.75;
/// Replays are a habit if they are this share of the file. Showing all twice makes it a half.
const REPLAYED_SHARE: f64 = 0.33;
/// No screen shows more old lines than this above a new one.
const MOST_OLD_LINES: usize = 4;
/// A length that under one replay in this many has comes from a line that was said twice.
const RARE_ONE_IN: usize = 10;

#[derive(Clone, Copy)]
pub struct SpokenLine<'a> {
    pub text: &'a str,
    pub place: Place,
    /// It only gives a later time to the rest of the line before.
    pub continues_line: bool,
}

/// The lines that were said. None if the file has no habit of repeating them.
pub fn once_each<'a>(lines: &[SpokenLine<'a>]) -> Option<Vec<SpokenLine<'a>>> {
    without_copies(lines).or_else(|| without_replays(lines))
}

/// For a file in which each line is followed by its copies: `A A A B B B`.
fn without_copies<'a>(lines: &[SpokenLine<'a>]) -> Option<Vec<SpokenLine<'a>>> {
    let runs: Vec<&[SpokenLine]> = lines
        .chunk_by(|one, other| have_same_letters(one.text.chars(), other.text.chars()))
        .collect();
    let evidence = || runs.iter().filter(|run| names_a_cell(run[0].text));
    let copied = runs.iter().filter(|run| run.len() > 1 && names_a_cell(run[0].text)).count();
    if copied < FEWEST_REPEATS || (copied as f64) < COPIED_SHARE * evidence().count() as f64 {
        return None;
    }
    let lengths = || evidence().map(|run| run.len() as f64);
    // A pause clears the screen early, so a line lacks a copy more often than it has one too many.
    let usual = quantile(lengths(), 0.75) as usize;
    let has_copy_a_word = usual > MOST_COPIES && quantile(lengths(), 0.25) < usual as f64;

    let mut said = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let copies = if has_copy_a_word { run[0].text.split_whitespace().count() } else { usual };
        // The file ends before its last line has had all its copies.
        let may_lack = if index + 1 == runs.len() { copies - 1 } else { (copies - 1) / 2 };
        let sayings = ((run.len() + may_lack) / copies).max(1);
        said.extend(run.iter().step_by(copies).take(sayings));
    }
    Some(said)
}

/// For a file in which the last few lines come again before each new one: `A B C B C D C D E`.
fn without_replays<'a>(lines: &[SpokenLine<'a>]) -> Option<Vec<SpokenLine<'a>>> {
    let (_, replays) = split_replays(lines, MOST_OLD_LINES);
    let replayed = || replays.iter().copied().flatten();
    if replays.len() < FEWEST_REPEATS
        || (replayed().count() as f64) < REPLAYED_SHARE * lines.len() as f64
    {
        return None;
    }
    // A recogniser's loop replays only a few different lines, and a habit most of them.
    let replayed_cells = different_cells(replayed());
    if replayed_cells < FEWEST_REPEATS || 2 * replayed_cells < different_cells(lines.iter()) {
        return None;
    }
    let is_common = |&length: &usize| {
        replays.iter().filter(|replay| replay.len() == length).count() * RARE_ONE_IN
            >= replays.len()
    };
    let old_lines = (1..=MOST_OLD_LINES).rfind(is_common)?;
    let (said, _) = split_replays(lines, old_lines);
    Some(said)
}

/// How many different lines name a cell.
fn different_cells<'a>(lines: impl Iterator<Item = &'a SpokenLine<'a>>) -> usize {
    let texts = lines.map(|line| line.text).filter(|text| names_a_cell(text));
    texts.collect::<FxHashSet<_>>().len()
}

/// The new lines, and the replays of up to `most` lines that stand between them.
fn split_replays<'a, 'b>(
    lines: &'b [SpokenLine<'a>],
    most: usize,
) -> (Vec<SpokenLine<'a>>, Vec<&'b [SpokenLine<'a>]>) {
    let mut said: Vec<SpokenLine> = Vec::with_capacity(lines.len());
    let mut replays = Vec::new();
    let mut rest = lines;
    while let Some((&new, after)) = rest.split_first() {
        said.push(new);
        rest = after;
        let is_replay = |&length: &usize| {
            said[said.len() - length..].iter().zip(rest).all(|(old, next)| old.text == next.text)
        };
        if let Some(length) = (1..=most.min(said.len()).min(rest.len())).rfind(is_replay) {
            replays.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    (said, replays)
}
