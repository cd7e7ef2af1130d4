//! Text that is known by its shape to be no rule: sound tags, speaker labels, chapter and log lines.

use std::borrow::Cow;
use std::ops::Range;

use kipagen_rule::sentence::cursor::letter;

/// Bytes in the longest tag or chapter line, and in the longest speaker's name.
const LONGEST_TAG: usize = 160;
const LONGEST_NAME: usize = 40;

const BRACKETS: [(char, char); 5] = [('[', ']'), ('(', ')'), ('{', '}'), ('<', '>'), ('【', '】')];
const SPEAKERS: [&str; 6] = ["참석자", "발화자", "화자", "발표자", "Speaker", "SPEAKER"];
const CHAPTERS: [&str; 4] = ["챕터", "파트", "chapter", "part"];

/// The text with spaces in place of its asides, so that offsets hold, and their count.
pub fn blank(text: &str) -> (Cow<'_, str>, usize) {
    let mut blanked = Cow::Borrowed(text);
    let mut count = 0;
    let mut erase = |blanked: &mut Cow<str>, span: Range<usize>| {
        // A tag within a line that is already gone is not another aside.
        if blanked[span.clone()].contains(char::is_alphanumeric) {
            count += 1;
            blanked.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
        }
    };
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(length) = leading_aside(line.trim_end()) {
            erase(&mut blanked, start..start + length);
        }
        start += line.len();
    }
    // A paste may have lost its line breaks.
    for label in SPEAKERS.into_iter().filter(|label| text.contains(label)) {
        for (start, _) in text.match_indices(label) {
            if let Some(rest) = after_numbered(&text[start..], &[label]) {
                erase(&mut blanked, start..text.len() - rest.len());
            }
        }
    }
    for (open, close) in BRACKETS {
        let mut from = 0;
        for (end, _) in text.match_indices(close) {
            let start = text[from..end].rfind(open).map(|start| from + start);
            from = end + close.len_utf8();
            if let Some(start) = start
                && end - start <= LONGEST_TAG
                && !may_be_rule(&text[start..end])
            {
                erase(&mut blanked, start..from);
            }
        }
    }
    (blanked, count)
}

/// The length of the aside that a line starts with, or is.
fn leading_aside(line: &str) -> Option<usize> {
    if line.starts_with(['만', '아']) && !line.contains(':') {
        return None;
    }
    let bare = line.trim_start_matches(['>', '#', '-', '*', ' ']);
    let is_title = line.len() <= LONGEST_TAG && !line.contains("라면") && !line.contains("이겼");
    let chapter = after_numbered(bare, &CHAPTERS);
    let rest = (chapter.map(|rest| if is_title { "" } else { rest }))
        .or_else(|| after_numbered(bare, &SPEAKERS))
        .or_else(|| is_log(bare).then_some(""))
        .or_else(|| after_list_number(bare))
        .or_else(|| after_name(bare))?;
    Some(line.len() - rest.len())
}

/// What follows a label such as `참석자 1` or `SPEAKER_00`.
fn after_numbered<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rest = labels.iter().find_map(|label| {
        let (head, rest) = line.split_at_checked(label.len())?;
        head.eq_ignore_ascii_case(label).then_some(rest)
    })?;
    after_digits(rest.trim_start_matches([' ', '_'])).filter(|rest| !rest.starts_with(['행', '열']))
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

/// What follows the `12. ` of a numbered list of sentences.
fn after_list_number(line: &str) -> Option<&str> {
    let rest = after_digits(line)?.strip_prefix(['.', ')', ':'])?.strip_prefix([' ', '\t'])?;
    let mut letters = rest.trim_start().chars().map(letter);
    let opens = matches!(
        (letters.next()??, letters.next().flatten()),
        ('만' | '아', _) | ('1'..='4', Some('1'..='4')) | ('X' | 'O', None)
    );
    opens.then_some(rest)
}

/// What follows `진행자:`.
fn after_name(line: &str) -> Option<&str> {
    let (name, rest) = line.split_once(':')?;
    (name.len() <= LONGEST_NAME && !may_be_rule(name)).then_some(rest)
}

/// A line in English, with no shorthand in it.
fn is_log(line: &str) -> bool {
    let words = || line.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let is_english = |word: &str| word.len() >= 3 && !only_symbols(word);
    let is_shorthand =
        |word: &str| word.len() >= 3 && only_symbols(word) && word.ends_with(['X', 'O', 'x', 'o']);
    line.is_ascii()
        && words().any(is_english)
        && !words().any(is_shorthand)
        && !matches!(words().next(), Some("X" | "O" | "x" | "o"))
}

fn only_symbols(text: &str) -> bool {
    text.chars().filter_map(letter).all(|letter| matches!(letter, '0'..='9' | 'X' | 'O'))
}

/// Brackets and colons may also be mere punctuation among the rules.
fn may_be_rule(text: &str) -> bool {
    const LETTERS: &str = "만일아니고라면행열이가겼습다삼사엑스오XO0123456789";
    const WORDS: [&str; 7] = ["만일", "만약", "아니", "라면", "이겼", "습니다", "열이"];
    let letters: String = text.chars().filter_map(letter).collect();
    let is_numbered =
        |(at, _)| letters[..at].ends_with(['1', '2', '3', '4', '일', '이', '삼', '사']);
    letters.chars().all(|letter| LETTERS.contains(letter))
        || WORDS.iter().any(|word| letters.contains(word))
        || letters.match_indices(['행', '열']).any(is_numbered)
}
