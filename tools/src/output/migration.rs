//! Folders that earlier releases wrote. Nothing else knows their formats or their wording.
//!
//! Format 1 has no `source`. Format 2 has its doubt, repairs and questions as they were worded.
//! Neither says whether the result is settled, or what its files held.

use anyhow::{Result, anyhow, ensure};
use kipagen_captions::sentences;
use kipagen_inquiry::{At, Matter, Task};
use kipagen_printable::printable;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::{Sentence, in_shorthand};
use serde_json::{Value, json};

use super::record::{FORMAT, Record, RecordFile};

/// The digests of runner.rs and bracket.rs from the last release that recorded none. Its other files
/// are as today's.
const LAST_UNRECORDED: [&str; 2] = ["3e517a5d64a62271", "4d1ad5676b24039c"];
/// The same from the releases before it, whose other files were worded differently.
const OLDER: [&str; 4] =
    ["c4728591b9ea0f42", "6fc2a1f5107aac59", "2d275b8fdb732b28", "14343e595f570dd2"];

pub fn is_released(digest: &str) -> bool {
    LAST_UNRECORDED.contains(&digest) || is_of_older_release(digest)
}

pub fn is_of_older_release(digest: &str) -> bool {
    OLDER.contains(&digest)
}

/// A record of any format. It is an error if that is the format of a later release.
pub fn read(bytes: &[u8], name: &str) -> Result<RecordFile> {
    // Every run reads the record, and checking its Korean string by string would take the longest.
    if let Ok(text) = simdutf8::basic::from_utf8(bytes)
        && let Ok(record @ Record { format: FORMAT, .. }) = serde_json::from_str(text)
    {
        return Ok(RecordFile::Sound(Box::new(record)));
    }
    let json: serde_json::Result<Value> = serde_json::from_slice(bytes);
    let format = json.as_ref().ok().and_then(|json| json["format"].as_u64()).unwrap_or(FORMAT);
    ensure!(
        (1..=FORMAT).contains(&format),
        "{name} has format {format}, and this kipagen knows only 1 to {FORMAT}; upgrade it"
    );
    let record = match json {
        Ok(json) if format < FORMAT => upgrade(json),
        _ => serde_json::from_slice(bytes),
    };
    Ok(match record {
        Ok(record) => RecordFile::Sound(Box::new(record)),
        Err(cause) => RecordFile::Damaged(anyhow!(
            "{name} is damaged; run `kipagen generate` with the transcript again: {}",
            printable(&cause.to_string())
        )),
    })
}

fn upgrade(mut record: Value) -> serde_json::Result<Record> {
    let mut is_settled = true;
    if let Some(source) = record.get_mut("source").filter(|source| source.is_object()) {
        let doubt = doubt(source);
        let is_repaired = source["repairs"].as_array().is_some_and(|repairs| !repairs.is_empty());
        is_settled = match doubt {
            None => true,
            Some(Matter::Unnamed(..)) => !is_repaired,
            Some(_) => false,
        };
        source["doubt"] = json!(doubt);
        source["repairs"] = list(&source["repairs"]).map(repair).collect();
        source["questions"] = list(&source["questions"]).map(question).collect();
        // Answers could be given to a record's own sentences, which are no transcript to follow.
        if source["path"].as_str().is_some_and(|path| path.ends_with("record.json")) {
            source["path"] = json!("-");
        }
    }
    record["format"] = json!(FORMAT);
    record["settled"] = json!(is_settled);
    serde_json::from_value(record)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn repair(old: &Value) -> Value {
    let at = old["time"].as_str().and_then(|time| time.parse::<At>().ok());
    let read_as = old["read_as"].as_str().unwrap_or_default();
    let shortened = read_as.strip_suffix(" sentences)").and_then(|start| start.rsplit_once(" … ("));
    let (shown, count) = match shortened {
        Some((shown, count)) => (shown, count.parse::<usize>().ok()),
        None => (read_as, None),
    };
    json!({
        "line": old["line"],
        "second": at.and_then(|at| Some(*at.seconds()?.start())),
        "heard": old["heard"],
        "read_as": {"shown": shown, "count": count},
        "answered": old["answered"],
    })
}

/// Its choices had the likeliest first, and its passage had that sentence's place in brackets.
fn question(old: &Value) -> Value {
    let [ask, heard] = ["ask", "heard"].map(|key| old[key].as_str().unwrap_or_default());
    let mut choices: Vec<Sentence> =
        serde_json::from_value(old["choices"].clone()).unwrap_or_default();
    let around = heard.split_once('[').zip(heard.split_once(']'));
    let task = match (choices.first(), around) {
        (Some(&likeliest), Some(((before, _), (_, after)))) => Task::Gap {
            before: shorthand(before),
            likeliest,
            after: shorthand(after),
            edges: [None; 2],
        },
        _ if ask.contains("cut short") => Task::Ending,
        _ if ask.contains("lost at the brackets") => Task::Loss,
        _ => Task::Passage,
    };
    choices.sort_by_key(|&choice| in_shorthand(&[choice]));
    json!({"at": old["at"], "line": old["line"], "heard": heard, "task": task, "choices": choices})
}

/// The words that are sentences. Others stood for losses and for unreadable text.
fn shorthand(text: &str) -> Vec<Sentence> {
    let read = text.split(' ').filter_map(|word| sentences::read_typed(word).ok());
    read.flatten().map(|(sentence, _)| sentence).collect()
}

fn doubt(source: &Value) -> Option<Matter> {
    let Some(wording) = source["doubt"].as_str() else { return lone_answer(source) };
    let cells: Vec<Cell> = Cell::all()
        .filter(|cell| wording.contains(&format!("row {}, column {}", cell.row(), cell.column())))
        .collect();
    Some(match cells[..] {
        [_, _, ..] => Matter::Names(cells.iter().map(|cell| cell.bit()).sum()),
        [cell] if wording.contains("never named") => Matter::Unnamed(cell, cell),
        [cell] if wording.contains("asked about twice") => Matter::AskedTwice(cell),
        [cell] => Matter::Answered(cell),
        [] if wording.contains("the mark") => Matter::Mark,
        [] => Matter::Numbers,
    })
}

/// One answer used to be enough to close a doubt. This is the first cell that it corrected.
fn lone_answer(source: &Value) -> Option<Matter> {
    let [_] = source["answers"].as_array()?[..] else { return None };
    let answered =
        source["repairs"].as_array()?.iter().find(|repair| repair["answered"] == true)?;
    let said = answered["read_as"].as_str()?;
    let place = |cell: &Cell| said.find(&format!("{}행 {}열", cell.row(), cell.column()));
    Cell::all().filter(|cell| place(cell).is_some()).min_by_key(place).map(Matter::Answered)
}
