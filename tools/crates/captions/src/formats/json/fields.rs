//! What each field holds. A field is all the values with one path, such as `segments[].text`.
//!
//! One word or number tells little, so each field is judged over the whole file.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::syntax::Value;
use crate::formats::markup;
use crate::letters::{has_digit, is_letter_or_digit, normalised};
use crate::quantile::median;
use crate::time::loose;

const RULE_LETTERS: &str = "만일아니고라면행열이가겼습다1234XO";
/// A field of speech has at least this many different letters of the rule. An id has only digits.
const VARIETY: u32 = 6;
/// At least one of its letters in this many is among them. A translation has fewer.
const RULE_LETTER_ONE_IN: usize = 3;
/// Letters in 이겼습니다. A field whose strings are longer on average holds more than single words.
const LONGEST_WORD: usize = 5;
/// A clock that has no telling name rises in at least this share of its steps.
const RISING_SHARE: f64 = 0.75;
/// A clock that falls in more than this share of its steps is in no order, so its steps tell nothing.
const SHUFFLED_SHARE: f64 = 0.4;
/// Keys of lists whose items all tell of the same speech. The first is the best.
const ALTERNATIVES: [&str; 9] = [
    "alternat",
    "alts",
    "variant",
    "nbest",
    "hypothes",
    "candidate",
    "choice",
    "option",
    "channels",
];
/// A list this short may be a tuple such as `[1.5, 3.0, "만일"]`, where each place is a field.
pub const TUPLE: usize = 5;

/// What a number stands for, by its key. The first three may be a start, the likeliest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Start,
    Moment,
    #[default]
    Unknown,
    End,
    Length,
    NoTime,
}

impl Role {
    fn of(key: &str) -> Role {
        let has = |parts: &[&str]| parts.iter().any(|part| key.contains(part));
        match key {
            _ if has(&["char", "index", "idx", "byte"]) => Role::NoTime,
            _ if has(&["end", "stop", "종료"]) || key == "to" => Role::End,
            _ if has(&["dur", "length"]) => Role::Length,
            _ if has(&["start", "begin", "시작"]) || key == "from" => Role::Start,
            _ if has(&["time", "offset"]) => Role::Moment,
            _ => Role::Unknown,
        }
    }
}

#[derive(Default)]
pub struct Field {
    pub role: Role,
    /// How many lists and records are around it.
    pub depth: u8,
    pub is_speech: bool,
    pub is_korean: bool,
    /// How far its numbers rise over the file, if they can be times.
    pub rise: Option<f64>,
    pub in_millis: bool,
    pub numbers: Vec<f64>,
    is_called_text: bool,
    strings: usize,
    letters: usize,
    rule_letters: usize,
    /// A bit for each of the rule's letters that it has.
    variety: u32,
}

/// For each letter or digit, its place among the rule's.
fn letters(text: &str) -> impl Iterator<Item = Option<usize>> {
    let is_spoken =
        |&symbol: &char| is_letter_or_digit(symbol) || symbol == char::REPLACEMENT_CHARACTER;
    text.chars()
        .filter(is_spoken)
        .map(|letter| RULE_LETTERS.chars().position(|known| known == letter))
}

/// How many of the rule's letters `text` has. That measures speech better than its length does,
/// since a translation or a recogniser's own tokens hardly add to it.
pub fn rule_letters(text: &str) -> usize {
    letters(&normalised(text)).flatten().count()
}

/// The seconds in a time such as `1.5s` or `0:01:05`, or at the start of a range of two.
pub fn written_seconds(text: &str) -> Option<f64> {
    let text = text.trim_matches(['[', ']', ' ']);
    loose::whole(text).or_else(|| {
        let (start, rest) = loose::leading(text)?;
        let end = rest.trim_start_matches([' ', '-', '–', '~', '>']);
        loose::whole(end).and(Some(start))
    })
}

impl Field {
    fn note(&mut self, text: &str) {
        if let Some(number) = text.parse().ok().or_else(|| written_seconds(text)) {
            self.numbers.push(number);
        } else if !text.is_empty() {
            self.strings += 1;
            self.is_korean |= !text.is_ascii();
            for place in letters(&normalised(text)) {
                self.letters += 1;
                self.rule_letters += usize::from(place.is_some());
                self.variety |= place.map_or(0, |place| 1 << place);
            }
        }
    }

    /// How well it is spelt, where a file has the speech in several forms.
    pub fn rule_share(&self) -> f64 {
        self.rule_letters as f64 / self.letters.max(1) as f64
    }

    pub fn holds_phrases(&self) -> bool {
        self.letters > LONGEST_WORD * self.strings
    }

    /// The rise is reckoned from the usual step, so a gap or a clock that starts again changes nothing.
    fn measure_rise(&self) -> Option<f64> {
        let steps = || self.numbers.windows(2).map(|pair| pair[1] - pair[0]);
        let rises = || steps().filter(|&step| step > 0.0);
        let step = median(rises());
        let mostly_rises = rises().count() as f64 >= RISING_SHARE * steps().count() as f64;
        let is_clock = match self.role {
            Role::Start | Role::End | Role::Length => true,
            Role::Moment => mostly_rises,
            // An id rises too, but by one.
            Role::Unknown => mostly_rises && rises().count() > 1 && step != 1.0,
            Role::NoTime => false,
        };
        if !is_clock {
            return None;
        }
        let falls = steps().filter(|&step| step < 0.0).count();
        if falls as f64 > SHUFFLED_SHARE * steps().count() as f64 {
            let numbers = || self.numbers.iter().copied();
            return Some(numbers().fold(f64::MIN, f64::max) - numbers().fold(f64::MAX, f64::min));
        }
        Some(step * rises().count() as f64)
    }
}

#[derive(Default)]
pub struct Fields {
    list: Vec<Field>,
    /// By the field around it, and its own name.
    known: FxHashMap<(u16, String), u16>,
    /// The letters in one copy of the speech.
    pub letters: usize,
}

impl Fields {
    /// Also gives each value its field, takes out markup, and drops the alternatives.
    pub fn survey(documents: &mut Vec<Value>) -> Fields {
        let mut fields = Fields { list: vec![Field::default()], ..Fields::default() };
        fields.visit(documents, 0);
        for field in &mut fields.list {
            field.rise = field.measure_rise();
            field.is_speech = field.variety.count_ones() >= VARIETY
                && RULE_LETTER_ONE_IN * field.rule_letters >= field.letters;
        }
        // Captions of something else are read too, so that the refusal can say what they are.
        if !fields.list.iter().any(|field| field.is_speech) {
            fields.list.iter_mut().for_each(|field| field.is_speech = field.is_called_text);
        }
        let spoken = fields.list.iter().filter(|field| field.is_speech);
        fields.letters = spoken.map(|field| field.letters).max().unwrap_or(0);
        fields
    }

    pub fn of(&self, value: &Value) -> &Field {
        &self.list[usize::from(value.field)]
    }

    fn visit(&mut self, items: &mut Vec<Value>, around: u16) {
        drop_repeats(items);
        let is_short = items.len() <= TUPLE;
        for (index, item) in items.iter_mut().enumerate() {
            let key = item.key.to_lowercase().replace('_', "");
            // A row, or a cell in shorthand, may be a word by itself.
            let may_be_word = item.is_quoted && item.text.len() <= "44".len();
            let is_number = item.text.parse::<f64>().is_ok() && !may_be_word;
            let name = match &*key {
                "" if is_number && is_short => index.to_string(),
                "" if is_number => "number".to_owned(),
                // Keys such as `part1` or an id only number the items.
                _ if !is_number && has_digit(&key) => String::new(),
                _ => key.clone(),
            };
            item.field = self.field(around, name, &key);
            if let Cow::Owned(plain) = markup::plain(&item.text) {
                item.text = plain.into();
            }
            self.list[usize::from(item.field)].note(&item.text);
            let is_list = item.items.first().is_some_and(|first| first.key.is_empty());
            if is_list && ALTERNATIVES.iter().any(|name| key.contains(name)) {
                item.items.truncate(1);
            }
            self.visit(&mut item.items, item.field);
        }
    }

    /// Past 65,535 fields, the rest are taken as one.
    fn field(&mut self, around: u16, name: String, key: &str) -> u16 {
        let Ok(next) = u16::try_from(self.list.len()) else {
            return self.known.get(&(around, name)).copied().unwrap_or(0);
        };
        *self.known.entry((around, name)).or_insert_with_key(|(_, name)| {
            let outer = &self.list[usize::from(around)];
            let role = match (Role::of(key), outer.role) {
                // The second of a pair such as `timestamp: [1.5, 3]`.
                (_, Role::Moment) if name == "1" => Role::End,
                (Role::Unknown, outer) if key.is_empty() => outer,
                (own, _) => own,
            };
            self.list.push(Field {
                role,
                depth: outer.depth + 1,
                in_millis: key.ends_with("ms") || key.contains("milli"),
                is_called_text: matches!(key, "text" | "utf8"),
                ..Field::default()
            });
            next
        })
    }
}

/// Drops what a live recogniser goes on to revise, and the same speech from another audio channel.
fn drop_repeats(records: &mut Vec<Value>) {
    let mut first_channel = None;
    let mut is_repeat = |entry: &Value| {
        let key = entry.key.to_lowercase();
        let text = &*entry.text;
        let is_false = text.eq_ignore_ascii_case("false");
        key.ends_with("partial") && !is_false
            || matches!(&*key, "final" | "isfinal" | "is_final") && is_false
            || key.starts_with("channel") && first_channel.get_or_insert(text.to_owned()) != text
    };
    records.retain(|record| !(record.key.is_empty() && record.items.iter().any(&mut is_repeat)));
}
