//! How a person who listens to the video answers. An answer is strong evidence, but not the truth.

use kipagen_captions::sentences::{ELSE, Heard, Slot};
use kipagen_rule::sentence::Sentence;
use rustc_hash::FxHashSet;

use super::emission::Emission;
use crate::reading::{Names, Step};

/// The chance of one given slip in an answer. An answer is thus worth about 6 nats.
const SLIP: f32 = 0.002;
/// The same where the person is unsure.
const UNSURE_SLIP: f32 = 0.1;
/// The chance of each further slip in an answer that has one. Whoever confuses two numbers, or
/// exchanges two sentences, is wrong in several.
const FURTHER_SLIP: f32 = 0.6;

/// What was answered in this place, the latest first, with the chance of a slip in it.
fn hearings(heard: &Heard) -> impl Iterator<Item = (Sentence, f32)> {
    let slip = if heard.is_unsure { UNSURE_SLIP } else { SLIP };
    let latest = heard.answer.and(heard.best()).map(|sentence| (sentence, slip));
    // Whoever answers again with something else has doubted the first answer.
    let earlier = move |&answered: &Sentence| {
        (answered, if heard.says(answered) { SLIP } else { UNSURE_SLIP })
    };
    latest.into_iter().chain(heard.earlier.iter().rev().map(earlier))
}

/// Puts the answers for a sentence beside what the recogniser wrote.
pub fn weigh(heard: &Heard, emission: &mut Emission) {
    for (answered, slip) in hearings(heard) {
        let weigh = |chances: &mut [f32], given: Option<usize>| {
            let Some(given) = given else { return };
            for (value, chance) in chances.iter_mut().enumerate() {
                if value != given {
                    *chance *= slip;
                }
            }
        };
        let opener = Slot::Opener.value(answered);
        weigh(&mut emission.opener, opener);
        // Shorthand leaves the opener out, but a test still rules out 아니라면.
        if opener.is_none() {
            emission.opener[ELSE] *= slip;
        }
        weigh(&mut emission.cell, answered.cell().map(|cell| cell.index()));
        weigh(&mut emission.mark, Slot::Mark.value(answered));
        weigh(&mut emission.ending, Slot::Ending.value(answered));
        emission.unsaid *= slip;
    }
}

/// The cost of the answers if the cells of the reading had `names`.
pub fn cost(heard: &[Heard], steps: &[Step], names: &Names) -> f32 {
    let mut has_slipped = FxHashSet::default();
    let mut cost = 0.0;
    for step in steps.iter().filter(|step| heard[step.at].answer.is_some() && !step.is_loss()) {
        let heard = &heard[step.at];
        let said = step.taken().map(|said| names.of(said));
        for (round, (answered, slip)) in hearings(heard).enumerate() {
            let agrees = |said: Sentence| {
                let word = |slot: Slot| {
                    slot.value(answered).is_none_or(|value| slot.value(said) == Some(value))
                };
                Slot::ALL.into_iter().all(word)
            };
            if !said.is_some_and(agrees) {
                let is_further = !has_slipped.insert((heard.answer, round));
                cost -= if is_further { FURTHER_SLIP } else { slip }.ln();
            }
        }
    }
    cost
}
