//! One copy of the speech: the words of the best written, at the times of the most finely timed.

use std::cmp::Reverse;

use super::fields::{Field, Fields, Role, TUPLE, rule_letters};
use super::notation::Value;
use crate::formats::time;

/// Times are in seconds.
#[derive(Clone, Copy, Default)]
pub struct Phrase<'a> {
    pub text: &'a str,
    pub line: u32,
    pub start: Option<f64>,
    pub end: Option<f64>,
    /// It is a further word of the phrase before. A word alone on a line could pass for a title.
    pub continues_line: bool,
}

pub struct Speech<'a> {
    /// Never empty.
    pub phrases: Vec<Phrase<'a>>,
    field: &'a Field,
    /// In letters of the rule.
    size: usize,
}

/// None if there is no speech in `value`.
pub fn within<'a>(value: &'a Value<'a>, fields: &'a Fields) -> Option<Speech<'a>> {
    if value.items.is_empty() {
        let (text, field) = (&*value.text, fields.of(value));
        let phrase = Phrase { text, line: value.line, ..Phrase::default() };
        let is_spoken = field.is_speech && !matches!(text.trim(), "" | "null" | "None");
        return is_spoken.then(|| Speech {
            phrases: vec![phrase],
            field,
            size: rule_letters(text),
        });
    }
    let (mut copies, mut last_field, mut beside) = (Vec::<Speech>::new(), None, Vec::new());
    for item in &value.items {
        let Some(mut speech) = within(item, fields) else {
            beside.push(item);
            continue;
        };
        let is_next_item = last_field.replace(item.field) == Some(item.field);
        if let [word] = &mut speech.phrases[..] {
            // In shorthand, a line break carries meaning.
            word.continues_line =
                is_next_item && !speech.field.holds_phrases() && speech.field.is_korean;
        }
        match copies.last_mut() {
            Some(last) if speech.follows(last, is_next_item) => {
                last.phrases.append(&mut speech.phrases);
                last.size += speech.size;
            }
            _ => copies.push(speech),
        }
    }
    // A list of times may stand beside a list of as many words.
    let is_times =
        |list: &&&Value| list.items.len() > TUPLE && fields.of(&list.items[0]).rise.is_some();
    for times in beside.iter().filter(is_times).take(TUPLE) {
        for copy in copies.iter_mut().filter(|it| it.phrases.len() == times.items.len()) {
            for (phrase, time) in copy.phrases.chunks_mut(1).zip(&times.items) {
                set_times(phrase, &[time], fields);
            }
        }
    }
    let mut speech = merged(copies)?;
    set_times(&mut speech.phrases, &beside, fields);
    Some(speech)
}

/// The best of the copies, timed by the finest. One of under half the size is only an excerpt.
fn merged(mut copies: Vec<Speech<'_>>) -> Option<Speech<'_>> {
    let largest = copies.iter().map(|copy| copy.size).max()?;
    copies.retain(|copy| 2 * copy.size >= largest);
    if copies.len() == 1 {
        return copies.pop();
    }
    let merit = |copy: &Speech| {
        let (field, is_timed) = (copy.field, copy.starts().next().is_some());
        (field.holds_phrases(), is_timed, Reverse(field.depth), field.rule_share().to_bits())
    };
    let best = (0..copies.len()).min_by_key(|&index| Reverse(merit(&copies[index])))?;
    let mut best = copies.swap_remove(best);
    let finest = copies.iter().max_by_key(|copy| copy.starts().count())?;
    if finest.starts().count() > best.starts().count() {
        best.time_by(finest);
    }
    Some(best)
}

impl Speech<'_> {
    fn starts(&self) -> impl Iterator<Item = f64> {
        self.phrases.iter().filter_map(|phrase| phrase.start)
    }

    /// Whether it goes on from `earlier`, rather than saying the same again. The items of a list go
    /// on unless they span the same time, and other fields only if they start later.
    fn follows(&self, earlier: &Speech, is_next_item: bool) -> bool {
        let span = |speech: &Speech| speech.phrases[0].start.zip(speech.phrases.last()?.start);
        match span(self).zip(span(earlier)) {
            Some((own, other)) if is_next_item => own != other || own.0 == own.1,
            Some((own, other)) => own.0 > other.1,
            None => is_next_item,
        }
    }

    /// Cuts the phrases at the words where `clock` has a time, by their share of the whole length.
    fn time_by(&mut self, clock: &Speech) {
        let (mut ticks, mut now) = (clock.phrases.iter(), clock.starts().next());
        let (mut own_size, mut clock_size) = (0, 0);
        for phrase in std::mem::take(&mut self.phrases) {
            let mut cuts = Vec::new();
            for word in phrase.text.split_whitespace() {
                while clock_size * self.size as u64 <= own_size * clock.size as u64
                    && let Some(tick) = ticks.next()
                {
                    now = tick.start.or(now);
                    clock_size += rule_letters(tick.text) as u64;
                }
                own_size += rule_letters(word) as u64;
                if cuts.last().is_none_or(|&(_, start)| start != now) {
                    cuts.push((word.as_ptr().addr() - phrase.text.as_ptr().addr(), now));
                }
            }
            for (index, &(from, start)) in cuts.iter().enumerate() {
                let to = cuts.get(index + 1).map_or(phrase.text.len(), |next| next.0);
                let (text, continues_line) =
                    (&phrase.text[from..to], index > 0 || phrase.continues_line);
                self.phrases.push(Phrase { text, start, end: None, continues_line, ..phrase });
            }
        }
    }
}

/// A number that may be a time.
struct Stamp<'a> {
    field: &'a Field,
    key: &'a str,
    number: f64,
    /// None if the pace of speech has to tell.
    per_second: Option<f64>,
}

/// Adds `value` if it can be a time, or else the times in one such as `timestamp: [1.5, 3]`.
fn stamps<'a>(value: &'a Value, fields: &'a Fields, found: &mut Vec<Stamp<'a>>) {
    let (field, key) = (fields.of(value), &*value.key);
    let part = |name| value.items.iter().find(|it| it.key == name)?.text.parse::<f64>().ok();
    let (number, per_second) = match (value.text.parse(), part("seconds"), part("nanos")) {
        (Ok(number), ..) => (Some(number), field.in_millis.then_some(1000.0)),
        (_, None, None) => (time::with_units(&value.text), Some(1.0)),
        (_, seconds, nanos) => {
            (Some(seconds.unwrap_or(0.0) + nanos.unwrap_or(0.0) / 1e9), Some(1.0))
        }
    };
    match number.filter(|&number| number >= 0.0 && field.rise.is_some()) {
        Some(number) => found.push(Stamp { field, key, number, per_second }),
        None if value.items.len() <= TUPLE => {
            value.items.iter().for_each(|item| stamps(item, fields, found));
        }
        None => {}
    }
}

/// Times `phrases` by the values `beside` them.
fn set_times(phrases: &mut [Phrase], beside: &[&Value], fields: &Fields) {
    let mut found = Vec::new();
    beside.iter().for_each(|value| stamps(value, fields, &mut found));
    // `start` is likelier than `originalStart`. Of two without names, the start is the earlier.
    found.sort_by_key(|it| (it.field.role, it.key.len(), it.number.to_bits()));
    let start = found.first().filter(|it| it.field.role < Role::End);
    let end = found.iter().find(|it| it.field.role >= Role::End);
    let Some(lead) = start.or(end.filter(|it| it.field.role == Role::End)) else { return };

    let is_length = |stamp: &Stamp| stamp.field.role == Role::Length;
    let length = end.map_or(0.0, |it| it.number - if is_length(it) { 0.0 } else { lead.number });
    let span = lead.field.rise.unwrap_or(0.0) + length;
    let unit =
        lead.per_second.unwrap_or_else(|| time::per_second(span, fields.letters, lead.number));
    let seconds = |stamp: &Stamp| stamp.number / stamp.per_second.unwrap_or(unit);
    let start = start.map(seconds);
    let end = end.map(|it| seconds(it) + if is_length(it) { seconds(lead) } else { 0.0 });

    // Words may count from the start of their phrase.
    let first = phrases.iter().find_map(|phrase| phrase.start);
    if let Some((start, first)) = start.zip(first)
        && first < start / 2.0
        && lead.field.numbers.len() > 1
    {
        for Phrase { start: own, end, .. } in phrases.iter_mut() {
            own.iter_mut().chain(end).for_each(|time| *time += start);
        }
    }
    if phrases[0].start.is_none() {
        (phrases[0].start, phrases[0].end) = (start, end.or(phrases[0].end));
    }
}
