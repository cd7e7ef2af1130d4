//! How many more answers a doubt needs.

use kipagen_captions::sentences::Heard;
use kipagen_repair::DOUBT_MARGIN;
use kipagen_repair::doubts::Doubt;
use rustc_hash::FxHashSet;

use crate::answer::splice::sure_hearings;
use crate::ear::Ear;

/// What one answer counts for, in nats, as if one choice in twenty were a slip.
const ANSWER_WORTH: f32 = 3.0;
/// The same as if one in a hundred were, for a listener who has made so many choices with no slip.
const PRACTISED_WORTH: f32 = 4.5;
const PRACTISED: usize = 6;
/// Anyone can mishear, so one answer never closes a doubt.
const FEWEST_ANSWERS: usize = 2;
/// A recogniser errs in the same way every time, so a text is never as sure against a listener as
/// its margin says.
const MOST_ANSWERS: usize = 4;
/// An answer for the other side shows that this listener slips, so it undoes more than one.
const OPPOSING_COUNTS: usize = 2;

/// What each answer of this listener counts for, in nats.
pub fn worth(doubts: &[Doubt], heard: &[Heard], ear: &Ear) -> f32 {
    let has_slipped =
        ear.has_failed() || doubts.iter().any(|doubt| votes(doubt, heard).opposing > 0);
    if ear.choices_taken() >= PRACTISED && !has_slipped { PRACTISED_WORTH } else { ANSWER_WORTH }
}

/// None are wanted for a doubt that is closed.
pub fn answers_wanted(doubt: &Doubt, heard: &[Heard], worth: f32) -> usize {
    let by_margin = ((DOUBT_MARGIN - doubt.margin) / worth).ceil() as usize;
    let Votes { agreeing, opposing } = votes(doubt, heard);
    let needed = by_margin.clamp(FEWEST_ANSWERS, MOST_ANSWERS) + OPPOSING_COUNTS * opposing;
    needed.saturating_sub(agreeing)
}

pub struct Votes {
    pub agreeing: usize,
    opposing: usize,
}

/// The slips within one answer go together, so it has one vote however many spots it covers.
pub fn votes(doubt: &Doubt, heard: &[Heard]) -> Votes {
    let (mut agreeing, mut opposing) = (FxHashSet::default(), FxHashSet::default());
    for spot in doubt.spots.iter().filter(|spot| !spot.is_lost) {
        let heard = &heard[spot.at];
        for (round, hearing) in sure_hearings(heard).into_iter().rev().enumerate() {
            match spot.choices.iter().position(|choice| choice.bare() == hearing) {
                Some(0) => agreeing.insert((heard.answer, round)),
                Some(_) => opposing.insert((heard.answer, round)),
                None => continue,
            };
        }
    }
    Votes { agreeing: agreeing.len(), opposing: opposing.len() }
}

#[cfg(test)]
mod tests {
    use kipagen_repair::doubts::{Matter, Spot};
    use kipagen_rule::testing::shorthand;

    use super::*;

    /// Each of `hearings` is the number of an answer and its sentence, at a spot of its own.
    fn wanted(margin: f32, hearings: &[(usize, &str)]) -> usize {
        let answered = |&(number, said): &(usize, &str)| Heard {
            answer: Some(number),
            is_unsure: said.ends_with('?'),
            ..Heard::new(0..0, Some(shorthand(said.trim_end_matches('?'))[0]))
        };
        let heard: Vec<Heard> = hearings.iter().map(answered).collect();
        let spot = |at| Spot { choices: shorthand("12X 22X"), ..Spot::heard(at) };
        let spots = (0..heard.len()).map(spot).collect();
        answers_wanted(&Doubt { matter: Matter::Mark, spots, margin }, &heard, ANSWER_WORTH)
    }

    #[test]
    fn the_closer_the_rival_the_more_answers_it_takes() {
        assert_eq!([8.9, 3.0, 2.9, -0.1, -30.0].map(|margin| wanted(margin, &[])), [2, 2, 3, 4, 4]);
    }

    #[test]
    fn only_separate_and_sure_answers_count() {
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X")]), 0);
        assert_eq!(wanted(5.0, &[(0, "12X"), (0, "12X")]), 1);
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X?"), (2, "13X")]), 1);
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X"), (2, "22X")]), 2);
    }
}
