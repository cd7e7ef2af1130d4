//! Captions that cut a cue into several that touch, each with all of its words.

use rustc_hash::FxHashMap;

use super::flash::FLASH_MILLIS;
use super::runs::{self, FEWEST_REPEATS};
use crate::cues::{Cue, Cues};
use crate::letters::{have_same_letters, names_a_cell};
use crate::quantile::{median, quantile};

/// It is a habit if one line in this many is split. A recogniser that merges two numbers makes some
/// neighbours alike too, but those take the time of two.
const SPLIT_ONE_IN: usize = 10;
/// Lines of one length show how long such a line takes, if there are at least this many.
const FEWEST_ALIKE: usize = 5;
/// This share of the runs, at either extreme of length, is taken to be out of the ordinary.
const ODD_SHARE: f64 = 0.1;

/// Leaves one cue for each time that a line is said. False if the file has no such habit.
pub fn merge(cues: &Cues, list: &mut Vec<Cue>) -> bool {
    let shown: Vec<&Cue> = list.iter().filter(|cue| !cue.is_empty()).collect();
    let text = |cue: &Cue| cues.lines(cue).flat_map(|(_, line)| line.chars());
    let runs: Vec<&[&Cue]> = shown
        .chunk_by(|one, other| touches(one, other) && have_same_letters(text(one), text(other)))
        .collect();
    let is_evidence = |run: &[&Cue]| cues.lines(run[0]).any(|(_, line)| names_a_cell(line));
    if runs.iter().filter(|run| run.len() > 1 && is_evidence(run)).count() < FEWEST_REPEATS {
        return false;
    }
    let lengths = || runs.iter().filter(|run| is_evidence(run)).map(|run| run.len() as f64);
    let fewest_cues = quantile(lengths(), ODD_SHARE);
    let most_cues = quantile(lengths(), 1.0 - ODD_SHARE);
    let pace = Pace::of(cues, &runs);

    let mut merged = Vec::new();
    let mut splits = 0;
    for run in &runs {
        let by_cues = (run.len() as f64 / fewest_cues).floor();
        let by_time = (runs::total_millis(run) / pace.millis_for(cues.letters(run[0]))).round();
        // If every line is cut into as many cues, counting them is surer than the clock.
        let sayings = if fewest_cues == most_cues { by_cues } else { by_cues.min(by_time) };
        let sayings = (sayings as usize).max(1);
        splits += usize::from(sayings < run.len() && is_evidence(run));
        runs::merge(run, sayings, &mut merged);
    }
    if splits < FEWEST_REPEATS || splits * SPLIT_ONE_IN < lengths().count() {
        return false;
    }
    *list = merged;
    true
}

fn touches(one: &Cue, next: &Cue) -> bool {
    let (Some(end), Some(start)) = (one.end, next.start) else { return false };
    one.start <= next.start && start.millis <= end.millis.saturating_add(FLASH_MILLIS)
}

/// How long a line is usually shown. In some files a short line stays as long as any other.
struct Pace {
    millis_a_letter: f64,
    millis_by_letters: FxHashMap<usize, f64>,
}

impl Pace {
    fn of(cues: &Cues, runs: &[&[&Cue]]) -> Pace {
        let mut lengths: FxHashMap<usize, Vec<f64>> = FxHashMap::default();
        let mut paces = Vec::new();
        for run in runs {
            let letters = cues.letters(run[0]);
            let millis = runs::total_millis(run);
            lengths.entry(letters).or_default().push(millis);
            paces.push(millis / letters as f64);
        }
        // A line that closes a chain may well be said twice half the time, so the median won't do.
        let millis_by_letters = lengths
            .into_iter()
            .filter(|(_, millis)| millis.len() >= FEWEST_ALIKE)
            .map(|(letters, millis)| (letters, quantile(millis.into_iter(), 0.25)))
            .collect();
        Pace { millis_a_letter: median(paces.into_iter()), millis_by_letters }
    }

    fn millis_for(&self, letters: usize) -> f64 {
        let known = self.millis_by_letters.get(&letters).copied();
        known.unwrap_or(self.millis_a_letter * letters as f64)
    }
}
