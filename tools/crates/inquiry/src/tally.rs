//! How many more answers a doubt needs.

use kipagen_captions::sentences::Heard;
use kipagen_repair::DOUBT_MARGIN;
use kipagen_repair::doubts::{Doubt, Spot};
use kipagen_rule::sentence::in_shorthand;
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

/// What it takes to close a doubt.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// None for a doubt that is closed.
    pub answers: usize,
    /// Whether one of them has to take the earlier of two choices, and whether one has to take the
    /// later. A listener who can't make out these sentences may always take the same.
    sides: [bool; 2],
}

impl Wanted {
    pub const ONE: Wanted = Wanted { answers: 1, sides: [false; 2] };
    pub const NONE: Wanted = Wanted { answers: 0, sides: [false; 2] };

    pub fn new(doubt: &Doubt, heard: &[Heard], worth: f32) -> Wanted {
        let by_margin = ((DOUBT_MARGIN - doubt.margin) / worth).ceil() as usize;
        let votes = votes(doubt, heard);
        let needed =
            by_margin.clamp(FEWEST_ANSWERS, MOST_ANSWERS) + OPPOSING_COUNTS * votes.opposing;
        let has_side = |wanted: usize| doubt.spots.iter().any(|spot| side(spot) == Some(wanted));
        let sides = [0, 1].map(|side| has_side(side) && !votes.sides[side]);
        let by_count = Wanted { answers: needed.saturating_sub(votes.agreeing), sides };
        Wanted { answers: by_count.answers.max(by_count.sides_left()), sides }
    }

    /// Whether an answer that agrees at `spot` leaves one less to want.
    pub fn is_served_by(&self, spot: &Spot) -> bool {
        self.answers > self.sides_left() || side(spot).is_some_and(|side| self.sides[side])
    }

    /// Takes off an answer that it is served by.
    pub fn serve(&mut self, spot: &Spot) {
        self.answers -= 1;
        if let Some(side) = side(spot) {
            self.sides[side] = false;
        }
    }

    fn sides_left(&self) -> usize {
        self.sides.iter().filter(|&&is_wanted| is_wanted).count()
    }
}

/// 0 if the likeliest choice is shown before its rival, and 1 if after it. A lost sentence is hard to
/// find, so no answer is demanded for one.
fn side(spot: &Spot) -> Option<usize> {
    match spot.choices[..] {
        [likeliest, rival, ..] if !spot.is_lost => {
            Some(usize::from(in_shorthand(&[likeliest]) > in_shorthand(&[rival])))
        }
        _ => None,
    }
}

pub struct Votes {
    pub agreeing: usize,
    opposing: usize,
    /// Whether one that agrees is on each [`side`].
    sides: [bool; 2],
}

/// The slips within one answer go together, so it has one vote however many spots it covers.
pub fn votes(doubt: &Doubt, heard: &[Heard]) -> Votes {
    let (mut agreeing, mut opposing) = (FxHashSet::default(), FxHashSet::default());
    let mut sides = [false; 2];
    for spot in doubt.spots.iter().filter(|spot| !spot.is_lost) {
        let heard = &heard[spot.at];
        for (round, hearing) in sure_hearings(heard).into_iter().rev().enumerate() {
            match spot.choices.iter().position(|choice| choice.bare() == hearing) {
                Some(0) => {
                    agreeing.insert((heard.answer, round));
                    if let Some(side) = side(spot) {
                        sides[side] = true;
                    }
                }
                Some(_) => _ = opposing.insert((heard.answer, round)),
                None => {}
            }
        }
    }
    Votes { agreeing: agreeing.len(), opposing: opposing.len(), sides }
}

#[cfg(test)]
mod tests {
    use kipagen_repair::doubts::Matter;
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
        Wanted::new(&Doubt { matter: Matter::Mark, spots, margin }, &heard, ANSWER_WORTH).answers
    }

    #[test]
    fn the_closer_the_rival_the_more_answers_it_takes() {
        assert_eq!([8.9, 3.0, 2.9, -0.1, -30.0].map(|margin| wanted(margin, &[])), [2, 2, 3, 4, 4]);
    }

    #[test]
    fn answers_that_all_take_the_earlier_choice_leave_the_later_one_wanted() {
        let heard = |answer, said| Heard { answer, ..Heard::new(0..0, Some(shorthand(said)[0])) };
        let heard = [heard(Some(0), "31O"), heard(Some(1), "31X"), heard(None, "31O")];
        let spot = |(at, choices)| Spot { choices: shorthand(choices), ..Spot::heard(at) };
        let spots = [(0, "31O 32O"), (1, "31X 32X"), (2, "32O 31O")].map(spot);
        let doubt = Doubt { matter: Matter::Mark, spots: spots.to_vec(), margin: 8.0 };
        let wanted = Wanted::new(&doubt, &heard, ANSWER_WORTH);
        assert_eq!(wanted.answers, 1);
        assert_eq!(spots.map(|spot| wanted.is_served_by(&spot)), [false, false, true]);
    }

    #[test]
    fn only_separate_and_sure_answers_count() {
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X")]), 0);
        assert_eq!(wanted(5.0, &[(0, "12X"), (0, "12X")]), 1);
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X?"), (2, "13X")]), 1);
        assert_eq!(wanted(5.0, &[(0, "12X"), (1, "12X"), (2, "22X")]), 2);
    }
}
