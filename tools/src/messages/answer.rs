//! Why an answer can't be taken in.

use kipagen_inquiry::answer::{MAX_PLACE, MAX_SENTENCES, NoPlace, Unreadable};
use kipagen_inquiry::{MAX_ANSWERS, Question, Testimony, Unplaced};
use kipagen_printable::printable;

use super::problem::{Label, Problem};
use super::{Text, text};

pub fn unreadable(cause: Unreadable) -> Text {
    match cause {
        Unreadable::NoEqualsSign => text!("no-equals-sign"),
        Unreadable::Place(typed) => text!("no-place", typed = printable(&typed)),
        Unreadable::Sentence { at, part } => {
            text!("unreadable-answer", part = printable(&part), at)
        }
        Unreadable::TooLong(at) => text!("long-answer", at, limit = MAX_SENTENCES),
    }
}

/// With the question to answer again, if that would help.
pub fn unplaced(testimony: Testimony, unplaced: Unplaced) -> (Problem, Option<Question>) {
    let message = match unplaced {
        Unplaced::TooManyAnswers => text!("many-answers", limit = MAX_ANSWERS),
        Unplaced::NoSuchChoice { at, choices: 0 } => text!("no-choices", at),
        Unplaced::NoSuchChoice { at, choices } => text!("no-such-choice", at, choices),
        Unplaced::NoPlace { at, cause, question } => {
            let cause = match cause {
                NoPlace::NoTimes => text!("no-times"),
                NoPlace::PastTheEnd => text!("ends-before"),
                NoPlace::TooLong => text!("long-place", limit = MAX_PLACE),
                NoPlace::Ambiguous(starts) => {
                    let problem =
                        Problem::new(text!("two-places", at)).help(text!("give-neighbours"));
                    let labels =
                        starts.map(|start| Label::at(testimony, start, text!("could-start-here")));
                    return (
                        labels.into_iter().fold(problem, Problem::label),
                        question.map(|boxed| *boxed),
                    );
                }
            };
            text!("answer-has-no-place", at, cause)
        }
    };
    (Problem::new(message), None)
}
