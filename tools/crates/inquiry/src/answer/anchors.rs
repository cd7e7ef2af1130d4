//! Keeping an answer that is placed by its line with its sentences, when the file gains blank lines.

use serde::{Deserialize, Serialize};

use super::typed::{Answer, At};
use crate::transcript::Transcript;

/// The line on which some byte of the transcript's text stood.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    offset: usize,
    line: u32,
}

/// One near each end of each answer that is placed by lines.
pub fn anchors(transcript: &Transcript, answers: &[Answer]) -> Vec<Anchor> {
    let ends = answers.iter().flat_map(|answer| match &answer.at {
        At::Lines(lines) => vec![*lines.start(), *lines.end()],
        At::Seconds(_) | At::Sentences(_) => Vec::new(),
    });
    let nearest = |line: u32| {
        let offsets = transcript.hearing.heard.iter().map(|heard| heard.span.start);
        let anchors =
            offsets.map(|offset| Anchor { offset, line: transcript.stream.place(offset).line });
        anchors.min_by_key(|anchor| anchor.line.abs_diff(line))
    };
    let mut anchors: Vec<Anchor> = ends.filter_map(nearest).collect();
    anchors.dedup();
    anchors
}

/// An answer for the same text, at the lines where its sentences are now.
pub fn relocate(transcript: &Transcript, answer: &Answer, anchors: &[Anchor]) -> Answer {
    let moved = |line: u32| match anchors.iter().min_by_key(|anchor| anchor.line.abs_diff(line)) {
        Some(anchor) => {
            let now = transcript.stream.place(anchor.offset).line;
            line.saturating_add(now).saturating_sub(anchor.line)
        }
        None => line,
    };
    let At::Lines(lines) = &answer.at else { return answer.clone() };
    let (start, end) = (moved(*lines.start()), moved(*lines.end()));
    Answer { at: At::Lines(start..=end.max(start)), ..answer.clone() }
}
