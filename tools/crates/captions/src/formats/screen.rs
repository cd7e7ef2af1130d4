//! From what was shown to what was said: each spoken word once, however often it is on the screen.
//!
//! Rules repeat themselves, so one repeat proves nothing. It takes a habit of the whole file, and
//! then only what overlaps the cue before is left out. Words that are said twice stay twice.

use super::cues::{Cue, Cues};
use super::{Stream, median};
use crate::Place;

/// A cue this short is only there to scroll the one before. It may be rounded up to a frame.
const FLASH_MILLIS: u32 = 50;
/// No screen holds more words, so longer cues are not compared.
const MOST_WORDS: usize = 128;

pub fn spoken(mut cues: Cues, format: &str, encoding: &'static str) -> Stream {
    let mut list = std::mem::take(&mut cues.list);
    drop_translations(&cues, &mut list);
    end_at_next_start(&mut list);
    drop_layers(&cues, &mut list);
    let is_highlighted = merge_highlights(&cues, &mut list);
    let old_words = rolled_words(&cues, &list);

    let mut stream = Stream::default();
    for (index, cue) in list.iter().enumerate() {
        let mut old = old_words.as_ref().map_or(0, |counts| counts[index]);
        if cue.continues_line && cues.lines(cue).len() > 0 {
            stream.continue_line();
        }
        for (line, mut text) in cues.lines(cue) {
            while old > 0 && !text.is_empty() {
                text = text.trim_start_matches(|it: char| !it.is_whitespace()).trim_start();
                old -= 1;
            }
            stream.push(Place::new(line, cue.start), text);
        }
    }
    let habits = [(old_words.is_some(), "rolling "), (is_highlighted, "highlighted ")];
    stream.format = habits.iter().filter(|it| it.0).map(|it| it.1).chain([format]).collect();
    (stream.encoding, stream.skipped) = (encoding, cues.skipped);
    stream
}

fn millis(cue: &Cue) -> Option<u32> {
    cue.end?.millis.checked_sub(cue.start?.millis)
}

fn is_flash(cue: &Cue) -> bool {
    millis(cue).is_some_and(|millis| millis <= FLASH_MILLIS)
}

fn is_same(cues: &Cues, one: &Cue, other: &Cue) -> bool {
    cues.words(one).eq(cues.words(other))
}

/// Beside a track in Korean, one with no Hangul says the same in another language.
fn drop_translations(cues: &Cues, list: &mut Vec<Cue>) {
    let is_hangul = |letter| matches!(letter, '가'..='힣');
    let mut is_korean = [false; 256];
    for cue in list.iter().filter(|cue| cue.track > 0) {
        is_korean[usize::from(cue.track)] |= cues.lines(cue).any(|it| it.1.contains(is_hangul));
    }
    if is_korean.contains(&true) {
        list.retain(|cue| cue.track == 0 || is_korean[usize::from(cue.track)]);
    }
}

fn end_at_next_start(list: &mut [Cue]) {
    let (mut next, mut later) = (None, None);
    for cue in list.iter_mut().rev() {
        if cue.start != next {
            (later, next) = (next, cue.start);
        }
        cue.end = cue.end.or(later);
    }
}

/// The same words from the same moment are an outline, a shadow or a second copy.
fn drop_layers(cues: &Cues, list: &mut Vec<Cue>) {
    const MOST_LAYERS: usize = 8;
    let is_copy = |(index, cue): (usize, &Cue)| {
        let together =
            list[..index].iter().rev().take(MOST_LAYERS).take_while(|it| it.start == cue.start);
        let mut lasting = together.filter(|it| millis(it).is_some_and(|millis| millis > 0));
        lasting.any(|other| is_same(cues, cue, other))
    };
    let mut copies = list.iter().enumerate().map(is_copy).collect::<Vec<_>>().into_iter();
    list.retain(|_| copies.next() == Some(false));
}

/// Where a line has a cue for each of its words, leaves one for each time that it is said. That takes
/// both the cues and the time for it, as pauses add to either.
fn merge_highlights(cues: &Cues, list: &mut Vec<Cue>) -> bool {
    let shown: Vec<&Cue> = list.iter().filter(|cue| cues.lines(cue).len() > 0).collect();
    let runs = || shown.chunk_by(|one, other| one.start.is_some() && is_same(cues, one, other));
    let (mut highlighted, mut plain) = (0, 0);
    for run in runs() {
        let words = cues.lines(run[0]).next_back().map_or(0, |it| it.1.split_whitespace().count());
        let lasting = run.iter().filter(|cue| !is_flash(cue)).count();
        if words > 1 {
            *(if lasting > 1 && 2 * lasting >= words { &mut highlighted } else { &mut plain }) += 1;
        }
    }
    if highlighted <= plain {
        return false;
    }
    let cues_a_word = |run: &[&Cue]| run.len() as f64 / cues.words(run[0]).count() as f64;
    let millis_a_letter = |run: &[&Cue]| {
        let letters: usize = cues.words(run[0]).map(|word| word.chars().count()).sum();
        run.iter().filter_map(|cue| millis(cue)).map(f64::from).sum::<f64>() / letters as f64
    };
    let (usual_cues, usual_millis) =
        (median(runs().map(cues_a_word)).min(1.0), median(runs().map(millis_a_letter)));
    let mut merged = Vec::new();
    for run in runs() {
        let by_time = (millis_a_letter(run) / usual_millis).round();
        let times = ((cues_a_word(run) / usual_cues).min(by_time) as usize).max(1);
        for saying in run.chunks(run.len().div_ceil(times)) {
            let mut cue = saying[0].clone();
            cue.end = saying[saying.len() - 1].end;
            merged.push(cue);
        }
    }
    *list = merged;
    true
}

/// A word on the screen.
struct Shown<'a> {
    text: &'a str,
    starts_line: bool,
    /// It was the first to be new in some cue. The screen scrolls by these, or by lines.
    came_first: bool,
}

/// For each cue, how many of its first words were on the screen already. None if they don't roll.
fn rolled_words(cues: &Cues, list: &[Cue]) -> Option<Vec<usize>> {
    let mut counts = Vec::with_capacity(list.len());
    let (mut screen, mut before, mut is_cleared) = (Vec::new(), &Cue::default(), false);
    let (mut shown, mut scrolls, mut flashes, mut opens_twice) = (0, 0, 0, false);
    for cue in list {
        let mut words = words_of(cues, cue);
        if words.is_empty() {
            is_cleared = true;
            counts.push(0);
            continue;
        }
        let mut old = overlap(&screen, &words, is_flash(cue));
        for (word, same) in words.iter_mut().zip(&screen[screen.len() - old..]) {
            word.came_first = same.came_first;
        }
        let first_line = 1 + words[1..].iter().take_while(|word| !word.starts_line).count();
        if is_flash(cue) {
            flashes += usize::from(old > 0);
        } else if old == words.len() && old == first_line && !cue.ends_blank {
            // A line that stands alone again, after the screen was cleared, is said again.
            let stayed = !is_cleared && !is_flash(before) && cue.start <= before.end;
            old *= usize::from(stayed);
        } else if (1..words.len()).contains(&old) {
            scrolls += 1;
            opens_twice |= shown == 1 && old == screen.len();
        } else if old == 0 && first_line < words.len() && is_flash(before) && !is_cleared {
            // The line that scrolled up has been edited in one of its places.
            old = first_line;
        }
        words.iter_mut().skip(old).take(1).for_each(|word| word.came_first = true);
        counts.push(old);
        (screen, before, is_cleared, shown) = (words, cue, false, shown + 1);
    }
    // No rule opens by saying the same words twice, so there even one scroll tells.
    let rolls = flashes * 5 >= shown || scrolls * 3 > shown && (scrolls > 1 || opens_twice);
    (rolls && shown > 0).then_some(counts)
}

fn words_of<'a>(cues: &'a Cues, cue: &Cue) -> Vec<Shown<'a>> {
    let lines = cues.lines(cue).filter(|_| cue.start.is_some());
    let words =
        lines.flat_map(|(_, line)| line.split_whitespace().enumerate()).map(|(index, word)| {
            Shown {
                text: word.trim_end_matches([',', '.']),
                starts_line: index == 0,
                came_first: false,
            }
        });
    Some(words.take(MOST_WORDS + 1).collect::<Vec<_>>())
        .filter(|it| it.len() <= MOST_WORDS)
        .unwrap_or_default()
}

/// How many words at the end of `screen` are at the start of `next`. Where a phrase is said twice,
/// several counts fit. The right one is then whole lines, and leaves something new to say.
fn overlap(screen: &[Shown], next: &[Shown], is_flash: bool) -> usize {
    let fitting = (1..=screen.len().min(next.len())).filter(|&count| {
        screen[screen.len() - count..].iter().zip(next).all(|(old, new)| old.text == new.text)
    });
    let merit = |&count: &usize| {
        let (first, after) = (&screen[screen.len() - count], next.get(count));
        let is_new = after.is_some() || is_flash;
        let ends_line = after.is_none_or(|it| it.starts_line);
        (first.starts_line || first.came_first, is_new, first.starts_line, ends_line, count)
    };
    fitting.max_by_key(merit).unwrap_or(0)
}
