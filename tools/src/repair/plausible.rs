//! Whether a reading's edits look like mishearing, or like text that belongs to no such rule.

use std::ops::Range;

use super::Refusal;
use super::ear::Ear;
use super::echo::Echo;
use super::reading::{Action, Reading, Step};
use crate::weights::Scale;

/// The largest share of sentences that may be edited.
const MAX_RATE: f32 = 0.33;
/// How improbable, in nats, a stretch's edits may be at the rate of the rest.
const MAX_BURST: f32 = 25.0;
/// Mishearing changes, loses and repeats sentences, but hardly ever makes up a new one.
const MAX_FOREIGN: usize = 6;
/// The closest games are one in this many leaves.
const CLOSEST_PART: usize = 5;
/// How improbable, in nats, the edits among them may be at the rate of the rest.
const MAX_CLOSE_SURPRISE: f32 = 12.0;

/// For each heard sentence, whether a fault is laid at it. Loops and unreadable text are plain to
/// see without any weights, so they are no sign of a wrong rule.
pub fn faults(reading: &Reading, ear: &Ear) -> Vec<bool> {
    let mut faults = vec![false; reading.steps.last().map_or(0, |step| step.at + 1)];
    for step in &reading.steps {
        let evident =
            ear.heard[step.at].readings.is_empty() || ear.echoes[step.at] == Echo::Looping;
        // Choosing among the close spellings of a sentence costs less than a fault, and is none.
        let spelt =
            matches!(step.action, Action::Take(said) if ear.take(step.at, said) < ear.fault);
        faults[step.at] |= !evident && !spelt;
    }
    faults
}

pub fn rate(faults: &[bool]) -> f32 {
    (1 + faults.iter().filter(|&&fault| fault).count()) as f32 / (2 + faults.len()) as f32
}

/// Sentences that are left out although they are well formed and repeat nothing.
fn foreign(reading: &Reading, ear: &Ear) -> Vec<usize> {
    let dropped =
        reading.steps.iter().filter(|step| step.action == Action::Drop).map(|step| step.at);
    dropped
        .filter(|&at| ear.echoes[at] == Echo::None && !ear.heard[at].readings.is_empty())
        .collect()
}

/// Refuses a reading with more faults than can be trusted.
pub fn check_rate(reading: &Reading, ear: &Ear) -> Result<(), Refusal> {
    let faults = faults(reading, ear);
    if rate(&faults) > MAX_RATE {
        return Err(too_many(&faults, burst(&faults, MAX_RATE / 2.0).0));
    }
    Ok(())
}

/// Refuses a reading if part of the text seems to follow another rule.
pub fn check_one_rule(reading: &Reading, ear: &Ear) -> Result<(), Refusal> {
    let faults = faults(reading, ear);
    let (stretch, surprise) = burst(&faults, rate(&faults).max(0.02));
    if surprise > MAX_BURST {
        return Err(too_many(&faults, stretch));
    }
    match foreign(reading, ear)[..] {
        ref foreign @ [first, .., last] if foreign.len() > MAX_FOREIGN => Err(Refusal {
            reason: format!(
                "{} sentences have no place in the rule that fits the rest",
                foreign.len()
            ),
            stretch: first..last + 1,
        }),
        _ => Ok(()),
    }
}

/// Refuses a reading whose edits crowd into the closest games. Mishearing is blind to the score,
/// so that is a rule which differs from the weights there, such as "X wins a draw".
pub fn check_close_games(reading: &Reading, ear: &Ear, scale: &Scale) -> Result<(), Refusal> {
    let best_lead = |step: &Step| {
        let (board, winner) = step.nodes().last()?;
        Some(-scale.worst_leads(board)[winner?.other() as usize])
    };
    let mut leaves: Vec<(f64, &Step)> =
        reading.steps.iter().filter_map(|step| Some((best_lead(step)?, step))).collect();
    leaves.sort_by(|a, b| a.0.total_cmp(&b.0));
    let edits = |leaves: &[(f64, &Step)]| -> Vec<usize> {
        leaves.iter().filter(|(_, step)| step.is_edit(ear.heard)).map(|(_, step)| step.at).collect()
    };
    let (close, clear) = leaves.split_at(leaves.len() / CLOSEST_PART);
    let close = edits(close);
    let (count, expected) =
        (close.len() as f32, (1 + edits(clear).len()) as f32 / (CLOSEST_PART - 1) as f32);
    // The log-likelihood ratio of a Poisson count.
    let surprise = count * (count / expected).ln() - (count - expected);
    match close.iter().min().zip(close.iter().max()) {
        Some((&first, &last)) if count > expected && surprise > MAX_CLOSE_SURPRISE => {
            Err(Refusal {
                reason: format!(
                    "{count} of the closest games would have to be misheard, so they seem meant"
                ),
                stretch: first..last + 1,
            })
        }
        _ => Ok(()),
    }
}

fn too_many(faults: &[bool], stretch: Range<usize>) -> Refusal {
    let count = faults[stretch.clone()].iter().filter(|&&fault| fault).count();
    let reason =
        format!("{count} of {} sentences in one stretch would have to be misheard", stretch.len());
    Refusal { reason, stretch }
}

/// The stretch that a much higher rate of faults explains best, and by how many nats.
fn burst(faults: &[bool], usual: f32) -> (Range<usize>, f32) {
    let high = 2.0 * usual + 0.1;
    let (mut best, mut start, mut surprise) = ((0..faults.len(), 0.0), 0, 0.0);
    for (at, &fault) in faults.iter().enumerate() {
        surprise += if fault { high / usual } else { (1.0 - high) / (1.0 - usual) }.ln();
        if surprise <= 0.0 {
            (start, surprise) = (at + 1, 0.0);
        } else if surprise > best.1 {
            best = (start..at + 1, surprise);
        }
    }
    best
}
