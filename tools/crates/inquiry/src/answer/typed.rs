//! Answers as they are typed: `AT=SENTENCES`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kipagen_captions::{Time, sentences};
use kipagen_rule::sentence::{Sentence, in_shorthand};
use serde::{Deserialize, Serialize};

/// An answer is a passage, and the whole video has about 1,250 sentences.
pub const MAX_SENTENCES: usize = 2000;

/// From where to where, both ends included. It is stored as it would be typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum At {
    Seconds(RangeInclusive<u32>),
    Lines(RangeInclusive<u32>),
    /// Counted from 1, for a text with many in a line.
    Sentences(RangeInclusive<u32>),
}

/// It is stored as it would be typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Answer {
    pub at: At,
    /// Without their openers, as shorthand has them.
    pub sentences: Vec<Sentence>,
    /// For each sentence, whether the person marked it with `?`.
    pub is_unsure: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Said(Answer),
    /// One of the choices of the question for that place, counted from 1.
    Choice {
        at: At,
        number: usize,
        is_unsure: bool,
    },
}

/// Why typed text is no answer. Its strings are the user's own, and may hold anything.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NoEqualsSign,
    Place(String),
    Sentence { at: At, part: String },
    TooLong(At),
}

/// For a record's parser. A person gets a fuller message, which the caller words.
impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Unreadable::Place(_) => "expected a place",
            _ => "expected AT=SENTENCES",
        })
    }
}

impl At {
    pub fn seconds(&self) -> Option<RangeInclusive<u32>> {
        if let At::Seconds(seconds) = self { Some(seconds.clone()) } else { None }
    }
}

impl FromStr for At {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<At, Unreadable> {
        let lower = text.trim().to_lowercase();
        let (from, to) = lower.split_once(['-', '–', '~']).unwrap_or((&lower, &lower));
        let range = |read: fn(&str) -> Option<u32>| {
            let range = read(from)?..=read(to)?;
            if range.is_empty() { None } else { Some(range) }
        };
        let at = if from.contains(':') {
            range(seconds).map(At::Seconds)
        } else if from.starts_with('s') {
            range(number).map(At::Sentences)
        } else {
            range(number).map(At::Lines)
        };
        at.ok_or_else(|| Unreadable::Place(text.to_owned()))
    }
}

/// It may follow a word, as in `line 812`.
fn number(text: &str) -> Option<u32> {
    text.trim().trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic()).trim().parse().ok()
}

fn seconds(text: &str) -> Option<u32> {
    let whole = text.split(['.', ',']).next()?;
    let add = |sum: u32, part: &str| sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?);
    whole.split(':').try_fold(0, add)
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (At::Seconds(range) | At::Lines(range) | At::Sentences(range)) = self;
        let end = |&number: &u32| match self {
            At::Seconds(_) => Time { millis: number.saturating_mul(1000) }.to_string(),
            At::Lines(_) | At::Sentences(_) => number.to_string(),
        };
        let prefix = if matches!(self, At::Sentences(_)) { "s" } else { "" };
        write!(f, "{prefix}{}", end(range.start()))?;
        if range.start() == range.end() { Ok(()) } else { write!(f, "-{}", end(range.end())) }
    }
}

impl Answer {
    pub fn new(at: At, said: &str) -> Result<Answer, Unreadable> {
        let typed = match sentences::read_typed(&said.replace('\n', " ")) {
            Ok(typed) if typed.len() > MAX_SENTENCES => return Err(Unreadable::TooLong(at)),
            Ok(typed) => typed,
            Err(part) => return Err(Unreadable::Sentence { at, part }),
        };
        // The stored answer has no openers, and must mean just what the typed one did.
        let bare = typed.into_iter().map(|(sentence, is_unsure)| (sentence.bare(), is_unsure));
        let (sentences, is_unsure) = bare.unzip();
        Ok(Answer { at, sentences, is_unsure })
    }

    pub(crate) fn single(at: At, sentence: Sentence, is_unsure: bool) -> Answer {
        Answer { at, sentences: vec![sentence.bare()], is_unsure: vec![is_unsure] }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let brief = |(&sentence, &is_unsure): (&Sentence, &bool)| {
            in_shorthand(&[sentence]) + if is_unsure { "?" } else { "" }
        };
        let said: Vec<String> = self.sentences.iter().zip(&self.is_unsure).map(brief).collect();
        write!(f, "{}={}", self.at, said.join(" "))
    }
}

impl Reply {
    /// One digit is a choice, but for 0, which people type for the mark O.
    pub fn new(at: At, typed: &str) -> Result<Reply, Unreadable> {
        let choice =
            typed.trim_matches(|symbol: char| symbol.is_whitespace() || "().?".contains(symbol));
        match choice.parse() {
            Ok(number @ 1..=9) => Ok(Reply::Choice { at, number, is_unsure: typed.contains('?') }),
            _ => Answer::new(at, typed).map(Reply::Said),
        }
    }

    pub fn at(&self) -> &At {
        match self {
            Reply::Said(Answer { at, .. }) | Reply::Choice { at, .. } => at,
        }
    }
}

impl FromStr for Reply {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Reply, Unreadable> {
        let (at, typed) = text.split_once('=').ok_or(Unreadable::NoEqualsSign)?;
        Reply::new(at.parse()?, typed)
    }
}

impl TryFrom<String> for Answer {
    type Error = Unreadable;

    fn try_from(text: String) -> Result<Answer, Unreadable> {
        let (at, said) = text.split_once('=').ok_or(Unreadable::NoEqualsSign)?;
        Answer::new(at.parse()?, said)
    }
}

impl From<Answer> for String {
    fn from(answer: Answer) -> String {
        answer.to_string()
    }
}

impl TryFrom<String> for At {
    type Error = Unreadable;

    fn try_from(text: String) -> Result<At, Unreadable> {
        text.parse()
    }
}

impl From<At> for String {
    fn from(at: At) -> String {
        at.to_string()
    }
}
