//! Made-up speech, and the habits of showing it on a screen.

use fastrand::Rng;
use kipagen_rule::grow::{self, Style};

/// Times are in milliseconds.
#[derive(Clone)]
pub struct Screen {
    pub start: u32,
    pub end: u32,
    pub lines: Vec<String>,
}

/// A line's start, and its words with their ends.
pub type Spoken = (u32, Vec<(String, u32)>);

/// Part of a made-up game, in which sentences are really said two and three times in a row.
pub fn speech(seed: u64) -> Vec<Spoken> {
    let mut rng = Rng::with_seed(seed);
    let tree = grow::grow(&grow::draw_weights(&mut rng), Style::default(), &mut rng);
    let mut lines: Vec<Vec<String>> = Vec::new();
    for (index, sentence) in tree.sentences().iter().enumerate().take(150) {
        let text = sentence.to_string();
        let mut words = text.split(' ').map(str::to_owned).peekable();
        if sentence.cell().is_none() {
            lines.extend(vec![words.collect(); 1 + index % 3]);
            continue;
        }
        while words.peek().is_some() {
            lines.push(words.by_ref().take(rng.usize(2..7)).collect());
        }
    }
    // From shortly before the hour, and on past it.
    let mut now = 3_500_000;
    let timed = |words: Vec<String>| {
        let start = now;
        let timed = |word: String| {
            now += 160 * word.chars().count() as u32;
            (word, now)
        };
        (start, words.into_iter().map(timed).collect())
    };
    lines.into_iter().map(timed).collect()
}

pub fn text(words: &[(String, u32)]) -> String {
    words.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// Each line below so many of those before it.
pub fn rolled(speech: &[Spoken], above: usize) -> Vec<Screen> {
    let screen = |(index, (start, words)): (usize, &Spoken)| Screen {
        start: *start,
        end: words[words.len() - 1].1,
        lines: speech[index.saturating_sub(above)..=index]
            .iter()
            .map(|(_, words)| text(words))
            .collect(),
    };
    speech.iter().enumerate().map(screen).collect()
}

/// A screen for each word, which `last_line` writes from the words of its line and its place there.
pub fn by_word(
    speech: &[Spoken],
    above: usize,
    last_line: fn(&[(String, u32)], usize) -> String,
) -> Vec<Screen> {
    let mut screens = Vec::new();
    for (mut screen, (_, words)) in rolled(speech, above).into_iter().zip(speech) {
        for (index, &(_, end)) in words.iter().enumerate() {
            *screen.lines.last_mut().unwrap() = last_line(words, index);
            screens.push(Screen { end, ..screen.clone() });
            screen.start = end;
        }
    }
    screens
}

pub fn youtube(speech: &[Spoken]) -> Vec<Screen> {
    let with_flash = |screen: Screen| {
        let lines = vec![screen.lines[screen.lines.len() - 1].clone(), " ".to_owned()];
        [
            Screen { end: screen.end - 10, ..screen },
            Screen { start: screen.end - 10, end: screen.end, lines },
        ]
    };
    rolled(speech, 1).into_iter().flat_map(with_flash).collect()
}

pub type Showing = fn(&[Spoken]) -> Vec<Screen>;

/// Each screen in two cues that touch.
pub fn split(speech: &[Spoken]) -> Vec<Screen> {
    let halves = |screen: Screen| {
        let cut = screen.start + 200;
        [Screen { end: cut, ..screen.clone() }, Screen { start: cut, ..screen }]
    };
    rolled(speech, 0).into_iter().flat_map(halves).collect()
}

pub const HABITS: [(&str, Showing); 8] = [
    ("split", split),
    ("once", |speech| rolled(speech, 0)),
    ("YouTube's", youtube),
    ("two lines", |speech| rolled(speech, 1)),
    ("three lines", |speech| rolled(speech, 2)),
    ("highlighted", |speech| by_word(speech, 0, |words, _| text(words))),
    ("painted on", |speech| by_word(speech, 0, |words, at| text(&words[..=at]))),
    ("painted on, rolling", |speech| by_word(speech, 1, |words, at| text(&words[..=at]))),
];
