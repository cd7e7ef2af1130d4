//! Gives the cues the starts, the ends and the order that their file leaves out.

use super::flash::FLASH_MILLIS;
use crate::cues::{Cue, Cues};
use crate::place::Time;
use crate::time::unit::seconds_to_say;

/// Whether the cues have no times, or only whole seconds.
pub fn is_coarse(list: &[Cue]) -> bool {
    let mut starts = list.iter().filter(|cue| !cue.has_lost_start).filter_map(|cue| cue.start);
    starts.all(|start| start.millis.is_multiple_of(1000))
}

/// A cue whose start is missing or unreadable gets one from its neighbours.
pub fn estimate_lost_starts(cues: &Cues, list: &mut [Cue]) {
    let millis_to_say = |cue: &Cue| (1000.0 * seconds_to_say(cues.letters(cue))) as u32;
    let Some(first_timed) = list.iter().position(|cue| cue.start.is_some()) else { return };

    for index in (0..first_timed).rev() {
        let cue = &list[index];
        if cue.has_lost_start
            && let Some(end) = cue.end.or(list[index + 1].start)
        {
            list[index].start =
                Some(Time { millis: end.millis.saturating_sub(millis_to_say(cue)) });
        }
    }
    for index in first_timed + 1..list.len() {
        let before = &list[index - 1];
        if list[index].has_lost_start
            && let Some(start_before) = before.start
        {
            let by_pace = start_before.millis.saturating_add(millis_to_say(before));
            let next_start = list.get(index + 1).and_then(|next| next.start);
            let halfway = next_start.map(|next| next.millis.midpoint(start_before.millis));
            let estimate = Time { millis: by_pace.min(halfway.unwrap_or(u32::MAX)) };
            list[index].start = Some(before.end.unwrap_or(estimate));
        }
    }
}

pub fn end_at_next_start(list: &mut [Cue]) {
    let mut next_start = None;
    for together in list.chunk_by_mut(|one, other| one.start == other.start).rev() {
        for cue in together.iter_mut() {
            cue.end = cue.end.or(next_start);
        }
        next_start = together[0].start;
    }
}

/// Puts the cues in the order of their times if they then fit between each other, as when a file
/// lists one speaker after another. After a clock that starts again, they would collide instead.
pub fn sort_if_shuffled(list: &mut [Cue]) {
    let titles = list.iter().take_while(|cue| cue.start.is_none()).count();
    let list = &mut list[titles..];
    if list.is_sorted_by_key(|cue| cue.start) || list.iter().any(|cue| cue.millis() <= Some(0)) {
        return;
    }
    let mut sorted = list.to_vec();
    sorted.sort_by_key(|cue| cue.start);
    let collides = sorted.windows(2).any(|pair| !has_room(&pair[0], 0, &pair[1]));
    // A cue whose time is a slip of the pen leaves a hole of its own length where it stands.
    let is_mistimed = |before: &Cue, cue: &Cue, after: &Cue| {
        let next = sorted.get(sorted.partition_point(|other| other.start <= before.start));
        next.is_some_and(|next| next.start == after.start)
            && has_room(before, cue.millis().unwrap_or(0), after)
    };
    if !collides && !list.windows(3).any(|three| is_mistimed(&three[0], &three[1], &three[2])) {
        list.clone_from_slice(&sorted);
    }
}

/// Whether `millis` fit between two cues.
fn has_room(before: &Cue, millis: u32, after: &Cue) -> bool {
    let (Some(end), Some(start)) = (before.end, after.start) else { return false };
    before.start < after.start
        && end.millis.saturating_add(millis) <= start.millis.saturating_add(FLASH_MILLIS)
}
