//! Measures matching by sound. `cargo test sound:: -- --nocapture` prints the figures.

use fastrand::Rng;
use kipagen_captions::sentences::{self, Heard};
use kipagen_rule::board::{Cell, Mark};
use kipagen_rule::sentence::{Opener, Sentence};

const TRIALS: usize = 2000;

/// Made-up spellings, in neither the grammar's words nor the cases that its costs were set on.
const UNSEEN: [(&str, &str); 15] = [
    ("만일", "마일 만길 만열 먼일 맘닐 만냑 마냐게 많일 만이"),
    ("아니고", "아니교 아닉오 안니고 어니고 아네고 아니공 아니그 아니도 나니고"),
    ("아니라면", "아니라먼 아니래면 아닐라면 아니라며 아리라면 안니라면 아니라연 아니람면"),
    ("1", "읠 엘 을 길 잃"),
    ("2", "의 위 에 미 잇"),
    ("3", "삶 솜 샘 잠 산 상"),
    ("4", "차 소 새 솨 삿"),
    ("행", "헤 영 햇 헨 흥 켕 힝 혱 앤"),
    ("열이", "욜이 여이 열니 예리 열히 옆이 여뤼 열리이 엘이 열기"),
    ("X", "엑츠 엑소 텍스 넥스 엣스 억스 엑스으 앢스 에엑스 에크스"),
    ("O", "옥 옷 온 워 고 노 홍 용 콩"),
    ("라면", "래면 라먼 라묜 나며 라민 람면 로면 라연 라변"),
    ("가", "고 간 개 구 하 다"),
    ("이겼습니다", "이겠습니다 이겼스니다 이켰습니다 이겼읍니당 이겨써요 이김니다 히겼습니다"),
    (" ", " "),
];

fn random_sentence(rng: &mut Rng) -> Sentence {
    let mark = Mark::BOTH[rng.usize(..2)];
    let winner = Mark::BOTH[rng.usize(..2)];
    let cell = Cell(rng.u8(..16));
    let opener = if rng.u8(..4) == 0 { Opener::If } else { Opener::ElseIf };
    match rng.u8(..6) {
        0 => Sentence::Else { winner },
        1 => Sentence::Test { opener, cell, mark, winner: None },
        _ => Sentence::Test { opener, cell, mark, winner: Some(winner) },
    }
}

/// Respells each word with probability `rate`.
fn unseen_spelling(sentence: Sentence, rate: f64, rng: &mut Rng) -> String {
    let clean = sentence.to_string();
    let mut text = String::new();
    let mut rest = clean.as_str();
    while let Some((word, others)) = UNSEEN.iter().find(|(word, _)| rest.starts_with(word)) {
        let others: Vec<_> = others.split(' ').collect();
        text += if rng.f64() < rate { others[rng.usize(..others.len())] } else { word };
        rest = &rest[word.len()..];
    }
    text
}

/// Spells the sentence in Hangul, and replaces each jamo by any other with probability `rate`.
fn jamo_noise(sentence: Sentence, rate: f64, rng: &mut Rng) -> String {
    let words = [("1", "일"), ("2", "이"), ("3", "삼"), ("4", "사"), ("X", "엑스"), ("O", "오")];
    let text = words.iter().fold(sentence.to_string(), |text, (from, to)| text.replace(from, to));
    let mut noisy = |jamo: u32, kinds: u32| if rng.f64() < rate { rng.u32(..kinds) } else { jamo };
    let syllable = |symbol: char| match u32::from(symbol).checked_sub(0xac00) {
        Some(clean) => {
            let index = (noisy(clean / 588, 19) * 21 + noisy(clean / 28 % 21, 21)) * 28;
            char::from_u32(0xac00 + index + noisy(clean % 28, 28)).unwrap()
        }
        None => symbol,
    };
    text.chars().map(syllable).collect()
}

/// How the sentences were read.
#[derive(Debug, Default)]
struct Percentages {
    right: f64,
    doubt: f64,
    doubt_without_the_truth: f64,
    unreadable: f64,
    skipped: f64,
    wrong: f64,
}

/// Reads the sentences as one text, and finds each again by its place.
fn measure(name: &str, spaces: bool, spell: impl Fn(Sentence, &mut Rng) -> String) -> Percentages {
    let mut rng = Rng::with_seed(27904);
    let mut text = String::new();
    let mut said = Vec::new();
    for _ in 0..TRIALS {
        let sentence = random_sentence(&mut rng);
        let start = text.len();
        let spelt = spell(sentence, &mut rng).trim().to_owned() + "\n";
        text += &if spaces { spelt } else { spelt.replace([' ', ',', '.', '\n'], "") };
        said.push((sentence, start..text.len()));
    }
    let heard = sentences::read(&kipagen_captions::read(text.as_bytes()).unwrap()).unwrap().heard;
    let mut tally = Percentages::default();
    for (sentence, span) in said {
        let overlap = |other: &&Heard| {
            other.span.end.min(span.end).saturating_sub(other.span.start.max(span.start))
        };
        let found = heard.iter().filter(|other| overlap(other) > "라면".len()).max_by_key(overlap);
        let count = match found.map(|found| &found.readings[..]) {
            None => &mut tally.skipped,
            Some([]) => &mut tally.unreadable,
            Some([only]) if only.sentence == sentence => &mut tally.right,
            Some([_]) => &mut tally.wrong,
            Some(many) if many.iter().any(|reading| reading.sentence == sentence) => {
                &mut tally.doubt
            }
            Some(_) => &mut tally.doubt_without_the_truth,
        };
        *count += 100.0 / TRIALS as f64;
    }
    println!("{name}, spaces {spaces}: {tally:.1?}");
    tally
}

#[test]
fn unseen_spellings_are_read() {
    for (rate, spaces, right) in [(0.3, true, 85.0), (0.3, false, 85.0), (1.0, true, 50.0)] {
        let name = format!("unseen spellings {rate}");
        let tally = measure(&name, spaces, |said, rng| unseen_spelling(said, rate, rng));
        assert!(tally.right > right && tally.wrong < 0.5, "{name}: {tally:?}");
    }
}

#[test]
fn random_noise_is_seldom_read_wrongly() {
    for (rate, right, wrong) in [(0.02, 90.0, 1.5), (0.05, 75.0, 2.0), (0.1, 55.0, 4.0)] {
        let name = format!("jamo noise {rate}");
        let tally = measure(&name, true, |said, rng| jamo_noise(said, rate, rng));
        assert!(tally.right > right && tally.wrong < wrong, "{name}: {tally:?}");
    }
}
