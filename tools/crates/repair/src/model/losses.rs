//! Sentences that the recogniser lost or made up, and what the clock shows of them.

use kipagen_rule::sentence::Sentence;

use super::habits::Habits;
use super::nats::nats;
use crate::path::TreePath;
use crate::reading::{Action, Step};
use crate::text::{HeardText, LEAST_GAP, Repeat, Ticks, duration};

/// The chance of a loss that the clock doesn't show, before any reading. Whisper has about a dozen
/// losses in an hour.
const UNSEEN_LOSS: f32 = 0.01;
/// The most that is learnt for it. A reading that has lost its place must not make losing cheap for
/// the next.
const MOST_UNSEEN_LOSS: f32 = 0.06;
/// The chance that a second sentence in a row is lost. Most losses are of one sentence.
const SECOND_LOSS: f32 = 0.1;
/// The chance for each further one. Two in a row are likely part of a lost passage.
const FURTHER_LOSS: f32 = 0.6;
/// For each free cell, the chance that a subtree is lost whole: larger ones are lost less often.
const SKIP_PER_CELL: f32 = 0.67;
/// The chance that another branch begins than the reading expects. At 9 nats, it costs more than
/// any one fault, so it is only the last resort of a reading that has lost its place.
const LOST_PLACE: f32 = 1.2e-4;
/// The chance that nothing is lost where the clock shows a gap. The clock is evidence, not fact.
const FALSE_GAP: f32 = 0.1;
/// Sentences of one kind differ in length by about so many ticks.
const LENGTH_SPREAD: f32 = 1.3;
/// Before any reading, the odds that a sentence was never said, for each [`Suspicion`].
const UNSAID_ODDS: [f32; 4] = [3e-4, 1.0, 0.3, 1.0];
/// The most that is learnt for a sentence under no suspicion, or a reading could drop whatever
/// doesn't suit it.
const MOST_UNSUSPECTED_ODDS: f32 = 0.003;

/// Why a heard sentence might never have been said.
#[derive(Clone, Copy, PartialEq)]
enum Suspicion {
    None,
    Fragment,
    Double,
    Loop,
}

/// How far the text has fallen behind the speech.
#[derive(Clone, Copy, Default)]
pub struct Lag {
    /// What is left of the clock's gap for lost sentences to fill.
    pub gap: Ticks,
    /// Sentences lost in a row just now, beyond what the clock shows.
    lost: u8,
    /// Whether the heard sentence just before was made up, with nothing to show it.
    follows_invention: bool,
}

impl Lag {
    fn is_in_gap(self) -> bool {
        f32::from(self.gap) >= LEAST_GAP
    }

    /// `lost` is None for a whole subtree, whose length is not known.
    pub fn after_losing(self, lost: Option<Sentence>) -> Lag {
        match lost {
            Some(said) if self.is_in_gap() => Lag { gap: self.gap - duration(said), ..self },
            _ => Lag { lost: self.lost.saturating_add(1), ..self },
        }
    }
}

/// The chances of losing sentences and of making them up.
pub struct Losses<'a> {
    text: &'a HeardText<'a>,
    unseen: f32,
    invention: f32,
    unsaid_odds: [f32; 4],
}

impl<'a> Losses<'a> {
    /// With the rates that `steps` show.
    pub fn new(text: &'a HeardText<'a>, steps: &[Step], habits: &Habits) -> Losses<'a> {
        // For each suspicion, how many sentences were dropped and how many taken.
        let mut counts = UNSAID_ODDS.map(|odds| [odds.max(1.0), odds.recip().max(1.0)]);
        // The places where the clock shows no gap, and the losses at those.
        let mut places = UNSEEN_LOSS.recip();
        let mut unseen = 1.0;
        let mut follows_loss = false;
        for step in steps {
            if !step.is_loss() {
                let is_taken = step.taken().is_some();
                counts[suspicion(text, step.at) as usize][usize::from(is_taken)] += 1.0;
                if text.clock.boundaries[step.at].gap == 0 {
                    places += 1.0;
                    unseen += f32::from(follows_loss);
                }
            }
            follows_loss = step.is_loss();
        }
        let mut unsaid_odds = counts.map(|[unsaid, said]| (unsaid / said).min(1.0));
        let unsuspected = &mut unsaid_odds[Suspicion::None as usize];
        *unsuspected = unsuspected.min(MOST_UNSUSPECTED_ODDS);
        let unseen = (unseen / places).min(MOST_UNSEEN_LOSS);
        Losses { text, unseen, invention: habits.invention, unsaid_odds }
    }

    /// On coming to the place before the heard sentence at `at`.
    pub fn arrive(&self, at: usize, lag: Lag) -> Lag {
        let boundary = self.text.clock.boundaries[at];
        if boundary.starts_span { Lag { gap: boundary.gap, ..lag } } else { lag }
    }

    /// The chance that nothing more is lost before the sentence at `at`.
    pub fn hear(&self, at: usize, lag: Lag) -> (f32, Lag) {
        let HeardText { clock, heard, .. } = self.text;
        let lost = u8::from(heard[at].readings.is_empty());
        if !clock.boundaries[at].ends_span {
            return (1.0, Lag { lost, follows_invention: false, ..lag });
        }
        let error = f32::from(lag.gap) / (LENGTH_SPREAD + clock.jitter);
        let chance = (-error * error / 2.0).exp().max(FALSE_GAP);
        (chance, Lag { gap: 0, lost, follows_invention: false })
    }

    /// The chance that one more sentence is lost before the one at `at`.
    pub fn lose(&self, at: usize, lag: Lag) -> f32 {
        let follows_answer = at > 0 && self.text.is_answer(at - 1);
        let precedes_answer = self.text.is_answer(at);
        if lag.lost == 0 && follows_answer && precedes_answer {
            // A listener may leave a sentence out, whatever the clock shows.
            UNSEEN_LOSS
        } else if lag.is_in_gap() {
            1.0
        } else if lag.lost > 0 {
            loss_goes_on(lag.lost)
        } else if follows_answer || precedes_answer {
            // An answer may have been put into the text a sentence too early or too late.
            MOST_UNSEEN_LOSS
        } else {
            self.unseen
        }
    }

    /// The chance that such a loss takes the whole subtree at `path`.
    pub fn skip(&self, path: TreePath, lag: Lag) -> f32 {
        let lost = lag.lost.saturating_add(u8::from(!lag.is_in_gap()));
        loss_goes_on(lost) * whole_subtree(path)
    }

    /// The chance of going on at another branch, which leaves those before it unspoken.
    pub fn resume(&self, from: TreePath, to: TreePath) -> f32 {
        let passed = from.branches().position(|branch| branch.board == to.board).unwrap_or(1);
        LOST_PLACE * from.branches().take(passed).map(whole_subtree).product::<f32>()
    }

    /// As `hear`, where that sentence was never said. It then often stands in the place of one that
    /// was, so a loss right after it is cheap.
    pub fn drop(&self, at: usize, lag: Lag) -> (f32, Lag) {
        let (heard, next) = self.hear(at, lag);
        let suspicion = suspicion(self.text, at);
        let alone = self.unsaid_odds[suspicion as usize];
        let odds = if lag.follows_invention { alone.max(self.invention) } else { alone };
        (heard * odds, Lag { lost: 1, follows_invention: suspicion == Suspicion::None, ..next })
    }

    /// The chance that the text ends at `path`.
    pub fn end(&self, path: TreePath) -> f32 {
        if path.finished { 1.0 } else { self.unseen }
    }

    /// The chance that a step is of its kind, whatever its words.
    pub fn of(&self, &Step { action, path, at }: &Step, lag: Lag) -> (f32, Lag) {
        match action {
            Action::Take(_) => self.hear(at, lag),
            Action::Drop => self.drop(at, lag),
            Action::Resume(to) => (self.resume(path, to), lag),
            Action::Invent(said) => (self.lose(at, lag), lag.after_losing(Some(said))),
            Action::Skip => (self.lose(at, lag) * self.skip(path, lag), lag.after_losing(None)),
        }
    }

    pub fn cost(&self, steps: &[Step]) -> f32 {
        let mut lag = Lag::default();
        let mut reached = None;
        let chances = steps.iter().map(|step| {
            if reached != Some(step.at) {
                reached = Some(step.at);
                lag = self.arrive(step.at, lag);
            }
            let (chance, next) = self.of(step, lag);
            lag = next;
            chance
        });
        let end = match steps.last().map(Step::next) {
            Some((path, at)) if at == self.text.heard.len() => Some(self.end(path)),
            _ => None,
        };
        nats(chances.chain(end))
    }
}

/// The chance of one more loss after `lost` in a row.
fn loss_goes_on(lost: u8) -> f32 {
    if lost > 1 { FURTHER_LOSS } else { SECOND_LOSS }
}

fn whole_subtree(path: TreePath) -> f32 {
    SKIP_PER_CELL.powi(path.board.free().count_ones() as i32)
}

fn suspicion(text: &HeardText, at: usize) -> Suspicion {
    let borders_answer = || text.is_answer(at + 1) || at > 0 && text.is_answer(at - 1);
    if text.is_answer(at) {
        Suspicion::None
    } else if text.repeats[at] == Repeat::Loop {
        Suspicion::Loop
    } else if text.heard[at].readings.is_empty() {
        Suspicion::Fragment
    } else if borders_answer() || text.repeats[at] == Repeat::Double && !text.clock.took_time[at] {
        Suspicion::Double
    } else {
        Suspicion::None
    }
}
