//! Speech runs at a steady rate, so cue times show where more was said than was written.

use kipagen_captions::Time;
use kipagen_captions::sentences::{Heard, Slot};
use kipagen_rule::sentence::Sentence;

use super::repeats::Repeat;

/// A length of speech.
pub type Ticks = i16;

/// The length of a test with its winner, in proportion to its syllables and the pause after it.
const LONG: Ticks = 8;
/// The length of any other sentence.
const SHORT: Ticks = 5;
/// The length of a sentence that may be of either kind. Most are long.
const UNKNOWN: Ticks = 7;
/// Cues in even two-second steps are up to this far off with nothing lost.
pub const LEAST_GAP: f32 = 3.0;
/// A cue that starts in mid-sentence says less, so it is used only after this many sentences.
const LONGEST_SPAN: usize = 3;
/// Fewer spans between cues tell no rate.
const FEWEST_SPANS: usize = 8;
/// The median size of a normal error is two thirds of its deviation.
const DEVIATION_PER_MEDIAN: f32 = 1.5;
/// A gap must be so many deviations long, which chance seldom gives.
const DEVIATIONS_OF_GAP: f32 = 3.0;

pub fn duration(sentence: Sentence) -> Ticks {
    if sentence.cell().is_some() && sentence.winner().is_some() { LONG } else { SHORT }
}

/// What the clock says of the place just before one heard sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boundary {
    /// The time that the text doesn't account for, here and at the boundaries up to the next one
    /// that `ends_span`.
    pub gap: Ticks,
    pub starts_span: bool,
    pub ends_span: bool,
}

#[derive(Clone)]
pub struct Clock {
    pub boundaries: Vec<Boundary>,
    /// For each heard sentence, whether the clock is good enough to show that it took time to say.
    pub took_time: Vec<bool>,
    /// The usual error of a cue's time, in ticks.
    pub jitter: f32,
}

/// The text from one cue to a later one.
struct Span {
    boundaries: std::ops::Range<usize>,
    seconds: f32,
    ticks: f32,
}

/// How far the text and the speech have come at a cue.
#[derive(Clone, Copy, Default)]
struct Milestone {
    boundary: usize,
    seconds: f32,
    ticks: f32,
}

impl Clock {
    /// `cues` are offsets in the text, rising, and their times.
    pub fn new(heard: &[Heard], repeats: &[Repeat], cues: &[(usize, Time)]) -> Clock {
        let boundaries = vec![Boundary::default(); heard.len()];
        let mut clock = Clock { boundaries, took_time: vec![false; heard.len()], jitter: 0.0 };
        let spans = spans(heard, repeats, cues);
        let spoken = || spans.iter().filter(|span| span.ticks > 0.0);
        let rate = median(spoken().map(|span| span.seconds / span.ticks));
        if spoken().count() < FEWEST_SPANS || rate <= 0.0 {
            return clock;
        }
        let excess = |span: &Span| span.seconds / rate - span.ticks;
        clock.jitter = DEVIATION_PER_MEDIAN * median(spoken().map(|span| excess(span).abs()));
        let least = LEAST_GAP.max(DEVIATIONS_OF_GAP * clock.jitter);
        for Span { boundaries, .. } in spans.iter().filter(|span| excess(span) > -LEAST_GAP) {
            clock.took_time[boundaries.start.saturating_sub(1)..boundaries.end - 1]
                .fill(least <= f32::from(SHORT));
        }
        for span in spans.iter().filter(|span| excess(span) >= least) {
            for at in span.boundaries.clone() {
                clock.boundaries[at] = Boundary {
                    gap: excess(span).round() as Ticks,
                    starts_span: at == span.boundaries.start,
                    ends_span: at + 1 == span.boundaries.end,
                };
            }
        }
        clock
    }
}

fn spans(heard: &[Heard], repeats: &[Repeat], cues: &[(usize, Time)]) -> Vec<Span> {
    let ticks = |at: usize| match heard[at].best() {
        Some(sentence) if repeats[at] != Repeat::Loop => f32::from(duration(sentence)),
        // A fragment that opens like a sentence is most likely all that is left of one.
        None if heard[at].words[Slot::Opener as usize].fits.is_power_of_two() => f32::from(UNKNOWN),
        _ => 0.0,
    };
    let mut spans = Vec::new();
    // The sentences that are wholly before the cue, and their length.
    let mut passed = 0;
    let mut spoken = 0.0;
    let mut last = Milestone::default();
    for (index, &(offset, time)) in cues.iter().enumerate() {
        while heard.get(passed).is_some_and(|heard| heard.span.end <= offset) {
            spoken += ticks(passed);
            passed += 1;
        }
        let Some(Heard { span, .. }) = heard.get(passed) else { break };
        // A cue with no rule in it, such as an invented sign-off, may hide any amount of speech.
        if cues.get(index + 1).is_some_and(|&(next, _)| next <= span.start) {
            continue;
        }
        let into = offset.saturating_sub(span.start) as f32 / span.len().max(1) as f32;
        let now = Milestone {
            boundary: passed + 1,
            seconds: time.seconds() as f32,
            ticks: spoken + into * ticks(passed),
        };
        let fewest_sentences = if into > 0.0 { LONGEST_SPAN } else { 1 };
        if now.boundary >= last.boundary + fewest_sentences {
            spans.push(Span {
                boundaries: last.boundary..now.boundary,
                seconds: now.seconds - last.seconds,
                ticks: now.ticks - last.ticks,
            });
            last = now;
        }
    }
    spans
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
