use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::text::{CATALOGUE, Message};
use super::{Language, text};

/// A key, and the names of its placeholders.
type Shape = (String, BTreeSet<String>);

fn placeholders(template: &str) -> BTreeSet<String> {
    template.split(['{', '}']).skip(1).step_by(2).map(str::to_owned).collect()
}

fn calls(source: TokenStream) -> Vec<Shape> {
    let tokens: Vec<TokenTree> = source.into_iter().collect();
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        found.extend(calls(group.stream()));
        if tokens[at.saturating_sub(2)..at].iter().map(ToString::to_string).eq(["text", "!"]) {
            let words: Vec<String> =
                group.stream().into_iter().map(|word| word.to_string()).collect();
            let names = words.windows(2).filter(|pair| pair[0] == ",").map(|pair| pair[1].clone());
            found.push((words[0].trim_matches('"').to_owned(), names.collect()));
        }
    }
    found
}

fn calls_under(path: &Path) -> Vec<Shape> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| calls_under(&entry.unwrap().path()))
            .collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let is_caller = source.contains("text!(") && !path.ends_with("tests.rs");
    if is_caller { calls(source.parse().unwrap()) } else { Vec::new() }
}

#[test]
fn every_message_has_a_translation_with_the_same_placeholders() {
    for &Message { english, korean, .. } in CATALOGUE {
        assert_eq!(placeholders(english), placeholders(korean), "{english}");
        let has_words = |template: &str, is_letter: fn(char) -> bool| {
            template.split(['{', '}']).step_by(2).any(|part| part.contains(is_letter))
        };
        let has_english = has_words(korean, |letter| letter.is_ascii_alphabetic());
        let has_korean = has_words(korean, |letter| ('가'..='힣').contains(&letter));
        assert!(!korean.is_empty() && (has_korean || !has_english), "{english}");
    }
}

#[test]
fn the_source_uses_every_entry_and_no_other_and_fills_every_placeholder() {
    let used = BTreeSet::from_iter(calls_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")));
    let shapes = CATALOGUE.iter().map(|entry| (entry.key.to_owned(), placeholders(entry.english)));
    let kept = BTreeSet::from_iter(shapes);
    assert_eq!(Vec::from_iter(used.symmetric_difference(&kept)), [] as [&Shape; 0]);
    assert_eq!(kept.len(), include_str!("catalogue.po").matches("\nmsgctxt ").count(), "twice");
}

#[test]
fn braces_in_a_value_stay_text() {
    let repair = text!("left-out", place = text!("line", number = 7), heard = "{place}");
    assert_eq!(&*repair, "line 7: heard \"{place}\", left it out");
    assert_eq!(repair.get(Language::Korean), "7번째 줄: 필요 없는 부분을 뺌: \"{place}\"");
}
