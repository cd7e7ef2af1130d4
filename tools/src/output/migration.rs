//! Folders that earlier releases wrote. Nothing else knows their formats or their wording.
//!
//! Format 1 has no `source`. Format 2 has its doubt as an English sentence, and neither says whether
//! the result is settled or what its files held.

use kipagen_repair::doubts::Matter;
use kipagen_rule::board::Cell;
use serde_json::{Value, json};

use super::record::{FORMAT, Record};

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

pub fn upgrade(mut record: Value) -> serde_json::Result<Record> {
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
        // Answers could be given to a record's own sentences, which are no transcript to follow.
        if source["path"].as_str().is_some_and(|path| path.ends_with("record.json")) {
            source["path"] = json!("-");
        }
    }
    record["format"] = json!(FORMAT);
    record["settled"] = json!(is_settled);
    serde_json::from_value(record)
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
