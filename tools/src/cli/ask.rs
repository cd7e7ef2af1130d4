//! Putting questions to the user: in a report, or one by one on the terminal.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result};

use super::terminal;
use crate::deriving::transcript::{Answer, HOW_TO_ANSWER, Question, WHAT_TO_LISTEN_FOR};
use crate::problem::printable;

/// Of one typed line. An answer of two thousand whole sentences fits.
const MAX_LINE_BYTES: u64 = 1 << 18;

/// The video at the second where the question starts.
pub fn link(question: &Question, video: Option<&str>) -> Option<String> {
    let (video, second) = (printable(video?), question.start?);
    let address = video.split('#').next()?;
    if !address.contains("youtu") {
        return Some(format!("{address}#t={second}"));
    }
    let (page, query) = address.split_once('?').unwrap_or((address, ""));
    let kept = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("t="));
    Some(format!("{page}?{}t={second}s", kept.map(|pair| format!("{pair}&")).collect::<String>()))
}

fn with_link(question: &Question, video: Option<&str>) -> String {
    link(question, video).map_or(question.to_string(), |link| format!("{question}\n{link}"))
}

/// The questions and how to answer the first, which must exist.
pub fn advice(questions: &[Question], video: Option<&str>) -> String {
    let mut lines = vec![with_link(&questions[0], video)];
    lines.push(format!(
        "Listen, and run this again with --ask (which explains how), or with --said '{}=…'.",
        printable(&questions[0].at)
    ));
    if questions.len() > 1 {
        let places: Vec<String> = questions[1..].iter().map(|it| printable(&it.at)).collect();
        lines.push(format!("After that, perhaps: {}.", places.join(", ")));
    }
    lines.join("\n")
}

pub fn explain_answers() {
    terminal::remark(format_args!(
        "\n{HOW_TO_ANSWER}\n{WHAT_TO_LISTEN_FOR}\na sentence more or less at either end does no harm; an empty line stops the questions"
    ));
}

/// Asks until the answer can be read. None if the user gives none.
pub fn ask(
    question: &Question,
    video: Option<&str>,
    keys: &mut dyn BufRead,
) -> Result<Option<Answer>> {
    terminal::remark(format_args!("\n{}", with_link(question, video)));
    loop {
        // With standard error gone there is nowhere left to prompt.
        let _ = write!(anstream::stderr(), "> ");
        let mut line = Vec::new();
        keys.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).context("cannot read the answer")?;
        let line = String::from_utf8_lossy(&line);
        if line.trim().is_empty() {
            return Ok(None);
        }
        match Answer::new(&question.at, &line) {
            Ok(answer) => return Ok(Some(answer)),
            Err(cause) => terminal::error(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_starts_at_the_question_whatever_time_the_address_had() {
        let text = String::new();
        let question = Question {
            at: text.clone(),
            start: Some(83),
            end: Some(90),
            line: 1,
            ask: text.clone(),
            heard: text,
            choices: vec![],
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
        assert_eq!(link(&Question { start: None, ..question }, Some("https://youtu.be/abc")), None);
    }
}
