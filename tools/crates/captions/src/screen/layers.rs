//! Text that is on the screen at the same time as the speech, and says it again.

use crate::cues::{Cue, Cues};
use crate::letters::is_hangul;

/// A cue is compared with this many before it, so that a file with one start takes linear time.
const MOST_LAYERS: usize = 8;

/// Beside a track in Korean, one with no Hangul says the same in another language.
pub fn drop_translations(cues: &Cues, list: &mut Vec<Cue>) {
    let mut is_korean = [false; 1 << u8::BITS];
    for cue in list.iter().filter(|cue| cue.track > 0) {
        is_korean[usize::from(cue.track)] |=
            cues.lines(cue).any(|(_, line)| line.contains(is_hangul));
    }
    if is_korean.contains(&true) {
        list.retain(|cue| cue.track == 0 || is_korean[usize::from(cue.track)]);
    }
}

/// The same words from the same moment are an outline, a shadow or a second copy.
pub fn drop_layers(cues: &Cues, list: &mut Vec<Cue>) {
    let is_copy = |index: usize| {
        let cue = &list[index];
        let earlier = list[..index].iter().rev().take(MOST_LAYERS);
        earlier
            .take_while(|other| other.start == cue.start)
            .any(|other| other.millis() > Some(0) && cues.have_same_words(cue, other))
    };
    let originals = (0..list.len()).filter(|&index| !is_copy(index));
    *list = originals.map(|index| list[index].clone()).collect();
}
