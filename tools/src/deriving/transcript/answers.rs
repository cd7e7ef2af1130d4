//! What a person heard at one place, as `--said AT=SENTENCES` gives it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kipagen_captions::sentences;
use kipagen_printable::printable;
use kipagen_rule::sentence::{Opener, Sentence, in_shorthand};
use serde::{Deserialize, Serialize};

use crate::messages::{Text, text};

/// An answer is a passage, and the whole video has about 1,250 sentences.
const MAX_SENTENCES: usize = 2000;

/// From where to where, both ends included.
#[derive(Clone, Debug, PartialEq)]
pub enum At {
    Seconds(RangeInclusive<u32>),
    Lines(RangeInclusive<u32>),
    /// Counted from 1, for a text with many in a line.
    Sentences(RangeInclusive<u32>),
}

impl At {
    /// As a question words it.
    pub fn text(&self) -> Text {
        match self {
            At::Seconds(_) => self.into(),
            At::Lines(it) if it.start() == it.end() => text!("line", number = it.start()),
            At::Lines(_) => text!("lines", range = self),
            At::Sentences(it) if it.start() == it.end() => text!("sentence", number = it.start()),
            At::Sentences(it) => text!("sentences", range = At::Lines(it.clone())),
        }
    }
}

impl FromStr for At {
    type Err = Text;

    fn from_str(text: &str) -> Result<At, Text> {
        let lower = text.trim().to_lowercase();
        let (from, to) = lower.split_once(['-', '–', '~']).unwrap_or((&lower, &lower));
        let number = |text: &str| {
            text.trim()
                .trim_start_matches(|it: char| it.is_ascii_alphabetic())
                .trim()
                .parse::<u32>()
                .ok()
        };
        let seconds = |text: &str| {
            let whole = text.split(['.', ',']).next()?;
            whole.split(':').try_fold(0u32, |sum, part| {
                sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?)
            })
        };
        let range = |read: &dyn Fn(&str) -> Option<u32>| {
            Some(read(from)?..=read(to)?).filter(|it| !it.is_empty())
        };
        let at = if from.contains(':') {
            range(&seconds).map(At::Seconds)
        } else if from.starts_with('s') {
            range(&number).map(At::Sentences)
        } else {
            range(&number).map(At::Lines)
        };
        at.ok_or_else(|| text!("no-place", typed = printable(text)))
    }
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (At::Seconds(range) | At::Lines(range) | At::Sentences(range)) = self;
        let end = |&number: &u32| match self {
            At::Seconds(_) => {
                kipagen_captions::Time { millis: number.saturating_mul(1000) }.to_string()
            }
            At::Lines(_) | At::Sentences(_) => number.to_string(),
        };
        let prefix = if matches!(self, At::Sentences(_)) { "s" } else { "" };
        write!(f, "{prefix}{}", end(range.start()))?;
        if range.start() == range.end() { Ok(()) } else { write!(f, "-{}", end(range.end())) }
    }
}

/// It is stored as it would be typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Answer {
    pub at: At,
    /// Without their openers, as shorthand has them. `AT=` has none, and takes answers back.
    pub sentences: Vec<Sentence>,
    /// For each sentence, whether the person marked it with `?`.
    pub is_unsure: Vec<bool>,
}

impl Answer {
    pub fn new(at: &str, said: &str) -> Result<Answer, Text> {
        let at: At = at.parse()?;
        let typed = sentences::read_typed(&said.replace('\n', " "))
            .map_err(|part| text!("unreadable-answer", part = printable(&part), at = &at))?;
        if typed.len() > MAX_SENTENCES {
            return Err(text!("long-answer", at, limit = MAX_SENTENCES));
        }
        let (mut sentences, is_unsure): (Vec<_>, _) = typed.into_iter().unzip();
        // The stored answer must mean just what the typed one did.
        for sentence in &mut sentences {
            if let Sentence::Test { opener, .. } = sentence {
                *opener = Opener::Unspoken;
            }
        }
        Ok(Answer { at, sentences, is_unsure })
    }
}

impl FromStr for Answer {
    type Err = String;

    fn from_str(text: &str) -> Result<Answer, String> {
        let (at, said) =
            text.split_once('=').ok_or("expected AT=SENTENCES, such as 0:00-0:07=\"23X 41OX\"")?;
        let answer = match said.trim() {
            "" => at.parse().map(|at| Answer { at, sentences: Vec::new(), is_unsure: Vec::new() }),
            _ => Answer::new(at, said),
        };
        answer.map_err(|cause| cause.to_string())
    }
}

impl TryFrom<String> for Answer {
    type Error = String;

    fn try_from(text: String) -> Result<Answer, String> {
        text.parse()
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

impl From<Answer> for String {
    fn from(answer: Answer) -> String {
        answer.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_as_people_type_them() {
        for (typed, expected) in [
            ("0:00-0:07=23X 41OX O", "0:00-0:07=23X 41OX O"),
            (" 1:00:07.5 ~ 1:00:09 = x, 23xo", "1:00:07-1:00:09=X 23XO"),
            (
                "line 812=아니고 2행 3열이 X라면 O가 이겼습니다. 아니라면 X가 이겼습니다.",
                "812=23XO X",
            ),
            ("S3-s5=만일 이행 삼열이 엑스라면 41O", "s3-5=23X 41O"),
            ("3= ", "3="),
            ("2-2=0 4100", "2=O 41OO"),
            ("7=21X? 31X?O 12O\n44XX O ？", "7=21X? 31XO? 12O 44XX O?"),
            ("7=만일 2행 1열이 X라면? 아니고 3행? 1열이 X라면", "7=21X? 31X?"),
        ] {
            let answer = typed.parse::<Answer>().unwrap();
            assert_eq!(answer.to_string(), expected);
            assert_eq!(expected.parse(), Ok(answer));
        }
        for (typed, cause) in [
            ("23X", "AT=SENTENCES"),
            ("9-3=23X", "no place"),
            ("soon=23X", "no place"),
            ("3=23X 53XO", "53XO"),
            ("3=23X banana 12O", "banana"),
            ("3=?", "can't read"),
            ("3=만일 2행 열이 X라면", "2행 열이"),
        ] {
            let error = typed.parse::<Answer>().unwrap_err();
            assert!(error.contains(cause), "{typed}: {error}");
        }
    }
}
