//! Text that is known by its shape to be no rule: tags, labels, stray times, chapter and log lines.

use std::borrow::Cow;
use std::ops::Range;

use kipagen_rule::sentence::cursor::letter;
use memchr::{memchr_iter, memchr2_iter, memmem};

use crate::letters::split_digits;

/// Bytes in the longest sound tag or chapter line. More between two brackets is speech.
const LONGEST_TAG: usize = 160;
/// Bytes in the longest name of a speaker.
const LONGEST_NAME: usize = 40;
/// Letters in the shortest word that shows a line to be English, or to be shorthand.
const SHORTEST_WORD: usize = 3;
/// Lines that must count up before their numbers are taken as labels. Two may do so by chance.
const SHORTEST_COUNT: usize = 3;
/// The share of their steps that must be by one. An edited file may skip a few numbers.
const COUNTING_SHARE: f64 = 0.75;

const BRACKETS: [(char, &str); 5] = [('[', "]"), ('(', ")"), ('{', "}"), ('<', ">"), ('【', "】")];
const SPEAKERS: [&str; 6] = ["참석자", "발화자", "화자", "발표자", "Speaker", "SPEAKER"];
const CHAPTERS: [&str; 4] = ["챕터", "파트", "chapter", "part"];

/// The text with spaces in place of its asides, so that offsets hold, and their count.
pub fn blank(text: &str) -> (Cow<'_, str>, usize) {
    let mut blanked = Cow::Borrowed(text);
    let mut count = 0;
    let asides = [leading_asides, line_numbers, speaker_labels, tags, stray_times];
    for span in asides.into_iter().flat_map(|find| find(text)) {
        // A tag within a line that is already gone is not another aside.
        if blanked[span.clone()].contains(char::is_alphanumeric) {
            count += 1;
            blanked.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
        }
    }
    (blanked, count)
}

/// Each line after its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, text[start..end].trim_end()))
    })
}

fn leading_asides(text: &str) -> Vec<Range<usize>> {
    lines(text).filter_map(|(start, line)| Some(start..start + leading_aside(line)?)).collect()
}

/// Labels such as `12.` or `cue_12` that count up from line to line, whatever follows them.
fn line_numbers(text: &str) -> Vec<Range<usize>> {
    let label = |(start, line): (usize, &str)| {
        let length = line.bytes().take_while(u8::is_ascii_graphic).count();
        let word = &line[..length];
        let (digits, sign) =
            split_digits(word.trim_start_matches(|symbol: char| !symbol.is_ascii_digit()));
        let is_label = digits.len() < word.len()
            && matches!(sign, "" | "." | ")" | ":" | "]")
            && line[length..].starts_with([' ', '\t']);
        if is_label { Some((digits.parse::<u32>().ok()?, start..start + length)) } else { None }
    };
    let labels: Vec<_> = lines(text).filter_map(label).collect();
    let steps =
        labels.windows(2).filter(|pair| pair[1].0.checked_sub(pair[0].0) == Some(1)).count();
    if labels.len() < SHORTEST_COUNT || (steps as f64) < COUNTING_SHARE * (labels.len() - 1) as f64
    {
        return Vec::new();
    }
    labels.into_iter().map(|(_, span)| span).collect()
}

/// These are looked for anywhere, since a paste may have lost its line breaks.
fn speaker_labels(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for label in SPEAKERS {
        for start in memmem::find_iter(text.as_bytes(), label) {
            if let Some(rest) = after_numbered(&text[start..], &[label]) {
                spans.push(start..text.len() - rest.len());
            }
        }
    }
    spans
}

fn tags(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for (open, close) in BRACKETS {
        let mut from = 0;
        for end in memmem::find_iter(text.as_bytes(), close) {
            let start = text[from..end].rfind(open).map(|start| from + start);
            from = end + close.len();
            let Some(start) = start else { continue };
            let tag = &text[start..end];
            if is_markup(tag) || tag.len() <= LONGEST_TAG && !may_be_rule(tag) {
                spans.push(start..from);
            }
        }
    }
    spans
}

/// Whether it opens as HTML does, so that nothing in it is speech. `<X라면` and `<12XO` don't.
fn is_markup(tag: &str) -> bool {
    let Some(inside) = tag.strip_prefix('<') else { return false };
    let name = inside.trim_start_matches('/').split([' ', '.', '\n']).next().unwrap_or("");
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.is_ascii()
        && !only_symbols(name);
    is_name || inside.starts_with(['!', '?'])
}

/// Numbers such as `22.00` or `12:00` that stand by themselves, and would pass for shorthand.
fn stray_times(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_in_time = |symbol: char| matches!(symbol, '0'..='9' | '.' | ':');
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut searched = 0;
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    for index in memchr2_iter(b'.', b':', bytes) {
        if index <= searched || !is_digit(index - 1) || !is_digit(index + 1) {
            continue;
        }
        let before = text[..index].trim_end_matches(is_in_time);
        let after = text[index..].trim_start_matches(is_in_time);
        searched = text.len() - after.len();
        let number = text[before.len()..searched].trim_matches(['.', ':']);
        let touches_word = before.ends_with(|last: char| last.is_ascii_alphabetic())
            || after.starts_with(char::is_alphabetic);
        // Shorthand may have a sign after each digit, as in `1.2.0.0`, but it has no pairs of digits.
        let has_pair = number.split(['.', ':']).any(|digits| digits.len() > 1);
        if has_pair && !touches_word {
            spans.push(before.len()..searched);
        }
    }
    spans
}

/// The length of the aside that a line starts with, or is.
fn leading_aside(line: &str) -> Option<usize> {
    // Most lines open a sentence, and are passed over at once.
    if line.starts_with(['만', '아']) && !line.contains(':') {
        return None;
    }
    let bare = line.trim_start_matches(['>', '#', '-', '*', ' ']);
    let rest = if let Some(rest) = after_numbered(bare, &CHAPTERS) {
        let is_title =
            line.len() <= LONGEST_TAG && !line.contains("라면") && !line.contains("이겼");
        if is_title { "" } else { rest }
    } else if let Some(rest) = after_numbered(bare, &SPEAKERS) {
        rest
    } else if is_log(bare) {
        ""
    } else {
        after_list_number(bare).or_else(|| after_name(bare))?
    };
    Some(line.len() - rest.len())
}

/// What follows a label such as `참석자 1` or `SPEAKER_00`.
fn after_numbered<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rest = labels.iter().find_map(|label| {
        let (head, rest) = line.split_at_checked(label.len())?;
        if head.eq_ignore_ascii_case(label) { Some(rest) } else { None }
    })?;
    let rest = after_digits(rest.trim_start_matches([' ', '_']))?;
    if rest.starts_with(['행', '열']) { None } else { Some(rest) }
}

fn after_digits(text: &str) -> Option<&str> {
    let (digits, rest) = split_digits(text);
    if digits.is_empty() { None } else { Some(rest) }
}

/// What follows the `12. ` of a numbered list of sentences.
fn after_list_number(line: &str) -> Option<&str> {
    let rest = after_digits(line)?.strip_prefix(['.', ')', ':'])?.strip_prefix([' ', '\t'])?;
    let mut letters = rest.trim_start().chars().map(letter);
    let opens = matches!(
        (letters.next()??, letters.next().flatten()),
        ('만' | '아', _) | ('1'..='4', Some('1'..='4')) | ('X' | 'O', None)
    );
    if opens { Some(rest) } else { None }
}

/// What follows `진행자:`.
fn after_name(line: &str) -> Option<&str> {
    let (name, rest) = line.split_once(':')?;
    if name.len() <= LONGEST_NAME && !may_be_rule(name) { Some(rest) } else { None }
}

/// A line in English, with no shorthand in it.
fn is_log(line: &str) -> bool {
    let words = || line.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let is_english = |word: &str| word.len() >= SHORTEST_WORD && !only_symbols(word);
    let is_shorthand = |word: &str| {
        word.len() >= SHORTEST_WORD && only_symbols(word) && word.ends_with(['X', 'O', 'x', 'o'])
    };
    line.is_ascii()
        && words().any(is_english)
        && !words().any(is_shorthand)
        && !matches!(words().next(), Some("X" | "O" | "x" | "o"))
}

fn only_symbols(text: &str) -> bool {
    text.chars().filter_map(letter).all(|letter| matches!(letter, '0'..='9' | 'X' | 'O'))
}

/// Whether text in brackets or before a colon may be speech, with those signs as mere punctuation.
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
