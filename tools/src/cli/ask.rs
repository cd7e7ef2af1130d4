//! Putting questions to the user: in a report, or one by one on the terminal.

use anyhow::Result;
use kipagen_printable::printable;

use super::prompt::Prompt;
use super::terminal;
use crate::deriving::transcript::{Answer, Question};
use crate::messages::text;

/// What the user may type at a question.
pub enum Reply {
    Answer(Answer),
    Skip,
    Undo,
    Stop,
}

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
    terminal::local(question.text())
        + &link(question, video).map_or(String::new(), |link| format!("\n{link}"))
}

/// The questions and how to answer the first, which must exist.
pub fn advice(questions: &[Question], video: Option<&str>) -> String {
    let mut lines = vec![with_link(&questions[0], video)];
    lines.push(terminal::local(text!("run-again", at = printable(&questions[0].at))));
    if questions.len() > 1 {
        let places: Vec<String> = questions[1..].iter().map(|it| printable(&it.at)).collect();
        lines.push(terminal::local(text!("after-that", places = places.join(", "))));
    }
    lines.join("\n")
}

/// The answers as a shell takes them. An answer is written with nothing that needs escaping.
pub fn as_flags(answers: &[Answer]) -> String {
    answers.iter().map(|answer| format!("--said '{answer}'")).collect::<Vec<_>>().join(" ")
}

pub fn explain_answers() {
    terminal::remark(text!("how-to-answer", listen_for = text!("listen-for")));
}

/// Asks until the reply can be read.
pub fn ask(question: &Question, video: Option<&str>, prompt: &mut Prompt) -> Result<Reply> {
    terminal::remark(format_args!("\n{}", with_link(question, video)));
    loop {
        let typed = prompt.read()?;
        match typed.to_lowercase().as_str() {
            "" => return Ok(Reply::Stop),
            "skip" => return Ok(Reply::Skip),
            "undo" => return Ok(Reply::Undo),
            "help" | "?" => explain_answers(),
            _ => match Answer::new(&question.at, &typed) {
                Ok(answer) => return Ok(Reply::Answer(answer)),
                Err(cause) => terminal::error(cause),
            },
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
