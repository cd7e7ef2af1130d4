//! A question as it is shown, and what is kept to understand its answer.

use kipagen_repair::doubts::Spot;
use kipagen_rule::sentence::{Sentence, in_shorthand};
use serde::{Deserialize, Serialize};

use crate::answer::placing::Target;
use crate::answer::{Answer, At, Reply};
use crate::ear::Number;

/// A listener who is early or late is so by at most this many sentences.
const MISSED_BY: usize = 3;

/// A passage of the video to listen to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub at: At,
    /// The line of the transcript on which the passage starts.
    pub line: u32,
    /// How far into the video it starts, from 0 to 1, if the transcript has no times.
    pub share: Option<f64>,
    /// What the recogniser wrote there in shorthand, with brackets at the gap and `…` for each loss.
    pub heard: String,
    pub task: Task,
    /// In the order of their numbers, which tells nothing of the likeliest. There may be none.
    pub choices: Vec<Sentence>,
}

/// What the listener has to give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    /// One sentence, which stands between these by the best reading.
    Gap {
        before: Vec<Sentence>,
        likeliest: Sentence,
        after: Vec<Sentence>,
        /// The sentence before all those and the one after, which may be heard in part.
        edges: [Option<Sentence>; 2],
    },
    /// All that is said there, since no reading of it can be trusted.
    Passage,
    /// The same, where the transcript has lost something.
    Loss,
    /// The same, and what follows the end of the transcript.
    Ending,
}

impl Question {
    /// What will be heard by the best reading, in shorthand, with the doubtful sentence in brackets.
    pub fn expected(&self) -> String {
        let Task::Gap { before, likeliest, after, .. } = &self.task else {
            return "[…]".to_owned();
        };
        let [before, gap, after] = [before, &[*likeliest][..], after].map(in_shorthand);
        format!("{before} [{gap}] {after}").trim().to_owned()
    }

    /// With the sentence in place of its number, if `reply` is one of the choices.
    pub fn resolve(&self, reply: Reply) -> Reply {
        let Reply::Choice { number, is_unsure, .. } = reply else { return reply };
        match number.checked_sub(1).and_then(|index| self.choices.get(index)) {
            Some(&sentence) => Reply::Said(Answer::single(self.at.clone(), sentence, is_unsure)),
            None => reply,
        }
    }
}

/// A place where a number is surely said.
#[derive(Clone, Debug)]
pub struct SoundExample {
    pub number: Number,
    pub sentence: Sentence,
    pub passage: Question,
}

#[derive(Clone)]
pub struct Asked {
    pub question: Question,
    pub purpose: Purpose,
    pub target: Target,
    /// Its most doubtful sentence.
    pub spot: Spot,
    /// The sentences around the gap by the best reading, further than the question shows them, and
    /// without their openers.
    pub before: Vec<Sentence>,
    pub after: Vec<Sentence>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Doubt,
    /// The truth is known, and this number of it is what the choices differ in.
    Check(Number),
}

/// What an answer gives for the gap of its question.
pub enum Response {
    /// One of the choices or, if there are none, the likeliest sentence. Any others that were typed
    /// are as the best reading has them.
    Offered {
        sentence: Sentence,
        is_unsure: bool,
    },
    /// It has only sentences from beside the gap, so the listener was early or late.
    Missed,
    Other,
}

impl Asked {
    pub fn response(&self, answer: &Answer) -> Response {
        let Task::Gap { likeliest, .. } = self.question.task else { return Response::Other };
        let typed = &answer.sentences[..];
        let mut offered =
            self.question.choices.iter().chain([&likeliest]).map(|choice| choice.bare());
        let fills_gap = |index: &usize| {
            offered.clone().any(|choice| choice == typed[*index])
                && self.before.ends_with(&typed[..*index])
                && self.after.starts_with(&typed[index + 1..])
        };
        let fillings: Vec<usize> = (0..typed.len()).filter(fills_gap).collect();
        let is_within = |context: &[Sentence]| context.windows(typed.len()).any(|run| run == typed);
        let near_before = &self.before[self.before.len().saturating_sub(typed.len() + MISSED_BY)..];
        let near_after = &self.after[..self.after.len().min(typed.len() + MISSED_BY)];
        match fillings[..] {
            [index] => {
                Response::Offered { sentence: typed[index], is_unsure: answer.is_unsure[index] }
            }
            [] if !offered.any(|choice| typed.contains(&choice))
                && (is_within(near_before) || is_within(near_after)) =>
            {
                Response::Missed
            }
            _ => Response::Other,
        }
    }
}
