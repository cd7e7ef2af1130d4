//! Places in the transcript, in the video and on the board.

use kipagen_captions::Place;
use kipagen_inquiry::At;
use kipagen_rule::board::Cell;

use super::{Text, text};

pub fn of(place: Place) -> Text {
    let in_file = match place.sentence {
        Some(number) => text!("sentence", number),
        None => text!("line", number = place.line),
    };
    match place.time {
        Some(time) => text!("timed-place", place = in_file, time),
        None => in_file,
    }
}

pub fn of_answer(at: &At) -> Text {
    match at {
        At::Seconds(_) => at.into(),
        At::Lines(lines) if lines.start() == lines.end() => text!("line", number = lines.start()),
        At::Lines(_) => text!("lines", range = at),
        At::Sentences(range) if range.start() == range.end() => {
            text!("sentence", number = range.start())
        }
        At::Sentences(range) => text!("sentences", range = At::Lines(range.clone())),
    }
}

pub fn of_cell(cell: Cell) -> Text {
    text!("cell", row = cell.row(), column = cell.column())
}
