//! Text as a string of sounds. Spaces and the silent ㅇ vanish, so 열이 and 여리 are the same.

use std::ops::Range;

use kipagen_rule::sentence::cursor::letter;

use crate::letters::is_hangul;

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

/// The sound of each jamo, in the order in which Unicode counts them. `-` is silence.
const ONSETS: &str = "ㄱㄱㄴㄷㄷㄹㅁㅂㅂㅅㅅ-ㅈㅈㅊㅋㅌㅍㅎ";
const VOWELS: &str = "ㅏㅔㅏㅔㅓㅔㅓㅔㅗㅏㅔㅔㅗㅜㅓㅔㅣㅜㅡㅣㅣ";
const GLIDES: &str = "--yy--yy-wwwy-wwwy-w-";
/// Only one consonant of a cluster is heard.
const CODAS: &str = "-ㄱㄱㄱㄴㄴㄴㄷㄹㄱㅁㄹㄹㄹㅂㄹㅁㅂㅂㅅㅅㅇㅈㅊㄱㅌㅂ-";
const SYMBOLS: &str = "0123456789XO?";
/// Unicode orders the syllables by onset, then by this many vowels, then by this many codas.
const VOWEL_COUNT: usize = 21;
const CODA_COUNT: usize = 28;

/// What parts a sound from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    None,
    Syllable,
    Word,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Phone {
    /// An index into `Alphabet::sounds`.
    pub sound: u8,
    pub seam: Seam,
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
        let heard = |jamo: char| if jamo == '-' { None } else { Some(jamo) };
        let onsets = ONSETS.chars().map(|jamo| number(Sound::Onset(heard(jamo)?))).collect();
        let codas = CODAS.chars().map(|jamo| number(Sound::Coda(heard(jamo)?))).collect();
        let vowels = GLIDES.chars().zip(VOWELS.chars());
        let vowels = vowels.map(|(glide, jamo)| number(Sound::Vowel(heard(glide), jamo))).collect();
        Alphabet { sounds, onsets, vowels, codas }
    }

    /// The sounds of a stretch of `text`. It stops as soon as there are more than `most`.
    pub fn phones(&self, text: &str, span: Range<usize>, most: usize) -> Vec<Phone> {
        let mut phones = Vec::new();
        let mut at = span.start;
        let mut seam = Seam::Line;
        while phones.len() <= most
            && let Some(symbol) = text[at..span.end].chars().next()
        {
            let word = latin_word(&text[at..span.end]);
            let end = at + word.map_or(symbol.len_utf8(), |(length, _)| length);
            if let Some(letter) = word.map(|(_, letter)| letter).or(letter(symbol)) {
                for sound in self.sounds_of(letter).into_iter().flatten() {
                    phones.push(Phone { sound, seam, start: at as u32, end: end as u32 });
                    seam = Seam::None;
                }
                seam = Seam::Syllable;
            } else {
                seam = seam.max(if symbol == '\n' { Seam::Line } else { Seam::Word });
            }
            at = end;
        }
        phones
    }

    fn sounds_of(&self, letter: char) -> [Option<u8>; 3] {
        if is_hangul(letter) {
            let syllable = letter as usize - '가' as usize;
            let open_syllable = syllable / CODA_COUNT;
            [
                self.onsets[open_syllable / VOWEL_COUNT],
                self.vowels[open_syllable % VOWEL_COUNT],
                self.codas[syllable % CODA_COUNT],
            ]
        } else {
            [Some(SYMBOLS.find(letter).unwrap_or(SYMBOLS.len() - 1) as u8), None, None]
        }
    }
}

/// The length and the letter of a leading Latin word, so that the x of `box` is no mark.
fn latin_word(text: &str) -> Option<(usize, char)> {
    let word = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let is = |spellings: &[&str]| spellings.iter().any(|known| known.eq_ignore_ascii_case(word));
    let letter = match word.len() {
        0 | 1 => return None,
        _ if is(&["xx", "xo", "ox", "oo"]) => return None,
        _ if is(&["ex", "ax", "eks"]) => 'X',
        _ if is(&["oh"]) => 'O',
        _ => '?',
    };
    Some((word.len(), letter))
}
