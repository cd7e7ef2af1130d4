//! Whether the sentences follow each other at all as a rule's do, which needs no search.

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::{Opener, Sentence};

/// In a rule, 만일 follows the tests that name no winner. In a text that is one, however badly
/// heard, it is at least this much likelier there than elsewhere.
const LEAST_NESTING: f32 = 0.15;
/// Fewer chains show nothing.
const FEWEST_CHAINS: f32 = 30.0;
/// Outside these shares of 만일, the recogniser may just always write the same opener.
const TELLING_SHARES: std::ops::Range<f32> = 0.1..0.9;

/// False for shuffled sentences.
pub fn nests(heard: &[Heard]) -> bool {
    // By whether the sentence before is open, then whether this one opens a chain.
    let mut counts = [[0.0f32; 2]; 2];
    for (before, next) in heard.windows(2).filter_map(|pair| pair[0].best().zip(pair[1].best())) {
        if let Sentence::Test { opener: opener @ (Opener::If | Opener::ElseIf), .. } = next {
            let is_open = before.winner().is_none();
            counts[usize::from(is_open)][usize::from(opener == Opener::If)] += 1.0;
        }
    }
    let [elsewhere, after_open] = counts.map(|[goes_on, opens]| opens / (goes_on + opens).max(1.0));
    counts[1].iter().sum::<f32>() < FEWEST_CHAINS
        || !TELLING_SHARES.contains(&elsewhere)
        || after_open - elsewhere >= LEAST_NESTING
}
