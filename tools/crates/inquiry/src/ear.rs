//! How far a listener's word can be trusted.
//!
//! Someone who can't tell 일 from 이 makes the same slip every time, and so does someone who always
//! takes the first choice. Hearing the same word again shows neither. So an answer of 1 against 2
//! counts only once the listener has said 2 where 2 is surely said.

use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;

/// After so many failed checks, someone else has to listen.
const MOST_FAILURES: u8 = 3;
/// The same after so many answers that leave one overruled. One slip is cleared up in two or three.
const MOST_CONTRADICTIONS: u8 = 5;

/// A row's or a column's number, from 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number(pub u8);

impl Number {
    /// 일 sounds like 이, and 삼 like 사.
    pub fn sound_alike(self) -> Number {
        Number(if self.0 % 2 == 1 { self.0 + 1 } else { self.0 - 1 })
    }

    fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

/// The row's and the column's.
pub fn numbers(sentence: Sentence) -> impl Iterator<Item = Number> {
    sentence.cell().map(|cell| [Number(cell.row()), Number(cell.column())]).into_iter().flatten()
}

/// The numbers of `said` that a slip would have turned into those of `answered`.
pub fn slipped(said: Sentence, answered: Sentence) -> impl Iterator<Item = Number> {
    let pairs = numbers(said).zip(numbers(answered));
    pairs.filter(|&(said, answered)| said.sound_alike() == answered).map(|(said, _)| said)
}

/// Whether the two are the same but for numbers that sound alike.
pub fn sound_alike(first: Sentence, second: Sentence) -> bool {
    let blurred = |sentence: Sentence| {
        let mut sentence = sentence.bare();
        if let Sentence::Test { cell, .. } = &mut sentence {
            *cell = Cell::at(cell.row().div_ceil(2), cell.column().div_ceil(2));
        }
        sentence
    };
    blurred(first) == blurred(second)
}

/// `sentence` as someone hears it who always mishears `number`. None if it has no such number.
pub fn with_slip(sentence: Sentence, number: Number) -> Option<Sentence> {
    let hear = |said: u8| if said == number.0 { number.sound_alike().0 } else { said };
    let mut heard = sentence;
    if let Sentence::Test { cell, .. } = &mut heard {
        *cell = Cell::at(hear(cell.row()), hear(cell.column()));
    }
    (heard != sentence).then_some(heard)
}

#[derive(Clone, Default)]
pub struct Ear {
    /// For each number, how often it has yet to be heard rightly.
    owed: [u8; 4],
    is_proven: [bool; 4],
    has_taken_first: bool,
    has_taken_other: bool,
    choices_taken: usize,
    failures: u8,
    /// Since the answers last fitted the rule.
    contradictions: u8,
    last_misheard: Option<Number>,
}

impl Ear {
    /// An answer is worthless unless the listener can hear `number`.
    pub fn rely_on(&mut self, number: Number) {
        if !self.is_proven[number.index()] {
            self.owed[number.index()] = self.owed[number.index()].max(1);
        }
    }

    /// The listener has taken one of the `choices`, as they were shown.
    pub fn choose(&mut self, chosen: Sentence, choices: &[Sentence]) {
        self.note_position(chosen, choices);
        for &other in choices {
            slipped(other, chosen).for_each(|number| self.rely_on(number));
        }
    }

    /// The listener has taken the true one of the `choices`, which differ in its `number`.
    pub fn pass_check(&mut self, number: Number, truth: Sentence, choices: &[Sentence]) {
        self.note_position(truth, choices);
        self.credit(number);
    }

    /// The listener has typed `number` rightly with nothing to copy it from.
    pub fn pass_unprompted(&mut self, number: Number) {
        // After a failure they have been told where each number is said.
        if self.misheard().is_none() {
            self.credit(number);
        }
    }

    /// Each failure asks for one more pass. The other number is checked too, so that a person who
    /// knows why they are asked still can't guess the answer.
    pub fn fail_check(&mut self, number: Number) {
        self.failures += 1;
        self.last_misheard = Some(number);
        for (number, owed) in [(number, 1 + self.failures), (number.sound_alike(), 1)] {
            self.owed[number.index()] = owed;
            self.is_proven[number.index()] = false;
        }
    }

    /// After each answer that leaves a rule: whether that rule overrules any answer.
    pub fn note_fit(&mut self, is_overruled: bool) {
        self.contradictions = if is_overruled { self.contradictions.saturating_add(1) } else { 0 };
    }

    /// The number to check next, if any is left.
    pub fn next_check(&self) -> Option<Number> {
        let most_owed = (1..=4).map(Number).max_by_key(|number| self.owed[number.index()])?;
        match (self.has_taken_first, self.has_taken_other) {
            _ if self.owed[most_owed.index()] > 0 => Some(most_owed),
            // Choices are shown in the order of their numbers, so 2 is the second and 1 the first.
            (true, false) => Some(Number(2)),
            (false, true) => Some(Number(1)),
            _ => None,
        }
    }

    /// The number of the last failed check, until that has been made good.
    pub fn misheard(&self) -> Option<Number> {
        let is_owed = |number: Number| self.owed[number.index()] > 0;
        self.last_misheard.filter(|&number| is_owed(number) || is_owed(number.sound_alike()))
    }

    pub fn choices_taken(&self) -> usize {
        self.choices_taken
    }

    pub fn has_failed(&self) -> bool {
        self.failures > 0
    }

    pub fn is_hopeless(&self) -> bool {
        self.failures >= MOST_FAILURES || self.contradictions >= MOST_CONTRADICTIONS
    }

    fn credit(&mut self, number: Number) {
        let owed = &mut self.owed[number.index()];
        *owed = owed.saturating_sub(1);
        self.is_proven[number.index()] = *owed == 0;
    }

    fn note_position(&mut self, chosen: Sentence, choices: &[Sentence]) {
        self.choices_taken += 1;
        if choices.first().is_some_and(|first| first.bare() == chosen.bare()) {
            self.has_taken_first = true;
        } else {
            self.has_taken_other = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use kipagen_rule::testing::shorthand;

    use super::*;

    /// The numbers that are checked, if the listener passes each check.
    fn checks(mut ear: Ear) -> Vec<u8> {
        let mut checked = Vec::new();
        while let Some(number) = ear.next_check() {
            let truth = shorthand(&format!("{0}{0}X", number.0))[0];
            let mut choices = [truth, with_slip(truth, number).unwrap()];
            choices.sort_by_key(|choice| choice.cell());
            ear.pass_check(number, truth, &choices);
            checked.push(number.0);
        }
        checked
    }

    #[test]
    fn a_choice_is_checked_by_what_a_steady_slip_would_have_hidden() {
        for (choices, chosen, expected) in [
            ("12X 22X", 0, &[2][..]),
            ("12X 22X", 1, &[1]),
            ("13X 24X", 0, &[4, 2]),
            ("12X 21X", 0, &[2, 1]),
            // These don't sound alike, so only the place in the list is left to check.
            ("12X 13X", 0, &[2]),
            ("12O 12X", 1, &[1]),
        ] {
            let mut ear = Ear::default();
            let choices = shorthand(choices);
            ear.choose(choices[chosen], &choices);
            assert_eq!(checks(ear), expected, "{choices:?}");
        }
    }

    /// Otherwise that listener would hear neither choice, and might guess the true one.
    #[test]
    fn a_check_offers_just_what_a_steady_slip_would_give() {
        let slip = |said| with_slip(shorthand(said)[0], Number(1));
        assert_eq!(slip("11X"), Some(shorthand("22X")[0]));
        assert_eq!(slip("31XO"), Some(shorthand("32XO")[0]));
        assert_eq!([slip("23X"), slip("O")], [None, None]);
    }

    #[test]
    fn a_failed_check_is_made_good_only_by_hearing_both_numbers() {
        let mut ear = Ear::default();
        ear.fail_check(Number(3));
        ear.pass_unprompted(Number(3));
        assert_eq!(ear.misheard(), Some(Number(3)));
        assert_eq!(checks(ear), [3, 4, 3]);
    }
}
