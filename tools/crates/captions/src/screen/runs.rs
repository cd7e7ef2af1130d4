//! Cues in a row that have the same words.

use crate::cues::Cue;

/// Captions that roll or are cut in pieces show a line in at most this many cues.
pub const MOST_COPIES: usize = 4;
/// One or two repeats are slips, even in a short file.
pub const FEWEST_REPEATS: usize = 3;

pub fn total_millis(run: &[&Cue]) -> f64 {
    run.iter().filter_map(|cue| cue.millis()).map(f64::from).sum()
}

/// Adds one cue to `merged` for each time that the words of `run` are said.
pub fn merge(run: &[&Cue], sayings: usize, merged: &mut Vec<Cue>) {
    for saying in 0..sayings {
        let parts = &run[saying * run.len() / sayings..(saying + 1) * run.len() / sayings];
        if let (Some(&first), Some(last)) = (parts.first(), parts.last()) {
            let mut cue = first.clone();
            cue.end = last.end;
            merged.push(cue);
        }
    }
}
