//! How unlikely each slip of the ear is, in tenths of a nat.

use super::phones::{Edge, Sound};

pub type Cost = u32;

pub const PER_NAT: f32 = 10.0;
/// A reading this close to the best one is listed with it.
pub const DOUBT: Cost = 19;
pub const NEVER: Cost = 200;

const UNLIKE_CONSONANTS: Cost = 32;
const UNLIKE_VOWELS: Cost = 38;

/// Consonants within a group are confused at the group's cost. The first group that fits counts.
const CONSONANTS: [(&str, Cost); 12] = [
    ("ㄱㅋ", 6),
    ("ㄷㅌ", 6),
    ("ㅂㅍ", 6),
    ("ㅈㅊ", 6),
    ("ㄴㅁㅇ", 9),
    ("ㄴㄹ", 13),
    ("ㅅㅈㅊ", 13),
    ("ㅁㅂ", 14),
    ("ㄴㄷㄹ", 18),
    ("ㅅㄷㅌㅈㅊ", 18),
    ("ㅎㅋㅌㅍㅅㄱ", 21),
    ("ㄱㄷㅂㅋㅌㅍ", 21),
];
/// At the end of a syllable, stops are not released and a stop before a nasal becomes one.
const CODAS: [(&str, Cost); 4] =
    [("ㄷㅅㅈㅊㅌ", 2), ("ㅂㅁ", 6), ("ㄱㄷㅂㅅㅈㅊㅌ", 12), ("ㄱㅇ", 14)];
const VOWELS: [(&str, Cost); 9] = [
    ("ㅓㅗ", 10),
    ("ㅗㅜ", 10),
    ("ㅜㅡ", 10),
    ("ㅏㅓ", 13),
    ("ㅓㅡ", 14),
    ("ㅣㅔ", 14),
    ("ㅣㅡ", 16),
    ("ㅓㅔㅏ", 18),
    ("ㅗㅡ", 20),
];

fn alike(groups: &[(&str, Cost)], a: char, b: char, otherwise: Cost) -> Cost {
    let group = groups.iter().find(|(group, _)| group.contains(a) && group.contains(b));
    if a == b { 0 } else { group.map_or(otherwise, |&(_, cost)| cost) }
}

pub fn substitution(said: Sound, written: Sound) -> Cost {
    use Sound::{Coda, Onset, Vowel};
    let consonants = |a, b| alike(&CONSONANTS, a, b, UNLIKE_CONSONANTS);
    match (said, written) {
        _ if said == written => 0,
        (Onset(a), Onset(b)) => consonants(a, b),
        (Coda(a), Coda(b)) => alike(&CODAS, a, b, consonants(a, b)),
        // A coda runs on into the next syllable all the time, and an onset seldom runs back.
        (Coda(a), Onset(b)) => consonants(a, b) + 3,
        (Onset(a), Coda(b)) => consonants(a, b) + 15,
        (Vowel(Some('y'), 'ㅓ'), Vowel(_, 'ㅔ')) => 13,
        (Vowel(glide, a), Vowel(other, b)) => {
            alike(&VOWELS, a, b, UNLIKE_VOWELS) + if glide == other { 0 } else { 9 }
        }
        _ => NEVER,
    }
}

/// A sound that was said is not written.
pub fn deletion(said: Sound) -> Cost {
    match said {
        Sound::Onset('ㅎ') => 8,
        Sound::Vowel(None, 'ㅡ') => 18,
        Sound::Coda(_) | Sound::Onset(_) => 26,
        Sound::Vowel(..) => 34,
        Sound::Symbol(_) => NEVER,
    }
}

/// A sound is written that was not said.
pub fn insertion(before: Option<Sound>, written: Sound) -> Cost {
    match (before, written) {
        // One long consonant, as in 일렬.
        (Some(Sound::Coda(a)), Sound::Onset(b)) if a == b => 3,
        // A ㅅ at the end of a syllable does little more than tense the next one.
        (_, Sound::Onset('ㅎ') | Sound::Coda('ㅅ')) => 14,
        (_, Sound::Vowel(None, 'ㅡ')) => 20,
        (_, Sound::Onset(_)) => 24,
        (_, Sound::Coda(_) | Sound::Vowel(..)) => 30,
        (_, Sound::Symbol(_)) => 50,
    }
}

/// A sound belongs to speech that is not the rules.
pub fn filler(written: Sound) -> Cost {
    if matches!(written, Sound::Symbol(_)) { 22 } else { 12 }
}

/// A whole line is such speech, as a title is, given what its sounds cost as filler.
pub fn stray_line(as_filler: Cost) -> Cost {
    5 + as_filler - (as_filler / 2).min(70)
}

/// The same for a whole word.
pub fn stray_word(as_filler: Cost) -> Cost {
    16 + as_filler - (as_filler * 3 / 10).min(40)
}

/// Such speech starts or stops here.
pub fn filler_edge(edge: Edge) -> Cost {
    match edge {
        Edge::Line => 0,
        Edge::Word => 5,
        Edge::Syllable => 18,
        Edge::None => NEVER,
    }
}
