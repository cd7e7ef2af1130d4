//! The short cues that YouTube puts between the others, only to scroll the screen.

use crate::cues::Cue;

/// YouTube's flashes last 10 ms, and a converter may round that up to a frame.
pub const FLASH_MILLIS: u32 = 50;

pub fn is_flash(cue: &Cue) -> bool {
    cue.millis().is_some_and(|millis| millis <= FLASH_MILLIS)
}
