//! Simulated recognition errors that change a sentence's spelling and keep its meaning.

use fastrand::Rng;
use kipagen_rule::sentence::Sentence;

/// Each word of the grammar, and other ways to write it. 아니라면 comes before its own 라면.
const SPELLINGS: [(&str, &[&str]); 14] = [
    ("만일", &["만약", "마닐", "만 일", "만약에"]),
    ("아니고", &["아니구", "아이고", "아니 고", "안이고", "아니꼬"]),
    ("아니라면", &["아니면", "아니 라면", "아니라몬", "안이라면"]),
    ("1", &["일"]),
    ("2", &["이"]),
    ("3", &["삼", "쌈"]),
    ("4", &["사", "싸"]),
    ("행", &["앵", "해", "헹", "형"]),
    ("열이", &["여리", "열 이", "년이", "요를", "열리"]),
    ("X", &["x", "엑스", "액스", "엑쓰", "×"]),
    ("O", &["o", "오", "5", "0", "영", "공", "오우", "요구"]),
    ("라면", &["이라면", " 라면", "라몬", "라며"]),
    ("가", &["까", " 가"]),
    ("이겼습니다", &["이겼읍니다", "있겠습니다", "이겨씀니다", "이겼어요", "이깁니다"]),
];
/// The share of words that are written another way.
const RESPELT: f64 = 0.7;
/// The share of spaces that are left out.
const SPACE_LOST: f64 = 0.15;

pub fn garble(sentence: Sentence, rng: &mut Rng) -> String {
    let clean = sentence.to_string();
    let mut garbled = String::new();
    for mut rest in clean.split(' ') {
        if !garbled.is_empty() && rng.f64() >= SPACE_LOST {
            garbled.push(' ');
        }
        while let Some((word, others)) = SPELLINGS.iter().find(|(word, _)| rest.starts_with(word)) {
            garbled += if rng.f64() < RESPELT { others[rng.usize(..others.len())] } else { word };
            rest = &rest[word.len()..];
        }
    }
    garbled
}

#[cfg(test)]
mod tests {
    use kipagen_captions::{self as captions, sentences};

    use super::*;

    #[test]
    fn garbled_sentences_keep_their_meaning_with_or_without_spaces() {
        let mut rng = Rng::with_seed(1);
        let said: Vec<_> = Sentence::all().cycle().take(194 * 20).collect();
        let text: String = said.iter().map(|&sentence| garble(sentence, &mut rng) + "\n").collect();
        for text in [text.replace([' ', '\n'], ""), text] {
            let heard = sentences::read(&captions::read(text.as_bytes()).unwrap()).unwrap().heard;
            assert_eq!(heard.len(), said.len());
            assert!(heard.iter().filter(|heard| heard.exact).count() < said.len() / 10);
            for (heard, &said) in heard.iter().zip(&said) {
                let readings: Vec<_> =
                    heard.readings.iter().map(|reading| reading.sentence).collect();
                assert_eq!(readings, [said], "{}", &text[heard.span.clone()]);
            }
        }
    }
}
