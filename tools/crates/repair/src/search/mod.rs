//! The search for the guess with the least cost.

mod beam;
mod decode;
mod evidence;
mod fit;
mod guess;
mod hindsight;
mod moves;
mod names;
mod numbers;
mod offers;
mod start;

use kipagen_captions::sentences::Heard;
use kipagen_rule::published::HEAVIEST;
use kipagen_rule::weights::SolverFailure;

pub use self::decode::Effort;
pub use self::guess::{Guess, REAL_VIDEO};
pub use self::moves::{Move, Settled, is_disputed};
use self::start::Assumption::{self, EvenWeights, FirstRule, LostOpening, Sounds, Words};
pub use self::start::MOST_DEFIED;
use super::path::Path;
use super::reading::{Action, Names, Step, replay};
use super::text::Text;

/// A rival that is less far behind than this gets a question: odds of 8,000 to 1.
pub const DOUBT_MARGIN: f32 = 9.0;
/// Whatever is this far behind is given up.
const HOPELESS: f32 = 40.0;
/// A start that costs so many times the best is not settled, which seldom gains a tenth.
const FAR_BEHIND: f32 = 1.1;

/// The width of the beam once there are weights, and an earlier reading guides each new one.
const GUIDED: usize = 8;
/// What each start assumes, and the width of its beam.
const STARTS: [(Assumption, usize); 7] = [
    (Words, 4),
    (Sounds, 8),
    (EvenWeights, 16),
    (FirstRule, 16),
    (Sounds, 24),
    (EvenWeights, 32),
    (LostOpening, 16),
];

/// The cheapest guess or, if no weights hold up, the last reading.
pub type Found = Result<Result<Settled, Vec<Step>>, SolverFailure>;

/// Tries one start after another until a result `is_plausible` or is found twice.
pub fn search(
    text: &Text,
    is_plausible: impl Fn(&Text, &Settled) -> bool,
    progress: &dyn Fn(f64),
) -> Found {
    let mut best: Result<Settled, Vec<Step>> = Err(Vec::new());
    for (index, (assumption, width)) in STARTS.into_iter().enumerate() {
        if assumption == Words
            && 2 * text.heard.iter().filter(|it| it.exact).count() < text.heard.len()
        {
            continue;
        }
        progress(index as f64 / STARTS.len() as f64);
        // Weights larger than the setter's may be so only to suit a few misread leaves.
        let heaviest = if 2 * index < STARTS.len() { HEAVIEST } else { 2 * HEAVIEST };
        let settled = match start::start(text, assumption, width, heaviest) {
            Ok(guess) if best.as_ref().is_ok_and(|it| guess.cost > FAR_BEHIND * it.best.cost) => {
                continue;
            }
            Ok(guess) => moves::settle(text, guess, width.min(GUIDED))?,
            Err(steps) => {
                best = best.or(Err(steps));
                continue;
            }
        };
        let mut is_done = best.as_ref().is_ok_and(|it| it.best.weights == settled.best.weights);
        if !best.as_ref().is_ok_and(|it| it.best.cost <= settled.best.cost) {
            is_done |= is_plausible(text, &settled);
            best = Ok(settled);
        }
        if is_done {
            break;
        }
    }
    Ok(best)
}

/// A guess, kept for the same text with other answers.
#[derive(Clone)]
pub struct Remembered {
    guess: Guess,
    /// For each sentence that it was a guess for, where the recogniser wrote that, if it did.
    offsets: Vec<Option<usize>>,
}

impl Remembered {
    pub fn new(text: &Text, guess: &Guess) -> Remembered {
        Remembered { guess: guess.clone(), offsets: text.heard.iter().map(offset).collect() }
    }

    /// Its reading, laid along `text`. What the answers have added is left unread.
    fn guide(&self, text: &Text) -> Vec<Step> {
        let by_sentence = self.guess.steps.split_inclusive(|step| !step.is_loss());
        let mut earlier = by_sentence.zip(self.offsets.iter().copied()).peekable();
        let mut actions = Vec::new();
        for written_at in text.heard.iter().map(offset) {
            let Some(written_at) = written_at else {
                actions.push(Action::Drop);
                continue;
            };
            // A sentence that has no counterpart here still leads the reading to its next place.
            while let Some((steps, _)) = earlier.next_if(|&(_, at)| at < Some(written_at)) {
                actions.extend(steps.iter().filter_map(|step| match step.action {
                    Action::Take(said) => Some(Action::Invent(said)),
                    Action::Drop => None,
                    loss => Some(loss),
                }));
            }
            match earlier.next_if(|&(_, at)| at == Some(written_at)) {
                Some((steps, _)) => actions.extend(steps.iter().map(|step| step.action)),
                None => actions.push(Action::Drop),
            }
        }
        replay(Path::default(), 0, actions.into_iter()).collect()
    }
}

fn offset(heard: &Heard) -> Option<usize> {
    heard.written().map(|written| written.span.start)
}

/// Goes on from a guess for the same text with other answers.
pub fn resume(text: &Text, last: &Remembered) -> Result<Settled, SolverFailure> {
    let (guide, effort) = (last.guide(text), Effort::new(GUIDED));
    let guess = Guess::read(text, last.guess.weights, &guide, last.guess.habits, effort);
    moves::settle(text, guess, GUIDED)
}

/// If the sample rules out the best guess, goes on from the closest rival that it allows. Without
/// such a rival nothing changes, and the caller finds that the sample contradicts the result.
pub fn with_sample(text: &Text, settled: Settled) -> Result<Settled, SolverFailure> {
    let best = &settled.best;
    if (text.fits_sample)(&best.weights) {
        return Ok(settled);
    }
    let rivals = settled.rivals.iter().flatten().map(|(_, rival)| rival);
    let allowed: Vec<&Guess> = rivals.filter(|rival| (text.fits_sample)(&rival.weights)).collect();
    let is_close = |rival: &&&Guess| {
        let margin = best.margin(text, rival);
        margin.by_text < DOUBT_MARGIN && margin.by_answers <= 0.0
    };
    let Some(&closest) = allowed.iter().filter(is_close).min_by(|a, b| a.cost.total_cmp(&b.cost))
    else {
        return Ok(settled);
    };
    let mut next = moves::settle(text, closest.clone(), GUIDED)?;
    // The other rivals stay rivals, though no single move may lead to them from here.
    if let Some(rivals) = &mut next.rivals {
        for rival in allowed.into_iter().filter(|rival| rival.weights != next.best.weights) {
            let names = Names::between(&next.best.weights, &rival.weights);
            rivals.push((names.map_or(Move::Renumber, Move::Rename), rival.clone()));
        }
    }
    Ok(next)
}
