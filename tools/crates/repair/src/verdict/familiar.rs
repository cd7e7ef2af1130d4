//! Whether a stretch that no reading explains comes from the same rule as the rest.
//!
//! After a lost passage, a reading can stay out of place for a hundred sentences that were all heard
//! well. That looks just like a hundred sentences of another game, but for one thing: a rule tests
//! the same cells after each other again and again, and another rule tests others.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use rustc_hash::FxHashMap;

/// The share of a stretch's pairs of sentences that occur in the rest, relative to the rest's own
/// share, must be at least this. It is about 1 for the same rule, and under 0.6 for most others.
const LEAST_FAMILIARITY: f32 = 0.8;

/// What a sentence shares with its mirror image: its cell, and whether that cell's holder wins.
type Gist = (Option<Cell>, Option<bool>);

pub fn is_familiar(heard: &[Heard], stretch: Range<usize>) -> bool {
    let mut elsewhere: FxHashMap<[Gist; 2], usize> = FxHashMap::default();
    for pair in pairs(&heard[..stretch.start]).chain(pairs(&heard[stretch.end..])) {
        *elsewhere.entry(pair).or_default() += 1;
    }
    let recurring: usize = elsewhere.values().filter(|&&count| count > 1).sum();
    let usual = recurring as f32 / elsewhere.values().sum::<usize>().max(1) as f32;
    let inside: Vec<[Gist; 2]> = pairs(&heard[stretch]).collect();
    let familiar = inside.iter().filter(|&pair| elsewhere.contains_key(pair)).count();
    familiar as f32 > LEAST_FAMILIARITY * usual * inside.len() as f32
}

fn pairs(heard: &[Heard]) -> impl Iterator<Item = [Gist; 2]> {
    heard.windows(2).filter_map(|pair| Some([gist(pair[0].best()?), gist(pair[1].best()?)]))
}

fn gist(sentence: Sentence) -> Gist {
    match sentence {
        Sentence::Test { cell, mark, winner, .. } => {
            (Some(cell), winner.map(|winner| winner == mark))
        }
        Sentence::Else { .. } => (None, None),
    }
}
