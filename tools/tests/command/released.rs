//! Stored folders must open in every later release, so the records here are never updated.

use serde_json::json;

use crate::common::{Folder, assert_has};

const SENTENCES: &str = r#"["만일 1행 2열이 X라면 X가 이겼습니다.", "아니라면 O가 이겼습니다."]"#;

/// `source` has the keys that differ between the tests.
fn with_format_2(source: &str) -> Folder {
    let record = format!(
        r#"{{"format": 2, "strategy": "weights", "havana_mark": "X", "transcript": {SENTENCES},
            "source": {{"path": "a.srt", "digest": "0", "unconfirmed_line": null, {source}}}}}"#
    );
    Folder::with("generated/record.json", record)
}

#[test]
fn a_record_of_format_1_opens() {
    let record = format!(
        r#"{{"format": 1, "strategy": "weights", "havana_mark": "O", "transcript": {SENTENCES}}}"#
    );
    let folder = Folder::with("generated/record.json", record);
    folder.generate("").ok();
    assert_has(&folder.read("generated/weights.rs"), &["1, 2, 1, 1,", "b'O'"]);
    assert!(folder.kipagen("derive").ok().starts_with("1 2 1 1"));
    folder.write("game.txt", "12XX O");
    folder.generate("game.txt --check").ok();
}

#[test]
fn a_record_of_format_2_with_a_doubt_opens_whole_as_provisional() {
    let folder = with_format_2(
        r#""answers": ["0:00-0:05=12XX"],
        "doubt": "the cells (row 1, column 2) and (row 3, column 4) could have each other's weights",
        "repairs": [
            {"line": 3, "time": "0:01", "heard": "11XX\u001b[2J", "read_as": "만일 1행 2열이 X라면 X가 이겼습니다.", "answered": true},
            {"line": 5, "time": "0:07", "heard": "", "read_as": "아니라면 O가 이겼습니다. … (13 sentences)", "answered": false}
        ],
        "questions": [{
            "at": "0:03-0:09", "start": 3, "end": 9, "line": 7, "heard": "11O … [21X]",
            "choices": ["만일 2행 1열이 X라면,", "만일 2행 2열이 X라면,"],
            "ask": "What is said at 0:03-0:09? The transcript has: 11O … [21X]. At each … you will hear more than that. Is the one in brackets 21X or 22X?"
        }]"#,
    );
    // The second round reads what the first has written in today's format.
    for _ in 0..2 {
        let report = folder.kipagen("derive --json").json();
        assert_eq!(report["settled"], false);
        assert_eq!(report["answers"], json!(["0:00-0:05=12XX"]));
        assert_eq!(report["repairs"][1]["read_as"], "아니라면 O가 이겼습니다. … (13 sentences)");
        assert_eq!(report["questions"][0]["heard"], "11O … [21X]");
        assert_eq!(report["questions"][0]["choices"][1], "만일 2행 2열이 X라면,");
        assert_has(
            &folder.kipagen("derive --show-repairs --lang ko").stderr,
            &["1행 2열과 3행 4열의 가중치", "11XX\u{fffd}", "(모두 13문장)", "0:03-0:09에서"],
        );
        assert_has(&folder.generate("").ok(), &["PROVISIONAL"]);
    }
}

#[test]
fn a_record_of_format_2_is_settled_unless_a_doubt_or_a_lone_answer_decided() {
    let repair = r#"{"line": 1, "time": null, "heard": "11XX", "answered": true,
        "read_as": "만일 1행 2열이 X라면 X가 이겼습니다."}"#;
    let unnamed = r#""the cell (row 1, column 1) is never named, so nothing shows if another is always misheard in its place""#;
    for (answers, doubt, repairs, is_settled) in [
        ("", "null", "", true),
        ("", unnamed, "", true),
        ("", r#""nothing confirms the mark in the first sentence""#, "", false),
        (r#""1=12XX""#, "null", repair, false),
        (r#""1=12XX", "1=12XX""#, "null", repair, true),
    ] {
        let source = format!(
            r#""answers": [{answers}], "doubt": {doubt}, "repairs": [{repairs}], "questions": []"#
        );
        let report = with_format_2(&source).kipagen("derive --json").json();
        assert_eq!(report["settled"], is_settled, "{source}");
    }
}
