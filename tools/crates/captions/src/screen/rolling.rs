//! Captions that scroll, so that each cue starts with the words that ended the one before.

use super::flash::is_flash;
use super::runs::FEWEST_REPEATS;
use crate::cues::{Cue, Cues};

/// No screen holds more words, so longer cues are not compared.
const MOST_WORDS: usize = 128;
/// A file rolls if more than one cue in this many scrolls the screen.
const SCROLL_ONE_IN: usize = 3;
/// Flashes have no other use, so it takes fewer of them.
const FLASH_ONE_IN: usize = 5;
/// Lines that are looked at to tell whether a text rolls line by line.
const SAMPLE_LINES: usize = 24;

/// A word on the screen.
struct ShownWord<'a> {
    text: &'a str,
    starts_line: bool,
    /// It was the first new word of some cue. The screen scrolls up to such a word, or by lines.
    came_first: bool,
}

/// How the cues of a file overlap.
#[derive(Default)]
struct Overlaps {
    /// For each cue, how many of its first words were on the screen already.
    old_words: Vec<usize>,
    /// Cues that have words to compare.
    compared: usize,
    /// Cues with both old words and new ones.
    scrolls: usize,
    /// Flashes with old words.
    flashes: usize,
    /// The second cue starts with all of the first.
    opens_twice: bool,
}

/// For each cue, how many of its first words were on the screen already. None if they don't roll.
pub fn old_words(cues: &Cues, list: &[Cue]) -> Option<Vec<usize>> {
    let Overlaps { old_words, compared, scrolls, flashes, opens_twice } =
        Overlaps::of(cues, list, |cue| cue.start.is_some());
    // No rule opens by saying the same words twice, so at the opening even one scroll tells.
    let has_scrolls = scrolls * SCROLL_ONE_IN > compared && (scrolls > 1 || opens_twice);
    let has_flashes = flashes > 0 && flashes * FLASH_ONE_IN >= compared;
    if has_scrolls || has_flashes { Some(old_words) } else { None }
}

/// For a text whose times don't tell its screens apart: a cue for each line, and their old words.
pub fn old_words_by_line(cues: &Cues, list: &[Cue]) -> Option<(Vec<Cue>, Vec<usize>)> {
    let lines = || list.iter().flat_map(Cue::line_by_line);
    let rolls = |overlaps: &Overlaps| {
        overlaps.scrolls >= FEWEST_REPEATS && 2 * overlaps.scrolls > overlaps.compared
    };
    let sample: Vec<Cue> = lines().take(SAMPLE_LINES).collect();
    if !rolls(&Overlaps::of(cues, &sample, |_| true)) {
        return None;
    }
    let all: Vec<Cue> = lines().collect();
    let overlaps = Overlaps::of(cues, &all, |_| true);
    if rolls(&overlaps) { Some((all, overlaps.old_words)) } else { None }
}

impl Overlaps {
    fn of(cues: &Cues, list: &[Cue], is_compared: fn(&Cue) -> bool) -> Overlaps {
        let mut overlaps = Overlaps::default();
        let mut screen: Vec<ShownWord> = Vec::new();
        let mut words: Vec<ShownWord> = Vec::new();
        let mut before = &Cue::default();
        let mut is_cleared = false;
        for cue in list {
            words.clear();
            if is_compared(cue) {
                words.extend(words_of(cues, cue).take(MOST_WORDS + 1));
            }
            if words.is_empty() || words.len() > MOST_WORDS {
                is_cleared = true;
                overlaps.old_words.push(0);
                continue;
            }
            let mut old = overlap(&screen, &words, is_flash(cue));
            for (word, same) in words.iter_mut().zip(&screen[screen.len() - old..]) {
                word.came_first = same.came_first;
            }
            let first_line = 1 + words[1..].iter().take_while(|word| !word.starts_line).count();
            if is_flash(cue) {
                overlaps.flashes += usize::from(old > 0);
            } else if old == words.len() && old == first_line && !cue.ends_blank {
                // A line that comes back alone after it has left the screen is said again.
                if is_cleared || is_flash(before) || before.end.is_some() && cue.start > before.end
                {
                    old = 0;
                }
            } else if (1..words.len()).contains(&old) {
                overlaps.scrolls += 1;
                overlaps.opens_twice |= overlaps.compared == 1 && old == screen.len();
            } else if old == 0 && first_line < words.len() && is_flash(before) && !is_cleared {
                // After a flash the top line is always old, so someone has edited one of its copies.
                old = first_line;
            }
            if let Some(first_new) = words.get_mut(old) {
                first_new.came_first = true;
            }
            overlaps.old_words.push(old);
            overlaps.compared += 1;
            std::mem::swap(&mut screen, &mut words);
            before = cue;
            is_cleared = false;
        }
        overlaps
    }
}

fn words_of<'a>(cues: &'a Cues, cue: &Cue) -> impl Iterator<Item = ShownWord<'a>> + use<'a> {
    let words = cues.lines(cue).flat_map(|(_, line)| line.split_whitespace().enumerate());
    words.map(|(index, word)| ShownWord {
        text: word.trim_end_matches([',', '.']),
        starts_line: index == 0,
        came_first: false,
    })
}

/// How many words at the end of `screen` are at the start of `next`. Where a phrase is said twice,
/// several counts fit. The right one then takes whole lines, and leaves something new to say.
fn overlap(screen: &[ShownWord], next: &[ShownWord], is_flash: bool) -> usize {
    let fitting = (1..=screen.len().min(next.len())).filter(|&count| {
        screen[screen.len() - count..].iter().zip(next).all(|(old, new)| old.text == new.text)
    });
    let merit = |&count: &usize| {
        let first_old = &screen[screen.len() - count];
        let first_new = next.get(count);
        let scrolls_there = first_old.starts_line || first_old.came_first;
        let says_more = first_new.is_some() || is_flash;
        let ends_line = first_new.is_none_or(|word| word.starts_line);
        (scrolls_there, says_more, first_old.starts_line, ends_line, count)
    };
    fitting.max_by_key(merit).unwrap_or(0)
}
