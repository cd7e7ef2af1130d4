//! A made-up speech recogniser, whose errors are lopsided and consistent as a real one's are. Each
//! is drawn afresh, so no method can be tuned to it.

use fastrand::Rng;
use kipagen_captions::sentences::{ELSE, Slot};
use kipagen_rule::board::CELLS;
use kipagen_rule::sentence::Sentence;

use super::Errors;

/// Ways to write each value of each slot but the ending. A recogniser favours a few of them.
const SPELLINGS: [&[&str]; 4] = [
    &[
        "만일 마닐 만이 마니일 마녈 만닐",
        "아니고 아니구 아니꼬 안이고 아니거",
        "아니라면 아니라며 안이라면",
    ],
    &["1행 일행 이랭 일앵", "2행 이행 이앵 이헹", "3행 삼행 사맹 쌈행", "4행 사행 사앵 싸행"],
    &[
        "1열이 일열이 일렬이 이려리 일려기 일넬이",
        "2열이 이열이 이여리 이혈이 이예리 이요기",
        "3열이 삼열이 사며리 삼녈이 사멜리 삼여기",
        "4열이 사열이 사여리 사혈이 사예리 사요기",
    ],
    &["X라면 x라면 엑스라면 액쓰라면", "O라면 오라면 5라면 오러면"],
];
const WINNERS: [&str; 2] = ["X가 x가 엑스가", "O가 오가 5가"];
const VERBS: &str = "이겼습니다. 이겠습니다 이기었습니다. 이겼읍니다";
const INVENTED: &str = "시청해 주셔서 감사합니다.";
/// The recogniser hears so many seconds at a time, and goes wrong a window at a time.
const WINDOW: f64 = 30.0;

struct Recogniser<'a> {
    rng: &'a mut Rng,
    level: f64,
    /// For each cell, the chance of its row and of its column being heard as the like-sounding one.
    numbers: [[f64; 2]; CELLS],
    /// The chance of 만일 being heard as 아니고.
    opener: f64,
    /// Decides which spellings are favoured.
    taste: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Fine,
    /// It leaves out about half of the sentences.
    Skipping,
    /// It repeats one sentence until the window ends.
    Looping,
    /// Its times fall into steps of two seconds.
    Stepping,
}

/// SRT captions. At `level` 1 the errors are about as many as Whisper's on a fair recording.
pub fn recognise(said: &[Sentence], level: f64, errors: Errors, rng: &mut Rng) -> String {
    // Of 1 and 2, and of 3 and 4, one is mostly heard as the other and seldom the reverse.
    let pair = |rng: &mut Rng| {
        let mut pair = [0.35 * rng.f64().powi(2), 0.06 * rng.f64()];
        rng.shuffle(&mut pair);
        pair
    };
    let rates = [pair(rng), pair(rng).map(|rate| rate / 2.0)].concat();
    let mut rate = |number: usize| (level * rates[number] * (0.5 + rng.f64())).min(0.7);
    let numbers = std::array::from_fn(|cell| [rate(cell / 4), rate(cell % 4)]);
    let (opener, taste) = ((level * 0.3 * rng.f64().powi(3)).min(0.6), rng.u64(..));
    let (pace, pause) = (0.9 + 0.25 * rng.f64(), 0.2 + 0.3 * rng.f64());
    let mut recogniser = Recogniser { rng, level, numbers, opener, taste };

    let mut clips = errors.clips();
    let mut cues: Vec<(f64, f64, String)> = Vec::new();
    let (mut now, mut window_end, mut mood) = (0.0, 0.0, Mood::Fine);
    for &sentence in said {
        let start = now;
        let is_long = sentence.cell().is_some() && sentence.winner().is_some();
        now += pause + pace * if is_long { 3.3 } else { 1.95 } + 0.15 * recogniser.rng.f64();
        let starts_window = start >= window_end;
        if starts_window {
            (window_end, mood) = (start + WINDOW, recogniser.mood());
        }
        let text = clips.hear(sentence, |said| recogniser.hear(said));
        let time =
            |time: f64| if mood == Mood::Stepping { 2.0 * (time / 2.0).floor() } else { time };
        match (mood, cues.last_mut().filter(|_| !starts_window)) {
            (Mood::Looping, Some(last)) => {
                *last = (
                    last.0,
                    now,
                    format!(
                        "{} {}",
                        last.2,
                        last.2.split_inclusive(['.', ',']).next().unwrap_or(INVENTED)
                    ),
                )
            }
            (Mood::Skipping, Some(last)) if recogniser.rng.bool() => {
                last.1 = now;
                // The start of one sentence may be joined to the end of the next.
                if let Some((_, ending)) = text
                    .split_once("면 ")
                    .filter(|_| last.2.ends_with(',') && recogniser.rng.u8(..4) == 0)
                {
                    last.2 = format!("{} {ending}", last.2);
                }
            }
            (_, Some(last)) if last.2.ends_with(',') && recogniser.rng.bool() => {
                *last = (last.0, now, format!("{} {text}", last.2))
            }
            _ => cues.push((time(start), time(now), text)),
        }
    }
    cues.push((now, now + 2.0, INVENTED.to_owned()));
    let cue = |(number, (start, end, text)): (usize, &(f64, f64, String))| {
        format!("{}\n{} --> {}\n{text}\n\n", number + 1, stamp(*start), stamp(*end))
    };
    cues.iter().enumerate().map(cue).collect()
}

impl Recogniser<'_> {
    fn happens(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    fn mood(&mut self) -> Mood {
        let moods = [(Mood::Skipping, 0.05), (Mood::Looping, 0.004), (Mood::Stepping, 0.04)];
        moods
            .into_iter()
            .find(|&(_, chance)| self.happens(chance * self.level))
            .map_or(Mood::Fine, |it| it.0)
    }

    fn hear(&mut self, said: Sentence) -> String {
        let mut words = Vec::new();
        for slot in [Slot::Opener, Slot::Row, Slot::Column, Slot::Mark] {
            let Some(mut value) = slot.value(said) else { continue };
            let cell = said.cell().map_or(0, |cell| cell.index());
            let chance = match slot {
                Slot::Row | Slot::Column => self.numbers[cell][slot as usize - 1],
                Slot::Opener if value == 0 => self.opener,
                _ => 0.0,
            };
            if self.happens(chance) {
                value ^= 1;
            }
            if value != ELSE && self.happens(0.003 * self.level.powi(3)) {
                value = self.rng.usize(..if slot == Slot::Opener { ELSE } else { slot.values() });
            }
            words.push(self.spell(SPELLINGS[slot as usize][value]));
        }
        let Some(mut winner) = said.winner() else { return words.join(" ") + "," };
        if self.happens(0.001 * self.level.powi(3)) {
            winner = winner.other();
        }
        words.extend([self.spell(WINNERS[winner as usize]), self.spell(VERBS)]);
        words.join(" ").trim_end_matches('.').to_owned() + "."
    }

    /// The first of its favourites half of the time, the second a quarter, and so on.
    fn spell(&mut self, spellings: &'static str) -> &'static str {
        let mut spellings: Vec<&str> = spellings.split(' ').collect();
        Rng::with_seed(self.taste ^ spellings.concat().bytes().map(u64::from).sum::<u64>())
            .shuffle(&mut spellings);
        spellings[(self.rng.u32(..).leading_zeros() as usize).min(spellings.len() - 1)]
    }
}

fn stamp(seconds: f64) -> String {
    let millis = (seconds * 1000.0) as u64;
    format!(
        "{:02}:{:02}:{:02},{:03}",
        millis / 3_600_000,
        millis / 60_000 % 60,
        millis / 1000 % 60,
        millis % 1000
    )
}
