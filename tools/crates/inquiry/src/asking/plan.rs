//! Which sentences to ask about, for the least listening.
//!
//! The plan assumes that each answer gives only the gap, and agrees with the best reading. It is made
//! anew after every answer.

use kipagen_repair::doubts::{Doubt, Spot};
use kipagen_rule::sentence::Sentence;
use rustc_hash::FxHashMap;

use super::passage::Passages;
use super::question::{Asked, Purpose, SoundExample};
use crate::ear::{self, Ear, Number};
use crate::standing::OpenDoubt;
use crate::tally::Wanted;

/// The plan ends here, however much is open.
const MOST_QUESTIONS: usize = 30;

// What speaks against asking for a sentence, in seconds of listening.

/// It would call for a further check of the listener.
const NEW_CHECK: f64 = 4.0;
/// The video has one recording of each sentence, and a slip on that may well come again.
const SAME_CLIP: f64 = 2.0;
/// That very place has been asked for.
const SAME_PLACE: f64 = 6.0;
/// The recogniser wrote none of the choices there, so the reading may be wrong about it.
const NOT_AS_WRITTEN: f64 = 4.0;
/// It was lost, or one beside it was, so the reading may be wrong about the place.
const NEAR_LOSS: f64 = 8.0;
/// A sentence beside it is one of the choices too, and may be taken for it.
const NEAR_TWIN: f64 = 8.0;
/// The listener has not found it in its passage before.
const MISSED: f64 = 15.0;
/// For a check: its cell is in doubt, so its truth is less sure.
const DOUBTFUL_CELL: f64 = 20.0;
/// For a check: it has both numbers, so a listener who exchanges them would hear neither choice.
const BOTH_NUMBERS: f64 = 40.0;

/// What the listener has been asked so far, by heard sentences.
#[derive(Clone, Default)]
pub struct History {
    /// Every question that was listed, the latest plan first.
    pub listed: Vec<Asked>,
    /// Once for each answer.
    pub answered: Vec<usize>,
    pub missed: Vec<usize>,
}

pub struct Planner<'a> {
    passages: &'a Passages<'a>,
    open: Vec<OpenDoubt<'a>>,
    /// For each line of the script, the doubts that it bears on, by their places in `open`.
    spots: FxHashMap<usize, Vec<(usize, &'a Spot)>>,
    /// As they will be after the questions planned so far.
    ear: Ear,
    answered: Vec<usize>,
    missed: &'a [usize],
    doubtful_cells: u16,
}

impl<'a> Planner<'a> {
    /// `open` are the gravest first.
    pub fn new(
        passages: &'a Passages<'a>,
        open: &[OpenDoubt<'a>],
        ear: &Ear,
        history: &'a History,
    ) -> Planner<'a> {
        let mut spots: FxHashMap<usize, Vec<(usize, &Spot)>> = FxHashMap::default();
        let mut doubtful_cells = 0;
        for (index, OpenDoubt { doubt, .. }) in open.iter().enumerate() {
            for spot in &doubt.spots {
                if let Some(line) = passages.script.line_of_spot(spot) {
                    spots.entry(line).or_default().push((index, spot));
                }
                for cell in spot.choices.iter().filter_map(|choice| choice.cell()) {
                    doubtful_cells |= cell.bit();
                }
            }
        }
        Planner {
            passages,
            open: open.to_vec(),
            spots,
            ear: ear.clone(),
            answered: history.answered.clone(),
            missed: &history.missed,
            doubtful_cells,
        }
    }

    /// The questions that would close all that is open. A check comes as soon as an answer rests on
    /// it, so that a listener who fails it has lost little time.
    pub fn plan(mut self, has_checks: bool) -> Vec<Asked> {
        let mut plan = Vec::new();
        while plan.len() < MOST_QUESTIONS {
            let check = if has_checks { self.next_check() } else { None };
            let Some(asked) = check.or_else(|| self.next_doubt()) else { break };
            self.answered.push(asked.spot.at);
            plan.push(asked);
        }
        plan
    }

    /// For a text that no rule was found for.
    pub fn without_rule(&self, doubt: &Doubt) -> Option<Asked> {
        let effort = |spot: &&Spot| {
            let line = self.passages.script.line_at(spot.at).saturating_sub(1);
            self.passages.effort(line) + SAME_PLACE * count(&self.answered, spot.at)
        };
        let spot = doubt.spots.iter().min_by(|a, b| effort(a).total_cmp(&effort(b)))?;
        Some(self.passages.stretch(spot, doubt.matter))
    }

    /// The question for one sentence, if the script has the first of its choices there.
    pub fn about(&self, spot: Spot) -> Option<Asked> {
        let line = self.passages.script.line_of_spot(&spot)?;
        let misses = count(self.missed, spot.at) as u32;
        Some(self.passages.gap(line, spot, Purpose::Doubt, misses))
    }

    /// Where `number` is said most surely.
    pub fn example(&self, number: Number) -> Option<SoundExample> {
        let (line, spot) = self.known_sentences(number).into_iter().next()?;
        let sentence = spot.choices[0];
        let passage = self.passages.gap(line, spot, Purpose::Check(number), 0).question;
        Some(SoundExample { number, sentence, passage })
    }

    fn next_check(&mut self) -> Option<Asked> {
        let number = self.ear.next_check()?;
        // A listener who has failed has been given the surest one as an example.
        let mut known =
            self.known_sentences(number).into_iter().skip(usize::from(self.ear.has_failed()));
        let (line, spot) = known.find(|(_, spot)| !self.answered.contains(&spot.at))?;
        let truth = spot.choices[0];
        let asked = self.passages.gap(line, spot, Purpose::Check(number), 0);
        self.ear.pass_check(number, truth, &asked.question.choices);
        Some(asked)
    }

    /// The lines that have `number` and bear on no open doubt, the best to ask for first.
    fn known_sentences(&self, number: Number) -> Vec<(usize, Spot)> {
        let mut known = Vec::new();
        for (index, line) in self.passages.script.lines.iter().enumerate() {
            let Some((at, truth)) = line.heard.zip(line.sentence) else { continue };
            let Some(slip) = ear::with_slip(truth, number) else { continue };
            let heard = &self.passages.testimony.heard[at];
            if self.spots.contains_key(&index) || heard.answer.is_some() {
                continue;
            }
            let is_doubtful =
                truth.cell().is_some_and(|cell| self.doubtful_cells & cell.bit() != 0);
            let has_twin =
                self.passages.has_neighbour(index, |other| ear::sound_alike(other, truth));
            let has_both = ear::numbers(truth).any(|said| said == number.sound_alike());
            let cost = self.passages.effort(index)
                + self.drawbacks(index, &[truth])
                + if is_doubtful { DOUBTFUL_CELL } else { 0.0 }
                + if has_both { BOTH_NUMBERS } else { 0.0 }
                + if has_twin { NEAR_TWIN } else { 0.0 };
            known.push((cost, index, Spot { choices: vec![truth, slip], ..Spot::heard(at) }));
        }
        known.sort_by(|a, b| a.0.total_cmp(&b.0));
        known.into_iter().map(|(_, line, spot)| (line, spot)).collect()
    }

    /// For the gravest doubt, since its answer may change all the others.
    fn next_doubt(&mut self) -> Option<Asked> {
        let gravest = self.open.iter().position(|open| open.wanted.answers > 0)?;
        let OpenDoubt { doubt, wanted } = self.open[gravest];
        let useful = || doubt.spots.iter().filter(move |spot| wanted.is_served_by(spot));
        let lines = useful().filter_map(|spot| self.passages.script.line_of_spot(spot));
        let costs = lines.map(|line| (self.cost(line), line));
        let Some((_, line)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            self.open[gravest].wanted = Wanted::NONE;
            return self.without_rule(&Doubt { spots: useful().cloned().collect(), ..*doubt });
        };
        let (served, spot) = self.served(line);
        for (index, spot) in served {
            self.open[index].wanted.serve(spot);
        }
        let likeliest = spot.choices[0];
        let asked = self.about(spot)?;
        if !asked.question.choices.is_empty() {
            self.ear.choose(likeliest, &asked.question.choices);
        }
        Some(asked)
    }

    /// The doubts that an answer for `line` would count for, and its spot with all their choices.
    fn served(&self, line: usize) -> (Vec<(usize, &'a Spot)>, Spot) {
        let all = &self.spots[&line];
        let mut served = Vec::new();
        let mut merged = all[0].1.clone();
        for &(index, spot) in all {
            let is_new = served.iter().all(|&(known, _)| known != index);
            if is_new && self.open[index].wanted.is_served_by(spot) {
                served.push((index, spot));
            }
            for &choice in &spot.choices {
                if merged.choices.iter().all(|known| known.bare() != choice.bare()) {
                    merged.choices.push(choice);
                }
            }
        }
        (served, merged)
    }

    /// The seconds that `line` takes for each doubt that it serves.
    fn cost(&self, line: usize) -> f64 {
        let (served, spot) = self.served(line);
        let likeliest = spot.choices[0];
        let choices = &spot.choices;
        let mut ear = self.ear.clone();
        for &other in choices {
            ear::slipped(other, likeliest).for_each(|number| ear.rely_on(number));
        }
        let is_choice =
            |other: Sentence| choices.iter().any(|choice| choice.bare() == other.bare());
        let script = &self.passages.script;
        let is_same_clip = |&at: &usize| {
            script.line_of(at).and_then(|other| script.lines[other].sentence) == Some(likeliest)
        };
        let seconds = self.passages.effort(line)
            + self.drawbacks(line, choices)
            + SAME_PLACE * count(&self.answered, spot.at)
            + MISSED * count(self.missed, spot.at)
            + if self.answered.iter().any(is_same_clip) { SAME_CLIP } else { 0.0 }
            + if ear.next_check().is_some() { NEW_CHECK } else { 0.0 }
            + if self.passages.has_neighbour(line, is_choice) { NEAR_TWIN } else { 0.0 };
        seconds / served.len() as f64
    }

    /// How far the reading may be wrong at `line`, in seconds of listening.
    fn drawbacks(&self, line: usize, choices: &[Sentence]) -> f64 {
        let script = &self.passages.script;
        let heard = self.passages.testimony.heard;
        let is_as_written = script.lines[line]
            .heard
            .is_some_and(|at| choices.iter().any(|&choice| heard[at].says(choice)));
        let is_near_loss =
            script.lines[script.around(line, 1)].iter().any(|line| line.heard.is_none());
        (if is_as_written { 0.0 } else { NOT_AS_WRITTEN })
            + if is_near_loss { NEAR_LOSS } else { 0.0 }
    }
}

fn count(places: &[usize], at: usize) -> f64 {
    places.iter().filter(|&&place| place == at).count() as f64
}
