//! What a transcript shows by itself, before any of it is read as a rule.

mod clock;
mod repeats;

use std::hash::Hash;

use kipagen_captions::Time;
use kipagen_captions::sentences::{Heard, SLOTS, Slot, Word};
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use rustc_hash::FxHashMap;

pub use self::clock::{Clock, LEAST_GAP, Ticks, duration};
pub use self::repeats::Repeat;
use super::FitsSample;

/// A word's sound is the set of values that it may stand for, and there are at most four of those.
pub const SOUNDS: usize = 1 << 4;

/// A sentence as the recogniser wrote it.
#[derive(Clone, Copy)]
pub struct Written {
    pub sounds: [usize; SLOTS],
    /// The one that it sounds most like.
    pub cell: Option<Cell>,
    /// Of the row and of the column, as indices of [`Text::spelling_shares`].
    pub spellings: [usize; 2],
    /// The same for sentences that are written alike.
    pub wording: usize,
    /// A passage may be lost right after it, and its ending may then be that of a later sentence.
    pub borders_gap: bool,
}

pub struct Text<'a> {
    pub heard: &'a [Heard],
    /// None for a sentence that only an answer has.
    pub written: Vec<Option<Written>>,
    pub repeats: Vec<Repeat>,
    pub clock: Clock,
    /// How common each sound is in each slot.
    pub sound_shares: [[f32; SOUNDS]; SLOTS],
    /// How common each spelling is among the words of its slot and sound.
    pub spelling_shares: Vec<f32>,
    pub wordings: usize,
    pub fits_sample: FitsSample<'a>,
}

impl<'a> Text<'a> {
    pub fn new(heard: &'a [Heard], cues: &[(usize, Time)]) -> Text<'a> {
        let repeats = repeats::repeats(heard);
        let clock = Clock::new(heard, &repeats, cues);
        let wrote: Vec<&Heard> =
            heard.iter().map(|it| it.recognised.as_deref().unwrap_or(it)).collect();
        let mut counts = [[0.0; SOUNDS]; SLOTS];
        for (heard, slot) in wrote.iter().flat_map(|it| Slot::ALL.map(|slot| (it, slot))) {
            // 아니라면 has no row, column or mark to miss.
            if !heard.is_else() || matches!(slot, Slot::Opener | Slot::Ending) {
                counts[slot as usize][usize::from(heard.words[slot as usize].fits)] += 1.0;
            }
        }
        let numbers = |heard: &Heard| [Slot::Row, Slot::Column].map(|it| heard.words[it as usize]);
        let words = wrote.iter().flat_map(|it| {
            [Slot::Row as usize, Slot::Column as usize].into_iter().zip(numbers(it))
        });
        let (spellings, spelt): (_, Vec<((usize, Word), f32)>) = numbered(words);
        let (wordings, worded) =
            numbered(wrote.iter().map(|it| (it.words.map(|it| it.fits), numbers(it))));
        let written = |(at, heard): (usize, &&Heard)| {
            heard.answer.is_none().then(|| Written {
                sounds: heard.words.map(|word| usize::from(word.fits)),
                cell: heard.best().and_then(Sentence::cell),
                spellings: [spellings[2 * at], spellings[2 * at + 1]],
                wording: wordings[at],
                borders_gap: clock.boundaries.get(at + 1).is_some_and(|next| next.gap > 0),
            })
        };
        let share = |&((slot, word), count): &((usize, Word), f32)| {
            count / count.max(counts[slot][usize::from(word.fits)])
        };
        Text {
            heard,
            written: wrote.iter().enumerate().map(written).collect(),
            // A sound that the text lacks is still not impossible.
            sound_shares: counts
                .map(|all| all.map(|it| (it + 0.1) / (all.iter().sum::<f32>() + 1.0))),
            spelling_shares: spelt.iter().map(share).collect(),
            wordings: worded.len(),
            repeats,
            clock,
            fits_sample: &|_| true,
        }
    }
}

/// A number for each item, and for each number its item and how often that occurs.
fn numbered<T: Copy + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<usize>, Vec<(T, f32)>) {
    let (mut known, mut distinct) = (FxHashMap::default(), Vec::new());
    let number = |item| {
        let number = *known.entry(item).or_insert(distinct.len());
        if number == distinct.len() {
            distinct.push((item, 0.0));
        }
        distinct[number].1 += 1.0;
        number
    };
    (items.map(number).collect(), distinct)
}
