//! Transcript files, read through the public functions.

mod formats;
mod repeats;
mod sentences;
mod services;
mod shapes;
mod sound;
mod times;

use kipagen_captions::read;

/// Each line of the stream, after the place where it ends.
fn show(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let stream = read(bytes.as_ref()).unwrap();
    let mut offset = 0;
    let line = |line: &str| {
        offset += line.len() + 1;
        let place = stream.place(offset - 1);
        match place.time {
            Some(time) => format!("line {}, at {time}: {line}", place.line),
            None => format!("line {}: {line}", place.line),
        }
    };
    stream.text.lines().map(line).collect()
}

#[track_caller]
fn check(file: &str, expected: &[&str]) {
    assert_eq!(show(file), expected);
}
