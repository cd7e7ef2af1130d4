//! JSON and JSON Lines: json3, youtube-transcript-api, Whisper and its kin. Any record with a `text`
//! is a cue, at whatever depth.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::time::{self, Units};
use super::{
    Cues, LineCounter, MAX_DEPTH, MAX_LINES, WHERE_TO_GET_ONE, broken, markup, python, too_deep,
};
use crate::problem::{Problem, Time};

/// Titles and logs may take so many lines above the first record.
const HEADER_LINES: usize = 50;
/// These say the same again word by word, or are not said at all.
const UNSPOKEN: [&str; 8] =
    ["words", "tokens", "metadata", "meta", "description", "chapters", "styles", "regions"];

pub fn starts(text: &str) -> bool {
    let mut rest = text.trim_start();
    for line in rest.split_inclusive('\n').take(HEADER_LINES) {
        // Below other text, it takes a caption's keys to tell a record from a sound tag.
        let is_first = rest.len() == text.trim_start().len();
        let has_keys = || {
            rest.lines()
                .take(HEADER_LINES)
                .any(|it| it.contains("text") || it.contains("utf8") || it.contains("\"events"))
        };
        if python::opens(rest) && (is_first || has_keys()) {
            return true;
        } else if line.contains("라면") && !line.starts_with(['#', '/']) {
            break;
        }
        rest = &rest[line.len()..];
    }
    false
}

/// Parts of the source. A time is empty if it is not given.
#[derive(Clone, Copy, Default)]
struct Record<'a> {
    /// With its quotes and escapes.
    text: &'a str,
    start: &'a str,
    end: &'a str,
    end_is_duration: bool,
    in_millis: bool,
    /// It is the rest of the record before.
    continues: bool,
}

/// The records within one value.
#[derive(Default)]
struct Found<'a> {
    records: Vec<Record<'a>>,
    /// How far down the first lies.
    depth: usize,
}

impl<'a> Found<'a> {
    /// In which Korean counts most, since a translation may stand beside it.
    fn size(&self) -> usize {
        let size = |text: &str| {
            text.len()
                + 8 * (text.chars().filter(|it| !it.is_ascii()).count()
                    + text.matches("\\u").count())
        };
        self.records.iter().map(|record| size(record.text)).sum()
    }

    fn is_timed(&self) -> bool {
        self.records.first().is_some_and(|record| !record.start.is_empty())
    }

    /// Takes the value of another key: as the next part if it starts later, and else as another copy.
    fn merge(&mut self, other: Found<'a>) {
        let seconds = |it: &Record| {
            it.start.parse().ok().or(time::precise(it.start).map(|it| it.0.seconds()))
        };
        let ends = [self.records.first(), self.records.last(), other.records.first()];
        let [Some(first), Some(last), Some(next)] = ends.map(|it| it.map(seconds)) else {
            return if self.records.is_empty() {
                *self = other
            };
        };
        let is_better = match (self.is_timed(), other.is_timed()) {
            (false, false) => return self.records.extend(other.records),
            (true, true) if next >= last && next > first => {
                return self.records.extend(other.records);
            }
            (true, true) if other.depth < self.depth => 2 * other.size() > self.size(),
            (true, true) => {
                other.records.len() * 2 > self.records.len() && 2 * other.size() > 3 * self.size()
            }
            (_, is_timed) => is_timed,
        };
        if is_better {
            *self = other;
        }
    }
}

/// Walks a value that lies so deep.
#[derive(Clone, Copy)]
struct Walk(usize);

impl<'de> DeserializeSeed<'de> for Walk {
    type Value = Found<'de>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Found<'de>, D::Error> {
        if self.0 > MAX_DEPTH { Err(Error::custom(too_deep())) } else { json.deserialize_any(self) }
    }
}

macro_rules! no_records_in {
    ($($visit:ident($($kind:ty)?))*) => {
        $(fn $visit<E>(self, $(_: $kind)?) -> Result<Found<'de>, E> { Ok(Found::default()) })*
    };
}

impl<'de> Visitor<'de> for Walk {
    type Value = Found<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    no_records_in!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Found<'de>, A::Error> {
        let mut all = Found::default();
        while let Some(found) = items.next_element_seed(Walk(self.0 + 1))? {
            all.depth = if all.records.is_empty() { found.depth } else { all.depth };
            // One more than the limit is enough to refuse the file.
            all.records.extend(found.records.into_iter().take(MAX_LINES + 1 - all.records.len()));
        }
        Ok(all)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Found<'de>, A::Error> {
        let (mut own, mut parts) = (Record::default(), Found::default());
        while let Some(key) = entries.next_key::<String>()? {
            let key = key.to_ascii_lowercase().replace('_', "");
            let mut raw = || entries.next_value::<&RawValue>().map(RawValue::get);
            let scalar = |raw: &'de str| raw.trim_matches(['"', '[', ']']);
            own.in_millis |= matches!(&*key, "tstartms" | "startms" | "offsets");
            match &*key {
                "text" | "utf8" => {
                    own.text = Some(raw()?).filter(|raw| raw.starts_with('"')).unwrap_or("");
                    own.continues = key == "utf8";
                }
                "start" | "starttime" | "begin" | "offset" | "tstartms" | "startms" => {
                    own.start = scalar(raw()?)
                }
                "end" | "endtime" | "endms" => {
                    (own.end, own.end_is_duration) = (scalar(raw()?), false)
                }
                "duration" | "dur" | "ddurationms" if own.end.is_empty() => {
                    (own.end, own.end_is_duration) = (scalar(raw()?), true)
                }
                // `[1.5, 3]`, `{"from": "00:00:01,500", "to": …}` or a lone time.
                "timestamp" | "timestamps" | "offsets" => {
                    [own.start, own.end] = pair(raw()?).map(scalar)
                }
                key if UNSPOKEN.contains(&key) => _ = entries.next_value::<IgnoredAny>()?,
                _ => parts.merge(entries.next_value_seed(Walk(self.0 + 1))?),
            }
        }
        let is_spoken = own.text.len() > 2;
        let own_alone = Found { records: Vec::from_iter(is_spoken.then_some(own)), depth: self.0 };
        if parts.is_timed() {
            return Ok(parts);
        } else if parts.records.is_empty() || 2 * parts.size() < own_alone.size() {
            return Ok(own_alone);
        } else if !own.start.is_empty() {
            parts.records[0] = Record { text: parts.records[0].text, continues: false, ..own };
        }
        Ok(parts)
    }
}

fn pair(raw: &str) -> [&str; 2] {
    #[derive(serde::Deserialize)]
    struct Pair<'a> {
        #[serde(borrow)]
        from: &'a RawValue,
        to: &'a RawValue,
    }
    serde_json::from_str(raw).map_or([raw, ""], |Pair { from, to }| [from.get(), to.get()])
}

/// The error is a line and a cause.
fn records(json: &str) -> Result<Vec<Record<'_>>, (u32, String)> {
    let failure = |first_line: u32, error: serde_json::Error| {
        let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
        (first_line + error.line() as u32 - 1, cause)
    };
    let mut records = Vec::new();
    for document in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
        let document = document.map_err(|error| failure(1, error))?.get();
        let found = Walk(0).deserialize(&mut serde_json::Deserializer::from_str(document));
        let found = found.map_err(|error| {
            failure(LineCounter::new(json).line_at(offset(json, document)), error)
        })?;
        records.extend(found.records.into_iter().take(MAX_LINES + 1 - records.len()));
    }
    Ok(records)
}

fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub fn read(text: &str, cues: &mut Cues) -> Result<&'static str, Problem> {
    if let Ok(records) = records(text) {
        return show(text, &records, cues).map(|()| "JSON");
    }
    let (json, format) = python::as_json(text)?;
    let records = records(&json).map_err(|(line, cause)| broken(format, line, &cause))?;
    show(&json, &records, cues).map(|()| format)
}

fn show(json: &str, records: &[Record], cues: &mut Cues) -> Result<(), Problem> {
    if records.is_empty() {
        let message = "this seems to be JSON without captions: no `text` or `utf8` holds any";
        return Err(Problem::new(message).help(WHERE_TO_GET_ONE));
    } else if records.len() > MAX_LINES {
        return Err(super::too_many_lines());
    }
    // JSON has no separators for thousands, so a point always means seconds.
    let has_fractions =
        records.iter().any(|record| record.start.contains('.') || record.end.contains('.'));
    let mut units = Units::default();
    for record in records.iter().filter(|_| !has_fractions) {
        [record.start, record.end]
            .iter()
            .take(2 - usize::from(record.end_is_duration))
            .for_each(|it| units.note(it));
    }
    let mut lines = LineCounter::new(json);
    for parts in records.chunk_by(|_, next| next.continues) {
        let record = &parts[0];
        let time = |text: &str| match text.parse::<f64>() {
            Ok(millis) if record.in_millis => time::from_seconds(millis / 1000.0),
            Ok(seconds) if has_fractions => time::from_seconds(seconds),
            _ => units.time(text),
        };
        let (start, end) = (time(record.start), time(record.end));
        let after = |(start, length): (Time, Time)| Time {
            millis: start.millis.saturating_add(length.millis),
        };
        cues.open(start, if record.end_is_duration { start.zip(end).map(after) } else { end });
        let unquoted = |part: &Record| {
            serde_json::from_str(part.text)
                .unwrap_or_else(|_| python::unescaped(part.text.trim_matches('"')))
        };
        let said: String = parts.iter().map::<String, _>(unquoted).collect();
        cues.show(lines.line_at(offset(json, record.text)), &markup::plain(&said));
    }
    Ok(())
}
