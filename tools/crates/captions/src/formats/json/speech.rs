//! One copy of the speech: the words of the best written, at the times of the most finely timed.

use std::cmp::Reverse;

use super::fields::{Field, Fields, TUPLE, rule_letters};
use super::phrase::Phrase;
use super::syntax::Value;
use super::timing::set_times;

/// Two forms of the same speech differ in size by less than this share, whatever their spelling.
const SIZE_TOLERANCE: f64 = 0.2;
/// A shorter passage may come again by chance. In letters of the rule, it is about two sentences.
const SHORTEST_RETELLING: usize = 30;

/// The phrases of all `documents`, with each word once.
pub fn phrases<'a>(documents: &'a [Value<'a>], fields: &'a Fields) -> Vec<Phrase<'a>> {
    let mut all = documents.iter().filter_map(|document| within(document, fields));
    let Some(mut whole) = all.next() else { return Vec::new() };
    for speech in all {
        // A second copy in the same form was pasted by the user, who is told of that later.
        if !speech.has_form_of(&whole) && speech.retelling_of(&whole) == Some(Relation::Copy) {
            whole = merged(whole, vec![speech]);
        } else {
            whole.append(speech);
        }
    }
    whole.phrases
}

struct Speech<'a> {
    /// Never empty.
    phrases: Vec<Phrase<'a>>,
    field: &'a Field,
    /// In letters of the rule.
    size: usize,
}

/// What a stretch of speech is to the one before it.
#[derive(PartialEq)]
enum Relation {
    /// It goes on from there.
    Sequel,
    /// It says the same again.
    Copy,
    /// It says the same again, and then goes on.
    LongerCopy,
}

/// None if there is no speech in `value`.
fn within<'a>(value: &'a Value<'a>, fields: &'a Fields) -> Option<Speech<'a>> {
    if value.items.is_empty() {
        return Speech::of_string(value, fields.of(value));
    }
    let mut copies: Vec<Speech> = Vec::new();
    let mut beside = Vec::new();
    let mut last_field = None;
    for item in &value.items {
        let Some(mut speech) = within(item, fields) else {
            beside.push(item);
            continue;
        };
        let is_next_item = last_field.replace(item.field) == Some(item.field);
        if let [word] = &mut speech.phrases[..] {
            // Shorthand keeps its lines, since a line break carries meaning there.
            word.continues_line =
                is_next_item && !speech.field.holds_phrases() && speech.field.is_korean;
        }
        let Some(last) = copies.last_mut() else {
            copies.push(speech);
            continue;
        };
        let retelling = if is_next_item { speech.retelling_of(last) } else { None };
        match retelling.unwrap_or_else(|| speech.relation_by_clock(last, is_next_item)) {
            Relation::Sequel => last.append(speech),
            Relation::Copy => copies.push(speech),
            Relation::LongerCopy => *last = speech,
        }
    }
    time_by_lists(&mut copies, &beside, fields);
    let mut copies = copies.into_iter();
    let mut speech = merged(copies.next()?, copies.collect());
    set_times(&mut speech.phrases, &beside, fields);
    Some(speech)
}

/// A list of times may stand beside a list of as many words.
fn time_by_lists(copies: &mut [Speech], beside: &[&Value], fields: &Fields) {
    let is_clock =
        |list: &Value| list.items.len() > TUPLE && fields.of(&list.items[0]).rise.is_some();
    for times in beside.iter().filter(|list| is_clock(list)).take(TUPLE) {
        for copy in copies.iter_mut().filter(|copy| copy.phrases.len() == times.items.len()) {
            for (phrase, time) in copy.phrases.chunks_mut(1).zip(&times.items) {
                set_times(phrase, &[time], fields);
            }
        }
    }
}

/// The best of the copies, timed by the finest. One of under half the size is only an excerpt.
fn merged<'a>(first: Speech<'a>, mut copies: Vec<Speech<'a>>) -> Speech<'a> {
    if copies.is_empty() {
        return first;
    }
    copies.insert(0, first);
    let largest = copies.iter().map(|copy| copy.size).max().unwrap_or(0);
    copies.retain(|copy| 2 * copy.size >= largest);
    let merit = |copy: &Speech| {
        let field = copy.field;
        let is_timed = copy.starts().next().is_some();
        (field.holds_phrases(), is_timed, Reverse(field.depth), field.rule_share().to_bits())
    };
    let best = (0..copies.len()).min_by_key(|&index| Reverse(merit(&copies[index])));
    let mut best = copies.swap_remove(best.unwrap_or(0));
    if let Some(finest) = copies.iter().max_by_key(|copy| copy.starts().count())
        && finest.starts().count() > best.starts().count()
    {
        best.time_by(finest);
    }
    best
}

impl<'a> Speech<'a> {
    fn of_string(value: &'a Value, field: &'a Field) -> Option<Speech<'a>> {
        let text = &*value.text;
        if !field.is_speech || matches!(text.trim(), "" | "null" | "None") {
            return None;
        }
        let phrase = Phrase { text, line: value.line, ..Phrase::default() };
        Some(Speech { phrases: vec![phrase], field, size: rule_letters(text) })
    }

    fn append(&mut self, mut sequel: Speech<'a>) {
        self.phrases.append(&mut sequel.phrases);
        self.size += sequel.size;
    }

    fn starts(&self) -> impl DoubleEndedIterator<Item = f64> {
        self.phrases.iter().filter_map(|phrase| phrase.start)
    }

    fn has_form_of(&self, other: &Speech) -> bool {
        std::ptr::eq(self.field, other.field)
    }

    /// Some if it tells all of `earlier` again. With speaker labels, Google ends its list of phrases
    /// with an item that has all their words, or gives each item all the words so far.
    fn retelling_of(&self, earlier: &Speech) -> Option<Relation> {
        let ratio = self.size as f64 / earlier.size as f64;
        if ratio < 1.0 - SIZE_TOLERANCE || earlier.size < SHORTEST_RETELLING {
            return None;
        }
        if let (Some(own), Some(latest)) = (self.starts().next(), earlier.starts().next_back())
            && own > latest
        {
            return None;
        }
        let lists_words = earlier.field.holds_phrases() && !self.field.holds_phrases();
        let mut letters = self.letters();
        let opens_alike = earlier.letters().all(|letter| letters.next() == Some(letter));
        if opens_alike && (lists_words || earlier.phrases.len() > 1) {
            Some(if letters.next().is_some() { Relation::LongerCopy } else { Relation::Copy })
        } else if lists_words && ratio < 1.0 + SIZE_TOLERANCE {
            Some(Relation::Copy)
        } else {
            None
        }
    }

    /// The items of a list go on unless they span the same time. Other fields go on only if they
    /// start later.
    fn relation_by_clock(&self, earlier: &Speech, is_next_item: bool) -> Relation {
        let span = |speech: &Speech| Some(speech.phrases[0].start?..speech.phrases.last()?.start?);
        let goes_on = match (span(self), span(earlier)) {
            (Some(own), Some(other)) if is_next_item => own != other || own.start == own.end,
            (Some(own), Some(other)) => own.start > other.end,
            _ => is_next_item,
        };
        if goes_on { Relation::Sequel } else { Relation::Copy }
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        let symbols = self.phrases.iter().flat_map(|phrase| phrase.text.chars());
        symbols.filter(|symbol| symbol.is_alphanumeric()).map(|letter| letter.to_ascii_uppercase())
    }

    /// Cuts the phrases at the words where `clock` has a time, by their share of the whole length.
    fn time_by(&mut self, clock: &Speech) {
        let mut clock_phrases = clock.phrases.iter();
        let mut now = clock.starts().next();
        let mut own_passed = 0;
        let mut clock_passed = 0;
        for phrase in std::mem::take(&mut self.phrases) {
            let mut cuts = Vec::new();
            for word in phrase.text.split_whitespace() {
                while clock_passed * self.size as u64 <= own_passed * clock.size as u64
                    && let Some(timed) = clock_phrases.next()
                {
                    now = timed.start.or(now);
                    clock_passed += rule_letters(timed.text) as u64;
                }
                own_passed += rule_letters(word) as u64;
                if cuts.last().is_none_or(|&(_, start)| start != now) {
                    cuts.push((word.as_ptr().addr() - phrase.text.as_ptr().addr(), now));
                }
            }
            for (index, &(from, start)) in cuts.iter().enumerate() {
                let to = cuts.get(index + 1).map_or(phrase.text.len(), |&(next, _)| next);
                let text = &phrase.text[from..to];
                let continues_line = index > 0 || phrase.continues_line;
                self.phrases.push(Phrase { text, start, end: None, continues_line, ..phrase });
            }
        }
    }
}
