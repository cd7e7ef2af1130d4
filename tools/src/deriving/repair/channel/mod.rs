//! The noisy channel: how what was said becomes what was written. All of it is estimated from the
//! transcript in hand.

mod cells;
mod clock;
mod confusion;
mod repeats;

pub use cells::{Mentions, Names, same_names};
pub use clock::{Ticks, duration};
pub use repeats::Repeat;

use self::clock::Clock;
use self::confusion::{Confusion, Token, Vocabulary, error_rate, even_errors};
use super::thresholds::*;
use crate::board::{CELLS, Cell};
use crate::deriving::sentences::{ELSE, Heard, SLOTS, Sentence, Slot, ending};
use crate::problem::Time;

/// What is known of a transcript before any of it is decoded.
pub struct Text<'a> {
    pub heard: &'a [Heard],
    pub repeats: Vec<Repeat>,
    pub clock: Clock,
    vocabularies: [Vocabulary; SLOTS],
}

/// Why a heard sentence might never have been said.
#[derive(Clone, Copy)]
enum Suspicion {
    None,
    Fragment,
    Double,
}

impl<'a> Text<'a> {
    pub fn new(heard: &'a [Heard], cues: &[(usize, Time)]) -> Text<'a> {
        let repeats = repeats::repeats(heard);
        let clock = Clock::new(heard, &repeats, cues);
        Text { heard, repeats, clock, vocabularies: Vocabulary::of_each_slot(heard) }
    }

    /// How many sentences' worth of work it is allowed.
    pub fn funded(&self) -> usize {
        self.heard.len().clamp(FUNDED.0, FUNDED.1)
    }

    fn vocabulary(&self, slot: Slot) -> &Vocabulary {
        &self.vocabularies[slot as usize]
    }

    fn cell_tokens(&self, at: usize) -> [Token; 2] {
        [Slot::Row, Slot::Column].map(|slot| self.vocabulary(slot).tokens[at])
    }

    fn suspicion(&self, at: usize) -> Suspicion {
        let is_answer = |at: usize| self.heard.get(at).is_some_and(|it| it.answer.is_some());
        match self.repeats[at] {
            _ if self.heard[at].readings.is_empty() => Suspicion::Fragment,
            _ if is_answer(at + 1) || is_answer(at.wrapping_sub(1)) => Suspicion::Double,
            Repeat::Loop => Suspicion::Double,
            Repeat::Double if !self.clock.took_time[at] => Suspicion::Double,
            Repeat::Double | Repeat::None => Suspicion::None,
        }
    }

    /// Whether a passage may have been lost right after the sentence at `at`, or within it.
    pub fn borders_gap(&self, at: usize) -> bool {
        self.clock.boundaries.get(at + 1).is_some_and(|next| next.gap > 0)
    }
}

/// What a reading made of the text.
pub struct Usage {
    /// For each heard sentence, what it stands for, if anything.
    pub said: Vec<Option<Sentence>>,
    /// For each, whether something was lost just before it.
    pub follows_loss: Vec<bool>,
    /// For each cell, how many more of its tests have each other cell above them than not.
    pub above: [[i32; CELLS]; CELLS],
}

impl Usage {
    pub fn none(heard: usize) -> Usage {
        Usage {
            said: vec![None; heard],
            follows_loss: vec![false; heard],
            above: [[0; CELLS]; CELLS],
        }
    }
}

/// The chance of one heard sentence, word by word, for each thing that may have been said.
#[derive(Clone, Debug)]
pub struct Emission {
    /// Over the likeliest sentence's, so that no product of these is more than 1.
    pub opener: [f32; 3],
    pub cell: [f32; CELLS],
    pub mark: [f32; 2],
    pub ending: [f32; 3],
    /// That it stands for nothing that was said.
    pub unsaid: f32,
    /// The cost of the likeliest sentence.
    pub least_cost: f32,
}

impl Emission {
    /// For a lost sentence, which has no text to depart from.
    pub const UNHEARD: Emission = Emission {
        opener: [1.0; 3],
        cell: [1.0; CELLS],
        mark: [1.0; 2],
        ending: [1.0; 3],
        unsaid: 0.0,
        least_cost: 0.0,
    };

    pub fn of(&self, said: Sentence) -> f32 {
        self.ending[ending(said.winner())]
            * match said {
                Sentence::Else { .. } => self.opener[ELSE],
                Sentence::Test { opener, cell, mark, .. } => {
                    self.opener[opener as usize]
                        * self.cell[cell.index()]
                        * self.mark[mark as usize]
                }
            }
    }

    fn answered(heard: &Heard) -> Emission {
        let chance = |slot: Slot, value: usize| {
            if heard.words[slot as usize].may_be(value) { 1.0 } else { SLIP }
        };
        let cell = |cell: Cell| match heard.best().and_then(Sentence::cell) {
            Some(answered) if answered == cell => 1.0,
            _ if heard.instead_of == Some(cell) => OTHER_NAME[0],
            _ => OTHER_NAME[1],
        };
        Emission {
            opener: std::array::from_fn(|value| chance(Slot::Opener, value)),
            cell: same_names().map(cell),
            mark: std::array::from_fn(|value| chance(Slot::Mark, value)),
            ending: std::array::from_fn(|value| chance(Slot::Ending, value)),
            unsaid: SLIP / 10.0,
            least_cost: 0.0,
        }
    }

    fn normalised(mut self) -> Emission {
        fn to_one(chances: &mut [f32]) -> f32 {
            let most = chances.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            chances.iter_mut().for_each(|chance| *chance /= most);
            most
        }
        let test = to_one(&mut self.cell) * to_one(&mut self.mark);
        self.opener[..ELSE].iter_mut().for_each(|chance| *chance *= test);
        let most = to_one(&mut self.opener) * to_one(&mut self.ending);
        Emission { unsaid: (self.unsaid / most).min(1.0), least_cost: -most.ln(), ..self }
    }
}

#[derive(Clone)]
pub struct Channel {
    /// For each heard sentence.
    pub emissions: Vec<Emission>,
    /// The chance that something is lost before a sentence where the clock shows no gap.
    pub unseen_loss: f32,
    /// The chance that nothing is lost where it shows one.
    pub false_gap: f32,
}

impl Channel {
    /// Before there is any reading.
    pub fn first_guess(text: &Text) -> Channel {
        let mut channel =
            Channel::with_unsaid_odds(text, &Usage::none(text.heard.len()), FIRST_UNSAID_ODDS);
        (channel.unseen_loss, channel.false_gap) = (FIRST_LOSS_RATE, FIRST_FALSE_GAP_RATE);
        channel
    }

    pub fn estimate(text: &Text, usage: &Usage) -> Channel {
        let mut counts = FIRST_UNSAID_ODDS.map(|odds| [odds.max(1.0), odds.recip().max(1.0)]);
        for (at, said) in usage.said.iter().enumerate() {
            counts[text.suspicion(at) as usize][usize::from(said.is_some())] += 1.0;
        }
        let mut odds = counts.map(|[unsaid, said]| unsaid / said);
        odds[Suspicion::None as usize] = odds[Suspicion::None as usize].min(MOST_INVENTED);
        Channel::with_unsaid_odds(text, usage, odds)
    }

    fn with_unsaid_odds(text: &Text, usage: &Usage, odds: [f32; 3]) -> Channel {
        let (unseen_loss, false_gap) = loss_rates(text, usage);
        Channel { emissions: emissions(text, usage, odds), unseen_loss, false_gap }
    }

    /// The chance that a span's lost sentences leave so much of its gap unexplained.
    pub fn clock_chance(&self, clock: &Clock, unexplained: Ticks) -> f32 {
        let error = f32::from(unexplained) / (GAP_ERROR + clock.jitter);
        (-error * error / 2.0).exp().max(self.false_gap)
    }
}

fn loss_rates(text: &Text, usage: &Usage) -> (f32, f32) {
    let (mut unseen, mut quiet) = (1.0, FIRST_LOSS_RATE.recip());
    let (mut false_gaps, mut gaps) = (1.0, FIRST_FALSE_GAP_RATE.recip());
    let mut has_loss = false;
    for (boundary, &follows_loss) in text.clock.boundaries.iter().zip(&usage.follows_loss) {
        has_loss = follows_loss || has_loss && !boundary.starts_span;
        if boundary.gap == 0 {
            (unseen, quiet) = (unseen + f32::from(follows_loss), quiet + 1.0);
        } else if boundary.ends_span {
            (false_gaps, gaps) = (false_gaps + f32::from(!has_loss), gaps + 1.0);
        }
    }
    ((unseen / quiet).min(MOST_LOSS_RATE), false_gaps / gaps)
}

/// Each sentence is judged by the errors in all the others, so that no misreading confirms itself.
fn emissions(text: &Text, usage: &Usage, unsaid_odds: [f32; 3]) -> Vec<Emission> {
    let said = |at: usize| usage.said[at].filter(|_| text.heard[at].answer.is_none());
    let pair =
        |slot: Slot, at: usize| Some((slot.value(said(at)?)?, text.vocabulary(slot).tokens[at]));
    let mut words = [Slot::Opener, Slot::Mark, Slot::Ending].map(|slot| {
        let pairs = (0..text.heard.len()).filter_map(|at| pair(slot, at));
        let error = error_rate(pairs.clone(), FIRST_ERROR_RATES[slot as usize]);
        let mut confusion = Confusion::new(text.vocabulary(slot));
        pairs.for_each(|(value, token)| confusion.count(value, token, 1.0));
        (slot, error, confusion)
    });
    let mut cells = Mentions::new(text, usage).fit(&same_names()).1;

    let emission = |at: usize| {
        let heard = &text.heard[at];
        if heard.answer.is_some() {
            return Emission::answered(heard);
        }
        let background = |slot| text.vocabulary(slot).background(at);
        let [opener, mark, ending] = words.each_mut().map(|(slot, error, confusion)| {
            let (own, token) = (pair(*slot, at), text.vocabulary(*slot).tokens[at]);
            own.inspect(|&(value, _)| confusion.count(value, token, -1.0));
            // At a gap, the start of one sentence is often joined to the end of a later one.
            let spliced = if *slot != Slot::Opener && text.borders_gap(at) { SPLICE } else { 0.0 };
            let chances: [f32; 3] = std::array::from_fn(|value| {
                let prior = even_errors(value, slot.values(), *error);
                let row = confusion.matrix.row(value, prior, WORD_PRIOR);
                let heard: f32 = token.values().map(|heard| row[heard]).sum();
                (1.0 - spliced) * heard * confusion.spelling_factor(value, token)
                    + spliced * background(*slot)
            });
            own.inspect(|&(value, _)| confusion.count(value, token, 1.0));
            chances
        });
        let (own, tokens) = (said(at).and_then(Sentence::cell), text.cell_tokens(at));
        own.inspect(|&own| cells.count(own, tokens, -1.0));
        let cell = std::array::from_fn(|index| cells.chance(Cell(index as u8), tokens));
        own.inspect(|&own| cells.count(own, tokens, 1.0));

        // The words of a test, where 아니라면 or nothing at all was said.
        let is_there = |slot: &Slot| heard.words[*slot as usize].fits != slot.anything();
        let stray: f32 = [Slot::Row, Slot::Column, Slot::Mark]
            .into_iter()
            .filter(is_there)
            .map(background)
            .product();
        let unsaid = unsaid_odds[text.suspicion(at) as usize]
            * stray
            * background(Slot::Opener)
            * background(Slot::Ending);
        let opener = [opener[0], opener[1], opener[ELSE] * stray];
        let emission =
            Emission { opener, cell, mark: [mark[0], mark[1]], ending, unsaid, least_cost: 0.0 }
                .normalised();
        // A loop's words follow from the ones before, so they cost nothing.
        let unsaid = if text.repeats[at] == Repeat::Loop { LOOP_GOES_ON } else { emission.unsaid };
        Emission { unsaid, ..emission }
    };
    (0..text.heard.len()).map(emission).collect()
}
