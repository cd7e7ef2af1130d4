//! Text as a string of sounds. Spaces and the silent ㅇ vanish, so 열이 and 여리 are the same.

use std::ops::Range;

use kipagen_rule::sentence::cursor::letter;

/// Tense consonants are written as plain ones, and ㅐ as ㅔ: few speakers or listeners part them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Onset(char),
    Coda(char),
    /// One of ㅏㅓㅗㅜㅡㅣㅔ, after the glide `y`, `w` or none.
    Vowel(Option<char>, char),
    /// A digit, `X`, `O`, or `?` for a word in another script.
    Symbol(char),
}

const ONSETS: &str = "ㄱㄱㄴㄷㄷㄹㅁㅂㅂㅅㅅ-ㅈㅈㅊㅋㅌㅍㅎ";
const VOWELS: &str = "ㅏㅔㅏㅔㅓㅔㅓㅔㅗㅏㅔㅔㅗㅜㅓㅔㅣㅜㅡㅣㅣ";
const GLIDES: &str = "--yy--yy-wwwy-wwwy-w-";
/// Of a cluster, the consonant that is heard.
const CODAS: &str = "-ㄱㄱㄱㄴㄴㄴㄷㄹㄱㅁㄹㄹㄹㅂㄹㅁㅂㅂㅅㅅㅇㅈㅊㄱㅌㅂ-";
const SYMBOLS: &str = "0123456789XO?";

/// What parts a sound from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    None,
    Syllable,
    Word,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Phone {
    /// An index into `Alphabet::sounds`.
    pub sound: u8,
    pub edge: Edge,
    /// Where its letter stands in the text.
    pub start: u32,
    pub end: u32,
}

/// Numbers the sounds, so that costs can be looked up in tables.
pub struct Alphabet {
    pub sounds: Vec<Sound>,
    onsets: Vec<Option<u8>>,
    vowels: Vec<Option<u8>>,
    codas: Vec<Option<u8>>,
}

impl Alphabet {
    pub fn new() -> Alphabet {
        let mut sounds: Vec<Sound> = SYMBOLS.chars().map(Sound::Symbol).collect();
        let mut number = |sound: Sound| {
            if !sounds.contains(&sound) {
                sounds.push(sound);
            }
            sounds.iter().position(|&known| known == sound).map(|index| index as u8)
        };
        let heard = |jamo: char| (jamo != '-').then_some(jamo);
        let onsets = ONSETS.chars().map(|jamo| number(Sound::Onset(heard(jamo)?))).collect();
        let codas = CODAS.chars().map(|jamo| number(Sound::Coda(heard(jamo)?))).collect();
        let vowels = GLIDES.chars().zip(VOWELS.chars());
        let vowels = vowels.map(|(glide, jamo)| number(Sound::Vowel(heard(glide), jamo))).collect();
        Alphabet { sounds, onsets, vowels, codas }
    }

    /// The sounds of a stretch of `text`, up to a few past `most`.
    pub fn phones(&self, text: &str, span: Range<usize>, most: usize) -> Vec<Phone> {
        let mut phones = Vec::new();
        let (mut at, mut edge) = (span.start, Edge::Line);
        while let Some(symbol) = text[at..span.end].chars().next().filter(|_| phones.len() <= most)
        {
            let word = latin_word(&text[at..span.end]);
            let end = at + word.map_or(symbol.len_utf8(), |(length, _)| length);
            if let Some(letter) = word.map(|(_, letter)| letter).or(letter(symbol)) {
                for sound in self.sounds_of(letter).into_iter().flatten() {
                    phones.push(Phone { sound, edge, start: at as u32, end: end as u32 });
                    edge = Edge::None;
                }
                edge = Edge::Syllable;
            } else {
                edge = edge.max(if symbol == '\n' { Edge::Line } else { Edge::Word });
            }
            at = end;
        }
        phones
    }

    fn sounds_of(&self, letter: char) -> [Option<u8>; 3] {
        if ('가'..='힣').contains(&letter) {
            let index = letter as usize - '가' as usize;
            [self.onsets[index / 588], self.vowels[index / 28 % 21], self.codas[index % 28]]
        } else {
            [Some(SYMBOLS.find(letter).unwrap_or(SYMBOLS.len() - 1) as u8), None, None]
        }
    }
}

/// The length and the letter of a leading Latin word, so that the x of `box` is no mark.
fn latin_word(text: &str) -> Option<(usize, char)> {
    let word = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let is = |spellings: &[&str]| spellings.iter().any(|it| it.eq_ignore_ascii_case(word));
    let letter = match word.len() {
        0 | 1 => return None,
        _ if is(&["xx", "xo", "ox", "oo"]) => return None,
        _ if is(&["ex", "ax", "eks"]) => 'X',
        _ if is(&["oh"]) => 'O',
        _ => '?',
    };
    Some((word.len(), letter))
}
