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

// These rates hold at level 1. They span what whisper-small has done with several voices.

/// The highest rate at which 1 is heard as 2 or the reverse, in the direction that is favoured.
const FAVOURED_CONFUSION: f64 = 0.35;
/// The same in the other direction.
const REVERSE_CONFUSION: f64 = 0.06;
/// The highest rate at which 만일 is heard as 아니고.
const OPENER_CONFUSION: f64 = 0.3;
/// At any level, a number or an opener is still heard rightly now and then.
const MOST_NUMBER_ERROR: f64 = 0.7;
const MOST_OPENER_ERROR: f64 = 0.6;
/// The chance that a word is heard as any of its slot, however that sounds.
const RANDOM_WORD: f64 = 0.003;
const WRONG_WINNER: f64 = 0.001;
/// The chance of each mood for a window.
const MOODS: [(Mood, f64); 3] =
    [(Mood::Skipping, 0.05), (Mood::Looping, 0.004), (Mood::Stepping, 0.04)];

/// Seconds that a test with its winner takes to say, and that any other sentence does.
const LONG_SECONDS: f64 = 3.3;
const SHORT_SECONDS: f64 = 1.95;
/// How speakers differ: in the factor on those seconds, and in the pause after a sentence.
const PACE: Spread = Spread { least: 0.9, width: 0.25 };
const PAUSE: Spread = Spread { least: 0.2, width: 0.3 };
/// Each sentence takes up to so many seconds longer.
const HESITATION: f64 = 0.15;

struct Spread {
    least: f64,
    width: f64,
}

impl Spread {
    fn draw(&self, rng: &mut Rng) -> f64 {
        self.least + self.width * rng.f64()
    }
}

struct Caption {
    start: f64,
    end: f64,
    text: String,
}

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
        let mut pair = [FAVOURED_CONFUSION * rng.f64().powi(2), REVERSE_CONFUSION * rng.f64()];
        rng.shuffle(&mut pair);
        pair
    };
    let rates = [pair(rng), pair(rng).map(|rate| rate / 2.0)].concat();
    let mut rate =
        |number: usize| (level * rates[number] * (0.5 + rng.f64())).min(MOST_NUMBER_ERROR);
    let numbers = std::array::from_fn(|cell| [rate(cell / 4), rate(cell % 4)]);
    let opener = (level * OPENER_CONFUSION * rng.f64().powi(3)).min(MOST_OPENER_ERROR);
    let taste = rng.u64(..);
    let pace = PACE.draw(rng);
    let pause = PAUSE.draw(rng);
    let mut recogniser = Recogniser { rng, level, numbers, opener, taste };

    let mut clips = errors.clips();
    let mut cues: Vec<Caption> = Vec::new();
    let mut now = 0.0;
    let mut window_end = 0.0;
    let mut mood = Mood::Fine;
    for &sentence in said {
        let start = now;
        let is_long = sentence.cell().is_some() && sentence.winner().is_some();
        let seconds = if is_long { LONG_SECONDS } else { SHORT_SECONDS };
        now += pause + pace * seconds + HESITATION * recogniser.rng.f64();
        let starts_window = start >= window_end;
        if starts_window {
            window_end = start + WINDOW;
            mood = recogniser.mood();
        }
        let text = clips.hear(sentence, |said| recogniser.hear(said));
        let time =
            |time: f64| if mood == Mood::Stepping { 2.0 * (time / 2.0).floor() } else { time };
        let open = if starts_window { None } else { cues.last_mut() };
        match (mood, open) {
            (Mood::Looping, Some(last)) => {
                let first = last.text.split_inclusive(['.', ',']).next().unwrap_or(INVENTED);
                last.text = format!("{} {first}", last.text);
                last.end = now;
            }
            (Mood::Skipping, Some(last)) if recogniser.rng.bool() => {
                last.end = now;
                // The start of one sentence may be joined to the end of the next.
                if let Some((_, ending)) = text.split_once("면 ")
                    && last.text.ends_with(',')
                    && recogniser.rng.u8(..4) == 0
                {
                    last.text = format!("{} {ending}", last.text);
                }
            }
            (_, Some(last)) if last.text.ends_with(',') && recogniser.rng.bool() => {
                last.text = format!("{} {text}", last.text);
                last.end = now;
            }
            _ => cues.push(Caption { start: time(start), end: time(now), text }),
        }
    }
    cues.push(Caption { start: now, end: now + 2.0, text: INVENTED.to_owned() });
    let cue = |(index, Caption { start, end, text }): (usize, &Caption)| {
        format!("{}\n{} --> {}\n{text}\n\n", index + 1, stamp(*start), stamp(*end))
    };
    cues.iter().enumerate().map(cue).collect()
}

impl Recogniser<'_> {
    fn happens(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    fn mood(&mut self) -> Mood {
        for (mood, chance) in MOODS {
            if self.happens(chance * self.level) {
                return mood;
            }
        }
        Mood::Fine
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
            if value != ELSE && self.happens(RANDOM_WORD * self.level.powi(3)) {
                value = self.rng.usize(..if slot == Slot::Opener { ELSE } else { slot.values() });
            }
            words.push(self.spell(SPELLINGS[slot as usize][value]));
        }
        let Some(mut winner) = said.winner() else { return words.join(" ") + "," };
        if self.happens(WRONG_WINNER * self.level.powi(3)) {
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
