//! How unlikely each slip of the ear is, in tenths of a nat.
//!
//! A cost of 7 halves the odds, and one of 23 divides them by ten. The tests of this module's parent
//! measure what a change to any of them does.

use super::phones::{Seam, Sound};

pub type Cost = u32;

pub const PER_NAT: f32 = 10.0;
/// A reading this close to the best one is listed with it.
pub const DOUBT: Cost = 19;
/// Dearer than any way round it, yet small enough to add up without overflow.
pub const NEVER: Cost = 200;

/// Two sounds of one kind that share no group below.
const UNLIKE_CONSONANTS: Cost = 32;
const UNLIKE_VOWELS: Cost = 38;
/// A coda runs on into the next syllable all the time, and an onset seldom runs back.
const CODA_AS_ONSET: Cost = 3;
const ONSET_AS_CODA: Cost = 15;
/// A glide is short, so it is easily gained or lost.
const OTHER_GLIDE: Cost = 9;
/// In quick speech ㅕ comes close to ㅔ, as 몇 does to 멧.
const YEO_AS_E: Cost = 13;

/// A word in another script, or a digit, is as much filler as about two sounds.
const FILLER_SOUND: Cost = 12;
const FILLER_SYMBOL: Cost = 22;

/// How much cheaper filler is if it takes a whole line or word.
struct Discount {
    /// The cost of starting it, which keeps short words of a rule from passing as filler.
    entry: Cost,
    percent: Cost,
    /// The saving is capped, so that a long garbled sentence is still cheaper as a sentence.
    at_most: Cost,
}

const STRAY_LINE: Discount = Discount { entry: 5, percent: 50, at_most: 70 };
const STRAY_WORD: Discount = Discount { entry: 16, percent: 30, at_most: 40 };

impl Discount {
    fn on(&self, as_filler: Cost) -> Cost {
        self.entry + as_filler - (as_filler * self.percent / 100).min(self.at_most)
    }
}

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
/// Vowels that are made close together in the mouth.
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

fn alike(groups: &[(&str, Cost)], one: char, other: char, otherwise: Cost) -> Cost {
    if one == other {
        return 0;
    }
    let group = groups.iter().find(|(group, _)| group.contains(one) && group.contains(other));
    group.map_or(otherwise, |&(_, cost)| cost)
}

/// A sound that was said is written as another.
pub fn substitution(said: Sound, written: Sound) -> Cost {
    use Sound::{Coda, Onset, Vowel};
    let consonants = |one, other| alike(&CONSONANTS, one, other, UNLIKE_CONSONANTS);
    match (said, written) {
        _ if said == written => 0,
        (Onset(one), Onset(other)) => consonants(one, other),
        (Coda(one), Coda(other)) => alike(&CODAS, one, other, consonants(one, other)),
        (Coda(one), Onset(other)) => consonants(one, other) + CODA_AS_ONSET,
        (Onset(one), Coda(other)) => consonants(one, other) + ONSET_AS_CODA,
        (Vowel(Some('y'), 'ㅓ'), Vowel(_, 'ㅔ')) => YEO_AS_E,
        (Vowel(glide, one), Vowel(other_glide, other)) => {
            alike(&VOWELS, one, other, UNLIKE_VOWELS)
                + if glide == other_glide { 0 } else { OTHER_GLIDE }
        }
        _ => NEVER,
    }
}

/// A sound that was said is not written.
pub fn deletion(said: Sound) -> Cost {
    match said {
        // These two are the faintest sounds, and often vanish in speech.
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
        // One long consonant is written twice, as in 일렬.
        (Some(Sound::Coda(one)), Sound::Onset(other)) if one == other => 3,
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
    if matches!(written, Sound::Symbol(_)) { FILLER_SYMBOL } else { FILLER_SOUND }
}

/// A whole line is such speech, as a title is, given what its sounds cost as filler.
pub fn stray_line(as_filler: Cost) -> Cost {
    STRAY_LINE.on(as_filler)
}

/// A whole word is such speech, given what its sounds cost as filler.
pub fn stray_word(as_filler: Cost) -> Cost {
    STRAY_WORD.on(as_filler)
}

/// Such speech starts or stops here.
pub fn filler_seam(seam: Seam) -> Cost {
    match seam {
        Seam::Line => 0,
        Seam::Word => 5,
        Seam::Syllable => 18,
        Seam::None => NEVER,
    }
}
