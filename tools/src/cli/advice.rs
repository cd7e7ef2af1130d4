//! Putting questions to the user in a report, with links and the flags that answer them.

use kipagen_inquiry::{Answer, Question};
use kipagen_printable::printable;

use super::terminal;
use crate::messages::{question as wording, text};

/// The video at the second where the question starts or, with no times, where it probably does.
pub fn link(question: &Question, video: Option<&str>) -> Option<String> {
    let second = match question.at.seconds() {
        Some(seconds) => *seconds.start(),
        None => wording::guessed_second(question)?,
    };
    let video = printable(video?);
    let address = video.split('#').next()?;
    if !address.contains("youtu") {
        return Some(format!("{address}#t={second}"));
    }
    let (page, query) = address.split_once('?').unwrap_or((address, ""));
    let kept = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("t="));
    Some(format!("{page}?{}t={second}s", kept.map(|pair| format!("{pair}&")).collect::<String>()))
}

/// The questions and how to answer the first, which must exist.
pub fn on(questions: &[Question], video: Option<&str>) -> String {
    let mut lines = vec![terminal::local(wording::whole(&questions[0]))];
    lines.extend(link(&questions[0], video));
    lines.push(terminal::local(text!("run-again", at = &questions[0].at)));
    if questions.len() > 1 {
        let places: Vec<String> =
            questions[1..].iter().map(|question| question.at.to_string()).collect();
        lines.push(terminal::local(text!("after-that", places = places.join(", "))));
    }
    lines.join("\n")
}

/// The answers as a shell takes them. An answer is written with nothing that needs escaping.
pub fn as_flags(answers: &[Answer]) -> String {
    answers.iter().map(|answer| format!("--said '{answer}'")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use kipagen_inquiry::{At, Task};

    use super::*;

    #[test]
    fn a_link_starts_at_the_question_whatever_time_the_address_had() {
        let question = Question {
            at: At::Seconds(83..=90),
            line: 1,
            share: None,
            heard: String::new(),
            task: Task::Passage,
            choices: Vec::new(),
        };
        for (video, expected) in [
            ("https://youtu.be/abc", "https://youtu.be/abc?t=83s"),
            (
                "https://www.youtube.com/watch?t=5s&v=abc#x",
                "https://www.youtube.com/watch?v=abc&t=83s",
            ),
            ("file:///rules.mp4#t=1", "file:///rules.mp4#t=83"),
        ] {
            assert_eq!(link(&question, Some(video)).unwrap(), expected);
        }
        let untimed = |share| Question { at: At::Lines(1..=1), share, ..question.clone() };
        assert_eq!(link(&untimed(Some(0.25)), Some("a.mp4")).unwrap(), "a.mp4#t=900");
        assert_eq!(link(&untimed(None), Some("a.mp4")), None);
    }
}
