//! One message in English and Korean, from `catalogue.po`.

use std::fmt::Display;
use std::ops::Deref;

pub(super) struct Message {
    pub key: &'static str,
    pub english: &'static str,
    pub korean: &'static str,
}

pub(super) static CATALOGUE: &[Message] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Korean,
}

/// A message in both languages. As a `str` it is the English, which is all that JSON, the record
/// and the library give. So only the terminal needs to know the user's language.
#[derive(Clone, Debug, Default)]
pub struct Text(Box<[String; 2]>);

/// The catalogue's entry with this `msgctxt`. Placeholders are given as `name` or `name = value`.
macro_rules! text {
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::messages::Text::new(
            $key,
            &[$((stringify!($name), { $(let $name = $value;)? $name }.into())),*],
        )
    };
}
pub(crate) use text;

impl Text {
    pub fn new(key: &str, values: &[(&str, Text)]) -> Text {
        let entry = CATALOGUE.iter().find(|entry| entry.key == key);
        let entry = entry.expect("the tests find every key in the catalogue");
        // In one pass, since a value may be users' text with braces in it.
        let fill = |template: &str, language| {
            let part = |(index, part)| match values.iter().find(|(name, _)| *name == part) {
                Some((_, value)) if index % 2 == 1 => value.get(language),
                _ => part,
            };
            template.split(['{', '}']).enumerate().map(part).collect::<Vec<&str>>().concat()
        };
        Text(Box::new([
            fill(entry.english, Language::English),
            fill(entry.korean, Language::Korean),
        ]))
    }

    pub fn from_fn(wording: impl Fn(Language) -> String) -> Text {
        Text(Box::new([Language::English, Language::Korean].map(wording)))
    }

    pub fn get(&self, language: Language) -> &str {
        &self.0[language as usize]
    }

    pub fn then(self, next: Text) -> Text {
        Text::from_fn(|language| [self.get(language), next.get(language)].concat())
    }
}

/// What reads the same in both languages.
impl<T: Display> From<T> for Text {
    fn from(value: T) -> Text {
        Text::from_fn(|_| value.to_string())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.get(Language::English)
    }
}
