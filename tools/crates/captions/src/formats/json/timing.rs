//! Finds a phrase's times among the values that stand beside it.

use super::fields::{Field, Fields, Role, TUPLE, written_seconds};
use super::phrase::Phrase;
use super::syntax::Value;
use crate::time::unit;

/// A number that may be a time.
struct Tick<'a> {
    field: &'a Field,
    key: &'a str,
    number: f64,
    /// None if the pace of speech has to tell.
    per_second: Option<f64>,
}

/// Times `phrases` by the values `beside` them.
pub fn set_times(phrases: &mut [Phrase], beside: &[&Value], fields: &Fields) {
    let mut ticks = Vec::new();
    for value in beside {
        add_ticks(value, fields, &mut ticks);
    }
    // `start` is likelier than `originalStart`. Of two without names, the start is the earlier.
    ticks.sort_by_key(|tick| (tick.field.role, tick.key.len(), tick.number.to_bits()));
    let Some(lead) = ticks.first() else { return };
    if lead.field.role > Role::End {
        return;
    }
    let end = ticks.iter().find(|tick| tick.field.role >= Role::End);
    let is_length = |tick: &Tick| tick.field.role == Role::Length;

    let length = match end {
        Some(length) if is_length(length) => length.number,
        Some(end) => end.number - lead.number,
        None => 0.0,
    };
    let span = lead.field.rise.unwrap_or(0.0) + length;
    let per_second =
        lead.per_second.unwrap_or_else(|| unit::per_second(span, fields.letters, lead.number));
    let seconds = |tick: &Tick| tick.number / tick.per_second.unwrap_or(per_second);
    let start = if lead.field.role < Role::End { Some(seconds(lead)) } else { None };
    let end =
        end.map(|end| if is_length(end) { seconds(lead) + seconds(end) } else { seconds(end) });

    if let Some(start) = start
        && lead.field.numbers.len() > 1
    {
        make_absolute(phrases, start);
    }
    let first = &mut phrases[0];
    if first.start.is_none() {
        first.start = start;
        first.end = end.or(first.end);
    }
}

/// Words whose times are far earlier than the `start` of their phrase are counted from it.
fn make_absolute(words: &mut [Phrase], start: f64) {
    if words.iter().find_map(|word| word.start).is_some_and(|first| first < start / 2.0) {
        for word in words {
            word.start = word.start.map(|offset| start + offset);
            word.end = word.end.map(|offset| start + offset);
        }
    }
}

/// Adds `value` if it can be a time, or else the times within one such as `timestamp: [1.5, 3]`.
fn add_ticks<'a>(value: &'a Value, fields: &'a Fields, ticks: &mut Vec<Tick<'a>>) {
    let field = fields.of(value);
    let part = |name| value.items.iter().find(|item| item.key == name)?.text.parse::<f64>().ok();
    let (number, per_second) = match (value.text.parse(), part("seconds"), part("nanos")) {
        (Ok(number), ..) => (Some(number), if field.in_millis { Some(1000.0) } else { None }),
        (_, None, None) => (written_seconds(&value.text), Some(1.0)),
        (_, seconds, nanos) => {
            (Some(seconds.unwrap_or(0.0) + nanos.unwrap_or(0.0) / 1e9), Some(1.0))
        }
    };
    match number {
        Some(number) if number >= 0.0 && field.rise.is_some() => {
            ticks.push(Tick { field, key: &value.key, number, per_second });
        }
        _ if value.items.len() <= TUPLE => {
            for item in &value.items {
                add_ticks(item, fields, ticks);
            }
        }
        _ => {}
    }
}
