//! Captions that show a line once for each of its words, with that word highlighted.

use super::flash::is_flash;
use super::runs::{self, MOST_COPIES};
use crate::cues::{Cue, Cues};
use crate::quantile::{median, quantile};

/// Leaves one cue for each time that a line is said. False if the file has no such habit.
pub fn merge(cues: &Cues, list: &mut Vec<Cue>) -> bool {
    let shown: Vec<&Cue> = list.iter().filter(|cue| !cue.is_empty()).collect();
    let runs: Vec<&[&Cue]> = shown
        .chunk_by(|one, other| one.start.is_some() && cues.have_same_words(one, other))
        .collect();
    if runs.len() == shown.len() || !is_habit(cues, &runs) {
        return false;
    }
    let cues_a_word = |run: &[&Cue]| run.len() as f64 / cues.words(run[0]).count() as f64;
    let millis_a_letter = |run: &[&Cue]| runs::total_millis(run) / cues.letters(run[0]) as f64;
    let usual_cues = median(runs.iter().map(|run| cues_a_word(run))).min(1.0);
    let usual_millis = median(runs.iter().map(|run| millis_a_letter(run)));

    let mut merged = Vec::new();
    for run in runs {
        // A pause adds cues or time, so a second saying needs enough of both.
        let by_cues = cues_a_word(run) / usual_cues;
        let by_time = (millis_a_letter(run) / usual_millis).round();
        runs::merge(run, (by_cues.min(by_time) as usize).max(1), &mut merged);
    }
    *list = merged;
    true
}

/// Whether most lines of several words have a cue for at least every second word.
fn is_habit(cues: &Cues, runs: &[&[&Cue]]) -> bool {
    let lengths = || runs.iter().map(|run| run.len() as f64);
    let usual_length = quantile(lengths(), 0.75);
    // If all lines have a few cues whatever their words, those are plain copies.
    let is_even = usual_length <= MOST_COPIES as f64 && quantile(lengths(), 0.25) == usual_length;
    let words_a_cue = if is_even { 1 } else { 2 };

    let mut lines = 0;
    let mut highlighted = 0;
    for run in runs {
        let words = cues.last_line(run[0]).unwrap_or("").split_whitespace().count();
        let lasting = run.iter().filter(|cue| !is_flash(cue)).count();
        if words > 1 {
            lines += 1;
            highlighted += usize::from(lasting > 1 && lasting * words_a_cue >= words);
        }
    }
    2 * highlighted > lines
}
