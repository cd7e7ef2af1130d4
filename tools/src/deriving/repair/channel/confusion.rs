//! Which value of a word is heard as which, and how it is then spelt.

use rustc_hash::FxHashMap;

use crate::deriving::repair::thresholds::{RAREST_CLASS, SPELLING_PRIOR};
use crate::deriving::sentences::{Heard, SLOTS, Slot, Word};

/// The most values that a word has.
pub const VALUES: usize = 4;
/// A word's class is the set of values that it sounds like.
const CLASSES: usize = 1 << VALUES;

/// For one value said, the chance of hearing each.
pub type Chances = [f32; VALUES];

/// A word as it was written.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    class: u8,
    /// The same for all words that are spelt alike.
    spelling: u32,
    /// How common that spelling is in its class.
    share: f32,
    /// How common the class is, for each value in it. 1 for a word that is not in doubt.
    class_weight: f32,
}

impl Token {
    /// None if its sound leaves doubt, or it is missing.
    pub fn value(self) -> Option<usize> {
        self.class.is_power_of_two().then(|| self.class.trailing_zeros() as usize)
    }

    pub fn values(self) -> impl Iterator<Item = usize> {
        (0..VALUES).filter(move |&value| self.fits(value))
    }

    fn fits(self, value: usize) -> bool {
        self.class >> value & 1 == 1
    }
}

/// What one slot holds over the whole transcript.
pub struct Vocabulary {
    /// For each heard sentence.
    pub tokens: Vec<Token>,
    spellings: usize,
    class_shares: [f32; CLASSES],
}

impl Vocabulary {
    pub fn of_each_slot(heard: &[Heard]) -> [Vocabulary; SLOTS] {
        Slot::ALL.map(|slot| Vocabulary::new(heard, slot))
    }

    fn new(heard: &[Heard], slot: Slot) -> Vocabulary {
        let words = || heard.iter().map(|heard| heard.words[slot as usize]);
        let mut spellings: FxHashMap<Word, (u32, f32)> = FxHashMap::default();
        let mut classes = [0.0; CLASSES];
        for word in words() {
            let next = spellings.len() as u32;
            spellings.entry(word).or_insert((next, 0.0)).1 += 1.0;
            classes[usize::from(word.fits)] += 1.0;
        }
        let mut spoken = classes;
        // 아니라면 has no row, column or mark to miss.
        if matches!(slot, Slot::Row | Slot::Column | Slot::Mark) {
            let elses = heard.iter().filter(|heard| heard.is_else()).count();
            spoken[usize::from(slot.anything())] -= elses as f32;
        }
        let total = spoken.iter().sum::<f32>().max(1.0);
        let class_shares = spoken.map(|count| (count / total).max(RAREST_CLASS));
        let token = |word: Word| {
            let ((spelling, count), class) = (spellings[&word], usize::from(word.fits));
            let size = class.count_ones() as f32;
            let class_weight =
                if size == 1.0 { 1.0 } else { class_shares[class] * slot.values() as f32 / size };
            let share = (count / spoken[class].max(1.0)).min(1.0);
            Token { class: word.fits, spelling, share, class_weight }
        };
        Vocabulary {
            tokens: words().map(token).collect(),
            spellings: spellings.len(),
            class_shares,
        }
    }

    /// The chance of the word at `at`, if it has nothing to do with what was said.
    pub fn background(&self, at: usize) -> f32 {
        self.class_shares[usize::from(self.tokens[at].class)]
    }
}

/// How often each value was heard as each, by the value said.
#[derive(Clone, Copy, Default)]
pub struct Matrix([Chances; VALUES]);

impl Matrix {
    /// `times` may be negative, to leave a word out of its own estimate.
    pub fn count(&mut self, said: usize, token: Token, times: f32) {
        if let Some(heard) = token.value() {
            self.0[said][heard] += times;
        }
    }

    /// The chances under a Dirichlet prior that is worth `strength` words.
    pub fn row(&self, said: usize, prior: Chances, strength: f32) -> Chances {
        let counts = &self.0[said];
        let share = (counts.iter().sum::<f32>() + strength).recip();
        std::array::from_fn(|heard| (counts[heard] + strength * prior[heard]) * share)
    }
}

/// A share of `error` is heard as any other of `values`.
pub fn even_errors(said: usize, values: usize, error: f32) -> Chances {
    let other = error / (values - 1) as f32;
    std::array::from_fn(
        |heard| if heard == said { 1.0 - error } else { other * f32::from(heard < values) },
    )
}

/// A confusion matrix, and what each spelling has stood for.
#[derive(Clone)]
pub struct Confusion {
    pub matrix: Matrix,
    /// By spelling, then the value said.
    spelt: Vec<Chances>,
    totals: Chances,
}

impl Confusion {
    pub fn new(vocabulary: &Vocabulary) -> Confusion {
        let spelt = vec![[0.0; VALUES]; vocabulary.spellings];
        Confusion { matrix: Matrix::default(), spelt, totals: [0.0; VALUES] }
    }

    pub fn count(&mut self, said: usize, token: Token, times: f32) {
        self.matrix.count(said, token, times);
        self.spelt[token.spelling as usize][said] += times;
        self.totals[said] += times;
    }

    /// What the chance of hearing one of the token's values is multiplied by, for its spelling.
    pub fn spelling_factor(&self, said: usize, token: Token) -> f32 {
        let seen = self.spelt[token.spelling as usize][said];
        match token.value() {
            Some(heard) => {
                (seen / token.share + SPELLING_PRIOR)
                    / (self.matrix.0[said][heard] + SPELLING_PRIOR)
            }
            None => {
                let expected = self.totals[said]
                    * token.class_weight
                    * token.share
                    * f32::from(token.fits(said));
                token.class_weight * (seen + SPELLING_PRIOR) / (expected + SPELLING_PRIOR)
            }
        }
    }

    /// Whether enough words of this spelling were counted to tell what it stands for.
    pub fn knows(&self, token: Token) -> bool {
        self.spelt[token.spelling as usize].iter().sum::<f32>() >= SPELLING_PRIOR
    }
}

/// The share of `pairs` whose word doesn't sound like the value said, drawn a little to `usual`.
pub fn error_rate(pairs: impl Iterator<Item = (usize, Token)>, usual: f32) -> f32 {
    let (mut errors, mut words) = (1.0, 1.0 / usual);
    for (said, token) in pairs {
        errors += f32::from(!token.fits(said));
        words += 1.0;
    }
    errors / words
}
