//! Sentences that the recogniser lost or made up, and what the clock shows of them.

use kipagen_rule::sentence::Sentence;

use super::{Habits, nats};
use crate::path::Path;
use crate::reading::{Action, Step};
use crate::text::{LEAST_GAP, Repeat, Text, Ticks, duration};

/// The chance of a loss that the clock doesn't show: before any reading, and at most. A reading
/// that has lost its place must not make losing cheap for the next.
const UNSEEN_LOSS: (f32, f32) = (0.01, 0.06);
/// The chance of losing a second sentence in a row, and each further one.
const LOSS_GOES_ON: [f32; 2] = [0.1, 0.6];
/// For each free cell, the chance that a subtree is lost whole: larger ones are lost less often.
const SKIP_PER_CELL: f32 = 0.67;
/// That another branch begins than the reading expects, since it had lost its place.
const LOST_PLACE: f32 = 1.2e-4;
/// That nothing is lost where the clock shows a gap.
const FALSE_GAP: f32 = 0.1;
/// Before any reading, the odds that a sentence was never said, for each [`Suspicion`].
const UNSAID_ODDS: [f32; 4] = [3e-4, 1.0, 0.3, 1.0];

/// Why a heard sentence might never have been said.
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
        match lost.filter(|_| self.is_in_gap()) {
            Some(said) => Lag { gap: self.gap - duration(said), ..self },
            None => Lag { lost: self.lost.saturating_add(1), ..self },
        }
    }
}

pub struct Losses<'a> {
    text: &'a Text<'a>,
    unseen: f32,
    invention: f32,
    unsaid_odds: [f32; 4],
}

impl<'a> Losses<'a> {
    /// With the rates that `steps` show.
    pub fn new(text: &'a Text<'a>, steps: &[Step], habits: &Habits) -> Losses<'a> {
        let mut counts = UNSAID_ODDS.map(|odds| [odds.max(1.0), odds.recip().max(1.0)]);
        let (mut unseen, mut places, mut follows_loss) = (1.0, UNSEEN_LOSS.0.recip(), false);
        for step in steps {
            if !step.is_loss() {
                counts[suspicion(text, step.at) as usize][usize::from(step.taken().is_some())] +=
                    1.0;
                if text.clock.boundaries[step.at].gap == 0 {
                    (unseen, places) = (unseen + f32::from(follows_loss), places + 1.0);
                }
            }
            follows_loss = step.is_loss();
        }
        let mut unsaid_odds = counts.map(|[unsaid, said]| (unsaid / said).min(1.0));
        unsaid_odds[0] = unsaid_odds[0].min(0.003);
        let unseen = (unseen / places).min(UNSEEN_LOSS.1);
        Losses { text, unseen, invention: habits.invention, unsaid_odds }
    }

    /// On coming to the place before the heard sentence at `at`.
    pub fn arrive(&self, at: usize, lag: Lag) -> Lag {
        let boundary = self.text.clock.boundaries[at];
        if boundary.starts_span { Lag { gap: boundary.gap, ..lag } } else { lag }
    }

    /// The chance that nothing more is lost before the sentence at `at`.
    pub fn hear(&self, at: usize, lag: Lag) -> (f32, Lag) {
        let Text { clock, heard, .. } = self.text;
        let lost = u8::from(heard[at].readings.is_empty());
        if !clock.boundaries[at].ends_span {
            return (1.0, Lag { lost, follows_invention: false, ..lag });
        }
        // Sentences of one kind differ in length by a tick or so.
        let error = f32::from(lag.gap) / (1.3 + clock.jitter);
        (
            (-error * error / 2.0).exp().max(FALSE_GAP),
            Lag { gap: 0, lost, follows_invention: false },
        )
    }

    /// The chance that one more sentence is.
    pub fn lose(&self, at: usize, lag: Lag) -> f32 {
        // A listener may leave a sentence out, or an answer be put in a little askew.
        let is_answered = |at: usize| self.text.heard.get(at).is_some_and(|it| it.answer.is_some());
        match lag.lost {
            0 if is_answered(at) && is_answered(at.wrapping_sub(1)) => UNSEEN_LOSS.0,
            _ if lag.is_in_gap() => 1.0,
            0 if is_answered(at) || is_answered(at.wrapping_sub(1)) => UNSEEN_LOSS.1,
            0 => self.unseen,
            lost => LOSS_GOES_ON[usize::from(lost > 1)],
        }
    }

    /// The chance that such a loss takes the whole subtree at `path`.
    pub fn skip(&self, path: Path, lag: Lag) -> f32 {
        let lost = lag.lost.saturating_add(u8::from(!lag.is_in_gap()));
        LOSS_GOES_ON[usize::from(lost > 1)] * whole_subtree(path)
    }

    /// Going on to a later branch leaves those before it unspoken.
    pub fn resume(&self, from: Path, to: Path) -> f32 {
        let passed = from.branches().position(|it| it.board == to.board).unwrap_or(1);
        LOST_PLACE * from.branches().take(passed).map(whole_subtree).product::<f32>()
    }

    /// As `hear`, where that sentence was never said. It then often stands in the place of one that was.
    pub fn drop(&self, at: usize, lag: Lag) -> (f32, Lag) {
        let ((heard, next), suspicion) = (self.hear(at, lag), suspicion(self.text, at));
        let follows_invention = matches!(suspicion, Suspicion::None);
        let alone = self.unsaid_odds[suspicion as usize];
        let odds = if lag.follows_invention { alone.max(self.invention) } else { alone };
        (heard * odds, Lag { lost: 1, follows_invention, ..next })
    }

    /// The chance that the text ends at `path`.
    pub fn end(&self, path: Path) -> f32 {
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
        let (mut lag, mut reached) = (Lag::default(), None);
        let chances = steps.iter().map(|step| {
            if reached.replace(step.at) != Some(step.at) {
                lag = self.arrive(step.at, lag);
            }
            let chance;
            (chance, lag) = self.of(step, lag);
            chance
        });
        let end = steps.last().map(Step::next).filter(|&(_, at)| at == self.text.heard.len());
        nats(chances.chain(end.map(|(path, _)| self.end(path))))
    }
}

fn whole_subtree(path: Path) -> f32 {
    SKIP_PER_CELL.powi(path.board.free().count_ones() as i32)
}

fn suspicion(text: &Text, at: usize) -> Suspicion {
    let is_answer = |at: usize| text.heard.get(at).is_some_and(|it| it.answer.is_some());
    match text.repeats[at] {
        _ if is_answer(at) => Suspicion::None,
        Repeat::Loop => Suspicion::Loop,
        _ if text.heard[at].readings.is_empty() => Suspicion::Fragment,
        _ if is_answer(at + 1) || is_answer(at.wrapping_sub(1)) => Suspicion::Double,
        Repeat::Double if !text.clock.took_time[at] => Suspicion::Double,
        Repeat::Double | Repeat::None => Suspicion::None,
    }
}
