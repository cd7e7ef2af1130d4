//! What a transcript shows by itself, before any of it is read as a rule.

mod clock;
mod repeats;

use std::hash::Hash;
use std::ops::Range;

use kipagen_captions::Time;
use kipagen_captions::sentences::{Heard, SLOTS, Slot, Word};
use kipagen_rule::board::Cell;
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;
use rustc_hash::FxHashMap;

pub use self::clock::{Clock, LEAST_GAP, Ticks, duration};
pub use self::repeats::Repeat;
use crate::progress::{Progress, Work};

/// Whether weights agree with what is known from outside the text: the statement's sample.
pub type FitsSample<'a> = &'a (dyn Fn(&Weights) -> bool + Sync);

/// A word's sound is the set of values that it may stand for, and there are at most four of those.
pub const SOUNDS: usize = 1 << 4;

/// A sound that the text lacks is not impossible, so each counts as seen so often already.
const PRIOR_SIGHTINGS: f32 = 0.1;

/// A sentence as the recogniser wrote it.
#[derive(Clone, Copy)]
pub struct Written {
    pub sounds: [usize; SLOTS],
    /// The cell that it sounds most like.
    pub cell: Option<Cell>,
    /// Of the row and of the column, as indices of [`HeardText::spelling_shares`].
    pub spellings: [usize; 2],
    /// A number that it shares with the sentences that are written alike.
    pub wording: usize,
    /// A passage may be lost right after it, and its ending may then be that of a later sentence.
    pub borders_gap: bool,
}

/// The heard sentences, with what can be counted and timed in them.
#[derive(Clone)]
pub struct HeardText<'a> {
    pub heard: &'a [Heard],
    /// None for a sentence that only an answer has.
    pub written: Vec<Option<Written>>,
    pub repeats: Vec<Repeat>,
    pub clock: Clock,
    /// How common each sound is in each slot.
    pub sound_shares: [[f32; SOUNDS]; SLOTS],
    /// How common each spelling is among the words of its slot and sound.
    pub spelling_shares: Vec<f32>,
    /// How many distinct wordings there are.
    pub wordings: usize,
    pub fits_sample: FitsSample<'a>,
    pub progress: Option<&'a Progress<'a>>,
}

impl<'a> HeardText<'a> {
    pub fn new(heard: &'a [Heard], cues: &[(usize, Time)]) -> HeardText<'a> {
        let repeats = repeats::repeats(heard);
        let clock = Clock::new(heard, &repeats, cues);
        let wrote: Vec<&Heard> =
            heard.iter().map(|heard| heard.recognised.as_deref().unwrap_or(heard)).collect();
        let counts = sound_counts(&wrote);
        let spellings = Numbering::new(wrote.iter().flat_map(|heard| numbers(heard)));
        let wordings = Numbering::new(
            wrote.iter().map(|heard| (heard.words.map(|word| word.fits), numbers(heard))),
        );
        let written = |(at, heard): (usize, &&Heard)| {
            heard.answer.is_none().then(|| Written {
                sounds: heard.words.map(|word| usize::from(word.fits)),
                cell: heard.best().and_then(Sentence::cell),
                spellings: [spellings.numbers[2 * at], spellings.numbers[2 * at + 1]],
                wording: wordings.numbers[at],
                borders_gap: clock.boundaries.get(at + 1).is_some_and(|next| next.gap > 0),
            })
        };
        let spelling_share = |&((slot, word), count): &((usize, Word), f32)| {
            count / count.max(counts[slot][usize::from(word.fits)])
        };
        let sound_shares = |counts: [f32; SOUNDS]| {
            let total = counts.iter().sum::<f32>() + 1.0;
            counts.map(|count| (count + PRIOR_SIGHTINGS) / total)
        };
        HeardText {
            heard,
            written: wrote.iter().enumerate().map(written).collect(),
            sound_shares: counts.map(sound_shares),
            spelling_shares: spellings.distinct.iter().map(spelling_share).collect(),
            wordings: wordings.distinct.len(),
            repeats,
            clock,
            fits_sample: &|_| true,
            progress: None,
        }
    }

    /// Lets a reading leave out these sentences for nothing, as it does a loop's. Answers stay.
    pub fn set_aside(&mut self, stretch: Range<usize>) {
        for at in stretch {
            if !self.is_answer(at) {
                self.repeats[at] = Repeat::Loop;
            }
        }
    }

    /// About how long it takes to say, and at least 1.
    pub fn hours(&self) -> f32 {
        (self.heard.len() as f32 / published::SIZE[0] as f32).max(1.0)
    }

    pub fn note(&self, work: Work) {
        if let Some(progress) = self.progress {
            progress.note(work);
        }
    }

    /// Whether it is plain to see that the sentence at `at` may never have been said.
    pub fn is_scrap(&self, at: usize) -> bool {
        self.heard[at].readings.is_empty() || self.repeats[at] == Repeat::Loop
    }

    /// Whether there is a sentence at `at`, and a listener gave it.
    pub fn is_answer(&self, at: usize) -> bool {
        self.heard.get(at).is_some_and(|heard| heard.answer.is_some())
    }
}

fn sound_counts(wrote: &[&Heard]) -> [[f32; SOUNDS]; SLOTS] {
    let mut counts = [[0.0; SOUNDS]; SLOTS];
    for heard in wrote {
        for slot in Slot::ALL {
            // 아니라면 has no row, column or mark to miss.
            if !heard.is_else() || matches!(slot, Slot::Opener | Slot::Ending) {
                counts[slot as usize][usize::from(heard.words[slot as usize].fits)] += 1.0;
            }
        }
    }
    counts
}

/// The words for the row and the column, each with its slot.
fn numbers(heard: &Heard) -> [(usize, Word); 2] {
    [Slot::Row as usize, Slot::Column as usize].map(|slot| (slot, heard.words[slot]))
}

/// Numbers for items, such that equal items have the same.
struct Numbering<T> {
    /// For each item in turn.
    numbers: Vec<usize>,
    /// For each number, its item and how often that occurs.
    distinct: Vec<(T, f32)>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    fn new(items: impl Iterator<Item = T>) -> Numbering<T> {
        let mut known = FxHashMap::default();
        let mut numbers = Vec::new();
        let mut distinct = Vec::new();
        for item in items {
            let number = *known.entry(item).or_insert(distinct.len());
            if number == distinct.len() {
                distinct.push((item, 0.0));
            }
            distinct[number].1 += 1.0;
            numbers.push(number);
        }
        Numbering { numbers, distinct }
    }
}
