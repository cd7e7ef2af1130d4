//! A transcript that was pasted twice, or from two parts that overlap.
//!
//! A rule has passages that nearly follow their own copies too. So one is cut only from a text that
//! is no sound tree as it stands, and only where something more shows that it was not said twice.

use std::ops::Range;

use kipagen_captions::Stream;
use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use rustc_hash::FxHashSet;

/// Parts may be cut in mid-sentence or have a title, which leaves so many scraps between the copies.
const SCRAPS: usize = 6;
/// A shorter copy is a recogniser's fault, and left to repair.
const SHORTEST: usize = 4;
/// A rule's opening never comes again for so many sentences.
const OPENING: usize = 8;
/// A copy this long needs no other sign, if it is no loop.
const LONG: usize = 60;
/// A recogniser's loop has fewer kinds of sentence than this.
const VARIED: usize = 13;
/// Sentences compared, after which the search gives up.
const MOST_WORK: usize = 20_000_000;

/// None if they make no tree. A copy of whole chains leaves one, which then asks twice.
fn asks_twice<'a>(said: impl Iterator<Item = &'a Option<Sentence>>) -> Option<bool> {
    let tree = Tree::parse(said.copied().collect::<Option<Vec<_>>>()?).ok()?;
    Some(tree.asks_twice().is_some())
}

/// The heard sentences of a second copy, with the scraps before it.
pub fn longest_copy(heard: &[Heard], stream: &Stream, work: &mut usize) -> Option<Range<usize>> {
    let said: Vec<Option<Sentence>> = heard.iter().map(Heard::best).collect();
    let flaw = asks_twice(said.iter());
    if flaw == Some(false) {
        return None;
    }
    let time = |at: usize| stream.place(heard[at].span.start).time;
    for distance in (2..=(said.len() + SCRAPS) / 2).rev() {
        let least = distance.saturating_sub(SCRAPS).max(2);
        let repeats = |&at: &usize| said.get(at + distance) == Some(&said[at]);
        // Every run that is long enough holds one of these.
        for anchor in (0..said.len().saturating_sub(distance)).step_by(least).filter(repeats) {
            let start = anchor - (0..anchor).rev().take(distance).take_while(repeats).count();
            let length = (start..said.len()).take(distance).take_while(repeats).count();
            *work += 1 + length + if length >= least { said.len() } else { 0 };
            if *work > MOST_WORK {
                return None;
            } else if length < least {
                continue;
            }
            let end = start + length;
            let kinds = || said[start..end].iter().collect::<FxHashSet<_>>().len();
            // The first part may end within that sentence, so it is taken from the second.
            let copy = end - 1..end - 1 + distance;
            let without_copy = said[..copy.start].iter().chain(&said[copy.end..]);

            let is_clear = length >= SHORTEST || length == distance;
            let is_whole_text = start == 0 && end + distance == said.len();
            let goes_back_in_time = is_clear && time(start + distance) < time(end - 1);
            let opens_again = start == 0 && length >= OPENING && kinds() >= OPENING;
            let is_long = flaw.is_none() && length >= LONG && kinds() >= VARIED;
            let mends =
                || (length >= SHORTEST || is_whole_text) && asks_twice(without_copy) == Some(false);
            if goes_back_in_time || opens_again || is_long || mends() {
                return Some(copy);
            }
        }
    }
    None
}
