//! Repairs and questions as the library gives them, in English.

use std::fmt;
use std::ops::Range;

use kipagen_captions::Place;
use kipagen_inquiry as inquiry;

use crate::messages;

/// A place where the transcript was not taken as it was heard.
#[derive(Clone, Debug)]
pub struct Repair {
    place: Place,
    heard: String,
    read_as: String,
    wording: String,
}

impl Repair {
    pub(super) fn new(repair: &inquiry::Repair) -> Repair {
        Repair {
            place: repair.place,
            heard: repair.heard.clone(),
            read_as: messages::rules::summary(&repair.read_as).to_string(),
            wording: messages::rules::repair(repair).to_string(),
        }
    }

    /// The line of the transcript, counted from 1.
    pub fn line(&self) -> u32 {
        self.place.line
    }

    /// The second of the video, if the transcript has times.
    pub fn seconds(&self) -> Option<f64> {
        self.place.time.map(|time| time.seconds())
    }

    /// What the transcript has, shortened. Empty for sentences that were lost.
    pub fn heard(&self) -> &str {
        &self.heard
    }

    /// What was taken to be said, shortened. Empty for text that was left out.
    pub fn read_as(&self) -> &str {
        &self.read_as
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.wording)
    }
}

/// A passage of the video to listen to. It is serialised as `kipagen derive --json` has it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Question {
    at: String,
    start: Option<u32>,
    end: Option<u32>,
    share: Option<f64>,
    line: u32,
    ask: String,
    heard: String,
    #[serde(default)]
    expected: String,
    choices: Vec<String>,
}

impl Question {
    pub(crate) fn new(question: &inquiry::Question) -> Question {
        let (start, end) = question.at.seconds().map(|seconds| seconds.into_inner()).unzip();
        Question {
            at: question.at.to_string(),
            start,
            end,
            share: question.share,
            line: question.line,
            ask: messages::question::whole(question).to_string(),
            heard: question.heard.clone(),
            expected: question.expected(),
            choices: question.choices.iter().map(ToString::to_string).collect(),
        }
    }

    /// The place, to give back with the answer.
    pub fn at(&self) -> &str {
        &self.at
    }

    /// The seconds of the video to listen to, if the transcript has times.
    pub fn seconds(&self) -> Option<Range<u32>> {
        Some(self.start?..self.end?)
    }

    /// How far into the video the passage starts, from 0 to 1, if the transcript has no times.
    pub fn share(&self) -> Option<f64> {
        self.share
    }

    /// The line of the transcript on which the passage starts.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// What will be heard by the best reading, in shorthand, with the doubtful sentence in brackets.
    /// Don't show a listener what the brackets hold, since it would sway them.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What the doubtful sentence may be, in the order of their numbers. There may be none.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }
}

/// The question for a person, on one line.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.ask)
    }
}
