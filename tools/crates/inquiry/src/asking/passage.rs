//! The question for a sentence of the script, or for a stretch that has no sure reading.

use std::ops::Range;

use kipagen_repair::doubts::{Matter, Spot};
use kipagen_rule::sentence::{Sentence, in_shorthand};

use super::question::{Asked, Purpose, Question, Task};
use super::script::Script;
use super::timeline::Timeline;
use crate::answer::placing::{self, Target};
use crate::answer::{Answer, At};
use crate::finding::{Finding, NoFinding};
use crate::transcript::Testimony;

/// Sentences in one passage. In a longer one, a listener loses count.
const LONGEST: usize = 8;
/// Without times, a passage is found by its sentences, so it has so many on each side of the gap.
const UNTIMED_CONTEXT: usize = 3;
/// Without times, finding a passage takes about so many seconds, unless it is sooner reached by
/// listening from the start.
const SEARCHING: f64 = 45.0;
/// The real video's length, in seconds.
pub const HOUR: f64 = 3600.0;
/// What was lost before the first cue is seldom longer than one window of a recogniser, in seconds.
const LOST_BEFORE_FIRST_CUE: u32 = 30;
/// Seconds added at each end for each time that the listener has missed the sentence.
const WIDENING: u32 = 2;

pub struct Passages<'a> {
    pub(super) testimony: Testimony<'a>,
    pub(super) script: Script,
    timeline: Timeline,
    /// The heard sentences before which something was lost.
    losses: Vec<usize>,
}

impl<'a> Passages<'a> {
    pub fn new(testimony: Testimony<'a>, found: &Result<Finding, NoFinding>) -> Passages<'a> {
        let (script, losses) = match found {
            Ok(finding) => {
                let edits = finding.edits(testimony.heard).into_iter();
                let losses = edits.filter(|edit| edit.said.len() > edit.heard.len());
                (
                    Script::of_finding(finding, testimony.heard),
                    losses.map(|edit| edit.heard.end).collect(),
                )
            }
            Err(failure) => (Script::as_heard(testimony.heard), failure.losses.clone()),
        };
        Passages { testimony, timeline: Timeline::new(testimony, &script), script, losses }
    }

    /// About how many seconds it takes to find a line and to hear it.
    pub(super) fn effort(&self, line: usize) -> f64 {
        if self.timeline.is_timed() {
            self.timeline.seconds(line..line + 1).len() as f64
        } else {
            let from_the_start = HOUR * self.timeline.share(line + 1);
            // Among those that have to be searched for, an early one is placed most exactly.
            from_the_start.min(SEARCHING + from_the_start.ln())
        }
    }

    /// The question for one line, which is the first of the spot's choices.
    pub(super) fn gap(&self, line: usize, spot: Spot, purpose: Purpose, misses: u32) -> Asked {
        let mut lines = self.script.around(line, UNTIMED_CONTEXT);
        let mut seconds = None;
        if self.timeline.is_timed() {
            let Range { start, end } = self.timeline.seconds(self.needed(line, &spot.choices));
            let wider =
                start.saturating_sub(WIDENING * misses)..end.saturating_add(WIDENING * misses);
            let is_heard = |other: &usize| self.timeline.is_within(*other, &wider);
            let near = self.script.around(line, LONGEST);
            lines.start = line - (near.start..line).rev().take_while(is_heard).count();
            lines.end = line + 1 + (line + 1..near.end).take_while(is_heard).count();
            seconds = Some(wider);
        }
        let gap = self.script.heard_in(line..line + 1);
        let passage = self.with_text(self.script.heard_in(lines.clone()));
        let mut choices = if spot.choices.len() > 1 { spot.choices.clone() } else { Vec::new() };
        choices.sort_by_key(|&choice| in_shorthand(&[choice]));
        let task = Task::Gap {
            before: self.script.sentences(lines.start..line),
            likeliest: spot.choices[0],
            after: self.script.sentences(line + 1..lines.end),
            edges: [lines.start.checked_sub(1), Some(lines.end)].map(|edge| self.landmark(edge?)),
        };
        let target = Target { passage, gap: Some(gap) };
        let context = self.script.around(line, 2 * LONGEST);
        Asked {
            question: Question { choices, ..self.question(&target, lines.start, seconds, task) },
            purpose,
            target,
            spot,
            before: self.script.sentences(context.start..line),
            after: self.script.sentences(line + 1..context.end),
        }
    }

    /// The sentence of a line, unless it was lost, since its wording is then only a guess.
    fn landmark(&self, line: usize) -> Option<Sentence> {
        let line = self.script.lines.get(line)?;
        line.heard.and(line.sentence).map(Sentence::bare)
    }

    /// `line` alone, unless a sentence beside it is one of the choices too. The two can then be told
    /// apart only by counting from one that is not.
    fn needed(&self, line: usize, choices: &[Sentence]) -> Range<usize> {
        let is_choice = |other: &usize| {
            let sentence = self.script.lines[*other].sentence.map(Sentence::bare);
            choices.iter().any(|choice| Some(choice.bare()) == sentence)
        };
        let near = self.script.around(line, LONGEST);
        let before = (near.start..line).rev().take_while(is_choice).count();
        let after = (line + 1..near.end).take_while(is_choice).count();
        if before + after == 0 {
            return line..line + 1;
        }
        (line - before).saturating_sub(1)..near.end.min(line + after + 2)
    }

    /// The question for all that is said around `spot`.
    pub(super) fn stretch(&self, spot: &Spot, matter: Matter) -> Asked {
        let count = self.testimony.heard.len();
        let length = if matter == Matter::Anything { LONGEST } else { 1 };
        // One sentence alone is easily taken for its neighbour.
        let has_lead_in = spot.is_lost || self.timeline.is_timed();
        let start = spot.at.saturating_sub(usize::from(has_lead_in));
        let passage = self.with_text(start..count.min(spot.at + length));
        let lines = self.script.line_at(passage.start)..self.script.line_at(passage.end);
        let seconds = self.timeline.is_timed().then(|| {
            let Range { start, end } = self.timeline.seconds(lines.clone());
            let is_lost_opening = spot.is_lost && spot.at == 0;
            start.saturating_sub(if is_lost_opening { LOST_BEFORE_FIRST_CUE } else { 0 })..end
        });
        let (task, gap) = match spot.is_lost {
            _ if spot.at == count => (Task::Ending, Some(count..count)),
            true => (Task::Loss, Some(spot.at..spot.at)),
            false if matter == Matter::Anything => (Task::Passage, None),
            false => (Task::Passage, Some(spot.at..spot.at + 1)),
        };
        let target = Target { passage, gap };
        self.open(self.question(&target, lines.start, seconds, task), target, spot.clone())
    }

    /// The question for the whole place of an answer, in which the heard sentence `at` lies.
    pub fn again(&self, answer: &Answer, at: usize) -> Asked {
        let place = placing::find(self.testimony, answer).unwrap_or(at..at);
        let passage = self.with_text(place.start.min(at)..place.end.max(at + 1));
        let target = Target { passage, gap: None };
        let first_line = self.script.line_at(target.passage.start);
        let question = self.question(&target, first_line, None, Task::Passage);
        self.open(Question { at: answer.at.clone(), ..question }, target, Spot::heard(at))
    }

    fn open(&self, question: Question, target: Target, spot: Spot) -> Asked {
        Asked {
            question,
            purpose: Purpose::Doubt,
            target,
            spot,
            before: Vec::new(),
            after: Vec::new(),
        }
    }

    fn question(
        &self,
        target: &Target,
        first_line: usize,
        seconds: Option<Range<u32>>,
        task: Task,
    ) -> Question {
        let Testimony { transcript, .. } = self.testimony;
        let Range { start, end } = self.testimony.span(target.passage.clone());
        let last_byte = end.saturating_sub(1).max(start);
        let (first, last) = (transcript.place(start), transcript.place(last_byte));
        let at = match seconds {
            Some(seconds) => At::Seconds(seconds.start..=seconds.end),
            None if first.sentence.or(last.sentence).is_some() => {
                At::Sentences(transcript.number(start) as u32..=transcript.number(last_byte) as u32)
            }
            None => At::Lines(first.line..=last.line.max(first.line)),
        };
        // A short rule was written by hand, and has no video.
        let has_share = !self.timeline.is_timed() && !self.testimony.is_short();
        let share = has_share.then(|| (1000.0 * self.timeline.share(first_line)).floor() / 1000.0);
        Question {
            at,
            line: first.line,
            share,
            heard: self.written(target),
            task,
            choices: Vec::new(),
        }
    }

    /// Widened until it starts and ends with sentences that the recogniser wrote, if it can.
    fn with_text(&self, passage: Range<usize>) -> Range<usize> {
        let heard = self.testimony.heard;
        let mut start = passage.start.min(heard.len() - 1);
        let mut end = passage.end.clamp(start + 1, heard.len());
        while start > 0 && heard[start].span.is_empty() {
            start -= 1;
        }
        while end < heard.len() && heard[end - 1].span.is_empty() {
            end += 1;
        }
        start..end
    }

    fn written(&self, target: &Target) -> String {
        let mut words: Vec<String> = Vec::new();
        for at in target.passage.clone() {
            let written = self.testimony.heard[at].written();
            let word = written.map_or("…".to_owned(), |written| written.brief());
            if target.gap == Some(at..at) {
                words.push("[…]".to_owned());
            } else if self.losses.contains(&at) {
                words.push("…".to_owned());
            }
            words.push(if target.gap == Some(at..at + 1) { format!("[{word}]") } else { word });
        }
        if target.gap == Some(target.passage.end..target.passage.end) {
            words.push("[…]".to_owned());
        }
        words.dedup_by(|word, last| word == "…" && last == "…");
        words.join(" ")
    }

    /// Whether a sentence beside `line` is one that `is_like` the one that is asked for.
    pub(super) fn has_neighbour(&self, line: usize, is_like: impl Fn(Sentence) -> bool) -> bool {
        let others = self.script.around(line, 2).filter(|&other| other != line);
        others.filter_map(|other| self.script.lines[other].sentence).any(is_like)
    }
}
