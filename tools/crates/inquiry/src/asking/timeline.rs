//! When each line of a script is spoken.
//!
//! Speech runs at a steady pace, so each cue nearby gives a time for a line. Where they agree, its
//! passage is short. Where something was lost or a time is off, they don't, and the passage grows.

use std::ops::Range;

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::{Opener, Sentence};

use super::script::Script;
use crate::transcript::Testimony;

/// The cues on each side of a line that time it.
const CUES_USED: usize = 2;
/// Seconds added at each end, before rounding outwards. Little is needed, since the earliest and the
/// latest estimate are taken, and a sentence opens and ends with words that tell nothing.
const PADDING: f64 = 0.2;
/// The pace is measured over so many cues, so that the error of one matters little.
const PACE_SPAN: usize = 4;
/// Seconds for a syllable, if too few cues tell.
const USUAL_PACE: f64 = 0.17;
/// The pause after a sentence is as long as so many syllables.
const PAUSE: f64 = 2.0;
/// Text that can't be read is most likely what is left of one sentence of middling length.
const UNREADABLE: f64 = 15.0;

/// A time from the transcript, and how many syllables are spoken before it.
#[derive(Clone, Copy)]
struct Milestone {
    syllables: f64,
    seconds: f64,
}

pub struct Timeline {
    /// The syllables before each line, and before the end.
    starts: Vec<f64>,
    cues: Vec<Milestone>,
    pace: f64,
}

impl Timeline {
    pub fn new(testimony: Testimony, script: &Script) -> Timeline {
        let mut starts = vec![0.0];
        for (index, line) in script.lines.iter().enumerate() {
            starts.push(starts[index] + line.sentence.map_or(UNREADABLE, syllables));
        }
        let cues = cues(testimony, script, &starts);
        let span = PACE_SPAN.min(cues.len().saturating_sub(1)).max(1);
        let pace = |run: &[Milestone]| {
            (run[span].seconds - run[0].seconds) / (run[span].syllables - run[0].syllables)
        };
        let paces = cues.windows(span + 1).map(pace).filter(|pace| pace.is_normal() && *pace > 0.0);
        Timeline { pace: median(paces.collect()).unwrap_or(USUAL_PACE), starts, cues }
    }

    pub fn is_timed(&self) -> bool {
        self.cues.len() > 1
    }

    /// How far into the video a line starts, from 0 to 1.
    pub fn share(&self, line: usize) -> f64 {
        self.starts[line] / self.starts[self.starts.len() - 1]
    }

    /// The whole seconds within which `lines` are surely spoken. There must be times.
    pub fn seconds(&self, lines: Range<usize>) -> Range<u32> {
        let start = self.estimates(self.starts[lines.start]).fold(f64::INFINITY, f64::min);
        let end = self.estimates(self.starts[lines.end] - PAUSE).fold(start, f64::max);
        let start = (start - PADDING).max(0.0) as u32;
        start..((end + PADDING).ceil() as u32).max(start.saturating_add(1))
    }

    /// Whether most of a line is surely spoken within `seconds`.
    pub fn is_within(&self, line: usize, seconds: &Range<u32>) -> bool {
        let within = f64::from(seconds.start) + PADDING..f64::from(seconds.end) - PADDING;
        let middle = self.starts[line].midpoint(self.starts[line + 1]);
        self.estimates(middle).all(|second| within.contains(&second))
    }

    /// The second at which so many syllables have been spoken, by each cue nearby.
    fn estimates(&self, syllables: f64) -> impl Iterator<Item = f64> {
        let after = self.cues.partition_point(|cue| cue.syllables <= syllables);
        let near =
            &self.cues[after.saturating_sub(CUES_USED)..self.cues.len().min(after + CUES_USED)];
        near.iter().map(move |cue| cue.seconds + self.pace * (syllables - cue.syllables))
    }
}

/// With the pause after it.
fn syllables(sentence: Sentence) -> f64 {
    let count = |hangul: &str| (hangul.len() / '가'.len_utf8()) as f64;
    let mark = |mark: Mark| if mark == Mark::X { count("엑스") } else { count("오") };
    let opening = match sentence {
        Sentence::Test { opener, mark: tested, .. } => {
            let opener = if opener == Opener::If { count("만일") } else { count("아니고") };
            opener + count("일행일열이") + mark(tested) + count("라면")
        }
        Sentence::Else { .. } => count("아니라면"),
    };
    let ending = sentence.winner().map_or(0.0, |winner| mark(winner) + count("가이겼습니다"));
    opening + ending + PAUSE
}

/// The transcript's times that have a sure place in the script.
fn cues(testimony: Testimony, script: &Script, starts: &[f64]) -> Vec<Milestone> {
    let heard = testimony.heard;
    let times = testimony.transcript.stream.cues();
    let is_written =
        |line: usize| script.lines[line].heard.is_some_and(|at| !heard[at].span.is_empty());
    let place = |index: usize| {
        let offset = times[index].0;
        let at = heard.partition_point(|heard| heard.span.end <= offset);
        let span = &heard.get(at)?.span;
        let line = script.line_of(at)?;
        // A cue with no rule in it, such as an invented sign-off, may hide any amount of speech.
        let has_no_rule = times.get(index + 1).is_some_and(|&(next, _)| next <= span.start);
        // What was lost between two cues may belong to either.
        let follows_loss = offset <= span.start && line > 0 && !is_written(line - 1);
        if has_no_rule || follows_loss || span.is_empty() {
            return None;
        }
        let passed = offset.saturating_sub(span.start) as f64 / span.len() as f64;
        let syllables = starts[line] + passed * (starts[line + 1] - starts[line]);
        Some(Milestone { syllables, seconds: times[index].1.seconds() })
    };
    (0..times.len()).filter_map(place).collect()
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
