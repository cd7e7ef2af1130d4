//! The few passages to listen to that settle most doubts.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_captions::{Stream, Time};
use kipagen_printable::printable;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_rule::board::{Cell, cells_in};
use kipagen_rule::sentence::{Sentence, in_shorthand};
use serde::{Deserialize, Serialize};

use super::Transcript;
use super::answers::At;
use crate::messages::{Text, text};

const MOST_QUESTIONS: usize = 5;
/// Sentences in one passage. In a longer one, a listener loses count.
const LONGEST: usize = 8;
/// Only the first so many places of a doubt are tried as the one to ask about.
const PLACES_TRIED: usize = 64;
/// Seconds added at each end, since a cue's time is often off by one or two.
const PADDING: f64 = 1.5;
/// Within a long cue, a sentence is taken to be this near to where its place in the text puts it.
const WITHIN_CUE: f64 = 8.0;

/// A passage of the video to listen to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub(crate) at: String,
    pub(crate) start: Option<u32>,
    pub(crate) end: Option<u32>,
    pub(crate) line: u32,
    pub(crate) ask: String,
    /// The transcript's sentences there, in shorthand.
    pub(crate) heard: String,
    pub(crate) choices: Vec<String>,
}

impl Question {
    /// The place, to give back with the answer.
    pub fn at(&self) -> &str {
        &self.at
    }

    /// The seconds of the video to listen to, if the transcript has times.
    pub fn seconds(&self) -> Option<Range<u32>> {
        Some(self.start?..self.end?)
    }

    /// The line of the transcript on which the passage starts.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// What its most doubtful sentence may be, the likeliest first. There may be none.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// `ask` in both languages. It is made from the stored fields, so that it serves a record too.
    #[cfg(feature = "cli")]
    pub(crate) fn text(&self) -> Text {
        use kipagen_captions::sentences::read_typed;

        let heard = printable(&self.heard);
        let places = [
            self.at.parse().as_ref().map(At::text).unwrap_or_default(),
            printable(&self.at).into(),
        ];
        let choices: Vec<_> =
            self.choices.iter().flat_map(|it| read_typed(it)).flatten().map(|it| it.0).collect();
        let hints =
            [text!("cut-short"), text!("lost-at-brackets"), which_of(&choices), Text::default()];
        let wordings =
            places.iter().flat_map(|place| hints.iter().map(|hint| wording(place, &heard, hint)));
        Text::recall(&self.to_string(), wordings)
    }
}

pub(super) fn wording(place: &Text, heard: &str, hint: &Text) -> Text {
    let loss = if heard.contains("… ") { text!("more-at-dots") } else { Text::default() };
    text!("question", place = place.clone(), heard).then(loss).then(hint.clone())
}

fn which_of(choices: &[Sentence]) -> Text {
    let &[first, second] = choices else { return Text::default() };
    text!("which-of", first = in_shorthand(&[first]), second = in_shorthand(&[second]))
}

/// The question for a person, on one line.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.ask))
    }
}

/// The heard sentences that must be listened to for a spot.
fn around(spot: &Spot, matter: Matter, heard: usize) -> Range<usize> {
    let start = (spot.at - usize::from(spot.is_lost && spot.at > 0)).min(heard - 1);
    start..heard.min(spot.at + if matter == Matter::Anything { LONGEST } else { 1 })
}

impl Transcript {
    /// `doubts` are the gravest first. Each question is for the gravest that is left, and for as
    /// many others as one passage can settle with it. It comes with its most doubtful sentence.
    /// `losses` are the heard sentences before which something was lost.
    pub(super) fn questions(&self, doubts: &[Doubt], losses: &[usize]) -> Vec<(Question, Spot)> {
        let (count, is_timed) = (self.heard().len(), self.stream.place(usize::MAX).time.is_some());
        let mut open: Vec<&Doubt> = doubts.iter().filter(|doubt| !doubt.spots.is_empty()).collect();
        let mut questions = Vec::new();
        while let Some(&gravest) = open.first().filter(|_| questions.len() < MOST_QUESTIONS) {
            let within = |doubt: &Doubt, passage: &Range<usize>| {
                let near =
                    &doubt.spots[doubt.spots.partition_point(|spot| spot.at < passage.start)..];
                let places = near.iter().take(2).map(|spot| around(spot, doubt.matter, count));
                places
                    .into_iter()
                    .find(|place| passage.start <= place.start && place.end <= passage.end)
            };
            let mut passages = Vec::new();
            for spot in gravest.spots.iter().take(PLACES_TRIED) {
                let own = around(spot, gravest.matter, count);
                for start in own.end.saturating_sub(LONGEST)..=own.start {
                    let window = start..start + LONGEST;
                    let settled: Vec<_> =
                        open[1..].iter().filter_map(|it| within(it, &window)).collect();
                    let cover =
                        |a: Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
                    passages.push((settled.len(), settled.iter().fold(own.clone(), cover), spot));
                }
            }
            // A sentence that was heard is quicker to check than one that has to be found, and
            // without times, only the start of the video is easy to find.
            let best = passages.into_iter().min_by_key(|(settled, passage, spot)| {
                let has_loss = losses.iter().any(|at| (passage.start..=passage.end).contains(at));
                let effort = passage.len() + usize::from(!self.is_landmark(passage.start));
                (
                    Reverse(*settled),
                    spot.is_lost,
                    has_loss,
                    if is_timed { effort } else { passage.start },
                )
            });
            let Some((_, passage, spot)) = best else { break };
            open.remove(0);
            open.retain(|doubt| within(doubt, &passage).is_none());
            questions.push((self.question(passage, spot, gravest.matter, losses), spot.clone()));
        }
        questions
    }

    /// Whether a listener can tell where this sentence starts without counting: it is the first, or
    /// it follows 아니라면, which sounds like no other sentence.
    fn is_landmark(&self, at: usize) -> bool {
        at == 0 || self.heard()[at - 1].is_else()
    }

    fn question(
        &self,
        mut passage: Range<usize>,
        spot: &Spot,
        matter: Matter,
        losses: &[usize],
    ) -> Question {
        let (heard, cues) = (self.heard(), self.stream.cues());
        // One sentence alone is easily taken for its neighbour.
        if self.stream.place(usize::MAX).time.is_some() && !spot.is_lost {
            passage.start = passage.start.min(spot.at.saturating_sub(1));
        }
        // What only an answer has is somewhere between the sentences that the recogniser wrote.
        while passage.start > 0 && heard[passage.start].span.is_empty() {
            passage.start -= 1;
        }
        while passage.end < heard.len() && heard[passage.end - 1].span.is_empty() {
            passage.end += 1;
        }
        let from_the_start = spot.is_lost && spot.at == 0 || heard[passage.start].span.is_empty();
        let span = |passage: &Range<usize>| {
            heard[passage.start].span.start..heard[passage.end - 1].span.end
        };
        let seconds = self.seconds(&cues, span(&passage), from_the_start);
        let line = self.place(heard[passage.start].span.start).line;
        // The seconds of a long cue hold more than was wanted, and all of it will be heard.
        if let Some(Range { start, end }) = seconds {
            let is_within = |it: &&Heard| {
                let middle = Stream::seconds_at(&cues, it.span.start.midpoint(it.span.end));
                (f64::from(start) + PADDING..f64::from(end) - PADDING).contains(&middle)
            };
            passage.start -=
                heard[..passage.start].iter().rev().take(LONGEST).take_while(is_within).count();
            passage.end += heard[passage.end..].iter().take(LONGEST).take_while(is_within).count();
        }
        let Range { start, end } = span(&passage);
        let (first, last) = (self.place(start), self.place(end.saturating_sub(1).max(start)));
        let number = |at: usize| self.number(heard[at].span.start) as u32;
        let at = match &seconds {
            Some(seconds) => At::Seconds(seconds.start..=seconds.end),
            None if first.sentence.or(last.sentence).is_some() => {
                At::Sentences(number(passage.start)..=number(passage.end - 1))
            }
            None => At::Lines(first.line..=last.line),
        };

        let brief = |at: usize| {
            let sentence = heard[at].brief();
            match (at == spot.at && matter != Matter::Anything, losses.contains(&at)) {
                (true, _) if spot.is_lost => format!("[…] {sentence}"),
                (true, true) => format!("… [{sentence}]"),
                (true, false) => format!("[{sentence}]"),
                (false, true) => format!("… {sentence}"),
                (false, false) => sentence,
            }
        };
        let written = passage.map(brief).collect::<Vec<_>>().join(" ");
        let hint = match spot.is_lost {
            _ if spot.at == heard.len() => text!("cut-short"),
            true => text!("lost-at-brackets"),
            false => which_of(&spot.choices),
        };
        let choices = spot.choices.iter().filter(|_| spot.choices.len() > 1);
        Question {
            ask: wording(&at.text(), &written, &hint).to_string(),
            at: at.to_string(),
            start: seconds.as_ref().map(|it| it.start),
            end: seconds.map(|it| it.end),
            line,
            heard: written,
            choices: choices.map(ToString::to_string).collect(),
        }
    }

    /// When the text in `span` is surely spoken.
    fn seconds(
        &self,
        cues: &[(usize, Time)],
        span: Range<usize>,
        from_the_start: bool,
    ) -> Option<Range<u32>> {
        let cue_start = self.stream.place(span.start).time.filter(|_| cues.len() > 1)?.seconds();
        let next_cue = cues.get(cues.partition_point(|&(offset, _)| offset < span.end));
        let start = cue_start.max(Stream::seconds_at(cues, span.start) - WITHIN_CUE) - PADDING;
        let end = Stream::seconds_at(cues, span.end);
        let end = next_cue.map_or(end, |(_, time)| time.seconds().min(end + WITHIN_CUE)) + PADDING;
        // What was lost before the first cue is seldom longer than a window of the recogniser's.
        let start = if from_the_start { start - 30.0 } else { start };
        Some(start.max(0.0) as u32..end.max(start + 1.0).ceil() as u32)
    }
}

/// What a doubt is about, as the headline of a refusal or a warning.
pub fn describe(matter: Matter) -> Text {
    match matter {
        Matter::Names(cells) => {
            let names = cells_in(cells).map(|cell| text!("cell-in-list", cell = name(cell)));
            let cells = names.reduce(|first, second| text!("cell-and-cell", first, second));
            text!("doubt-names", cells = cells.unwrap_or_default())
        }
        Matter::Unnamed(cell, _) => text!("doubt-unnamed", cell = name(cell)),
        Matter::FirstRule(first, second) => {
            text!("doubt-first-rule", first = name(first), second = name(second))
        }
        Matter::AskedTwice(cell) => text!("doubt-asked-twice", cell = name(cell)),
        Matter::Answered(cell) => text!("doubt-answered", cell = name(cell)),
        Matter::Mark => text!("doubt-mark"),
        Matter::Numbers | Matter::Anything => text!("doubt-numbers"),
    }
}

pub(super) fn name(cell: Cell) -> Text {
    text!("cell", row = cell.row(), column = cell.column())
}
