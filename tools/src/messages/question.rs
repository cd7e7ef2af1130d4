//! Questions, and the places where a listener can compare two sounds.

use kipagen_captions::Time;
use kipagen_inquiry::{HOUR, Number, Question, SoundExample, Task};
use kipagen_printable::printable;
use kipagen_rule::sentence::{Sentence, in_shorthand};

use super::{Text, place, text};

/// On one line, with any choices.
pub fn whole(question: &Question) -> Text {
    let choices = question.choices.iter().map(|&choice| Text::from(in_shorthand(&[choice])));
    match choices.reduce(|first, second| text!("choice-or-choice", first, second)) {
        Some(choices) => passage(question).then(text!("which-of", choices)),
        None => passage(question),
    }
}

/// Where to listen, and what to expect there.
pub fn passage(question: &Question) -> Text {
    let place = whereabouts(question);
    let heard = printable(&question.heard);
    let hint = match question.task {
        Task::Gap { ref before, ref after, edges, .. } => {
            let edge = |edge: Option<Sentence>| {
                edge.map_or(String::new(), |edge| format!("({})", in_shorthand(&[edge])))
            };
            let mut parts = vec![
                edge(edges[0]),
                in_shorthand(before),
                "[?]".to_owned(),
                in_shorthand(after),
                edge(edges[1]),
            ];
            parts.retain(|part| !part.is_empty());
            return text!("question-gap", place, expected = parts.join(" "));
        }
        Task::Passage => Text::default(),
        Task::Loss => text!("lost-at-brackets"),
        Task::Ending => text!("cut-short"),
    };
    text!("question-passage", place, heard).then(hint)
}

/// Where the passage would start if the video lasted just an hour. None if its time is known.
pub fn guessed_second(question: &Question) -> Option<u32> {
    Some((question.share? * HOUR) as u32)
}

fn whereabouts(question: &Question) -> Text {
    let place = place::of_answer(&question.at);
    let Some((share, second)) = question.share.zip(guessed_second(question)) else { return place };
    let time = Time { millis: second.saturating_mul(1000) };
    text!("share-of-video", place, percent = format!("{:.1}", 100.0 * share), time)
}

pub fn example(example: &SoundExample) -> Text {
    let number = spoken(example.number);
    let place = whereabouts(&example.passage);
    text!("example", number, place, sentence = in_shorthand(&[example.sentence]))
}

/// The two sounds, and where each is surely said.
pub fn comparison([first, second]: &[SoundExample; 2]) -> Text {
    text!("comparison", first = example(first), second = example(second))
}

pub fn spoken(number: Number) -> Text {
    match number.0 {
        1 => text!("spoken-1"),
        2 => text!("spoken-2"),
        3 => text!("spoken-3"),
        _ => text!("spoken-4"),
    }
}
