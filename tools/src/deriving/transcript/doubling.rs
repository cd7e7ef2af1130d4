//! A transcript that was pasted twice, or from two parts that overlap.
//!
//! A rule has passages that nearly follow their own copies too. So one is cut only from a text that
//! is no sound tree as it stands, and only where something more shows that it was not said twice.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use rustc_hash::FxHashSet;

use super::Transcript;

/// Parts may be cut in mid-sentence or have a title, which leaves so many scraps between the copies.
const SCRAPS: usize = 6;
/// A shorter copy is a recogniser's fault, and left to repair.
const SHORTEST: usize = 4;
/// A rule's opening never comes again for so many sentences.
const OPENING: usize = 8;
/// A copy this long needs no other sign, if it has more kinds of sentence than a loop.
const LONG: (usize, usize) = (60, 13);
/// Sentences compared, after which the search gives up.
const MOST_WORK: usize = 20_000_000;

/// None if they make no tree. A copy of whole chains leaves one, which then asks twice.
fn asks_twice<'a>(said: impl Iterator<Item = &'a Option<Sentence>>) -> Option<bool> {
    let tree = Tree::parse(said.copied().collect::<Option<Vec<_>>>()?).ok()?;
    Some(tree.asks_twice().is_some())
}

impl Transcript {
    pub(super) fn drop_copies(&mut self) {
        let mut work = 0;
        while let Some(copy) = self.longest_copy(&mut work) {
            let place = self.place(self.hearing.heard[copy.start + 1].span.start);
            self.copies.get_or_insert((place, 0)).1 += copy.len();
            let heard = &mut self.hearing.heard;
            let span = heard[copy.start - 1].span.end..heard[copy.end - 1].span.end;
            heard.drain(copy.clone());
            for Heard { span: later, .. } in &mut heard[copy.start..] {
                *later =
                    later.start.max(span.end) - span.len()..later.end.max(span.end) - span.len();
            }
            self.stream.remove(span);
        }
    }

    /// The heard sentences of a second copy, with the scraps before it.
    fn longest_copy(&self, work: &mut usize) -> Option<Range<usize>> {
        let heard = &self.hearing.heard;
        let said: Vec<Option<Sentence>> = heard.iter().map(Heard::best).collect();
        let flaw = asks_twice(said.iter());
        if flaw == Some(false) {
            return None;
        }
        let time = |at: usize| self.stream.place(heard[at].span.start).time;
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
                let (end, kinds) = (start + length, || {
                    said[start..start + length].iter().collect::<FxHashSet<_>>().len()
                });
                // The first part may end within that sentence, so it is taken from the second.
                let copy = end - 1..end - 1 + distance;
                let mends = || {
                    asks_twice(said[..copy.start].iter().chain(&said[copy.end..])) == Some(false)
                };
                let is_clear = length >= SHORTEST || length == distance;
                if is_clear && time(start + distance) < time(end - 1)
                    || start == 0 && length >= OPENING && kinds() >= OPENING
                    || flaw.is_none() && length >= LONG.0 && kinds() >= LONG.1
                    || (length >= SHORTEST || start == 0 && end + distance == said.len()) && mends()
                {
                    return Some(copy);
                }
            }
        }
        None
    }
}
