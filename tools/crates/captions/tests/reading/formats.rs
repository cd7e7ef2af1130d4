//! Each format by a small example, and the files that are refused.

use kipagen_captions::{Damage, Error, FileKind, Limit, MAX_BYTES, read};

use super::{check, show};

#[track_caller]
fn check_refusal(bytes: impl AsRef<[u8]>, expected: impl Into<Error>) {
    assert_eq!(read(bytes.as_ref()).unwrap_err(), expected.into());
}

fn broken(format: &'static str, line: u32, damage: Damage) -> Error {
    Error::Broken { format, line, damage }
}

#[test]
fn a_panel_loses_exactly_the_label_of_its_time() {
    check("0:000초1행\n1:051분 5초4행", &["line 1, at 0:00: 1행", "line 2, at 1:05: 4행"]);
    check("1:00:031시간 3초3행\n2:002분2열", &["line 1, at 1:00:03: 3행", "line 2, at 2:00: 2열"]);
    check("1:01\n1 minute, 1 second\n1행", &["line 3, at 1:01: 1행"]);
    check("0:022 secondsO가\n0:044행", &["line 1, at 0:02: O가", "line 2, at 0:04: 4행"]);
    check("0:03\n3\n행", &["line 2, at 0:03: 3", "line 3, at 0:03: 행"]);
    check("[0:02.5] 만일 (0:07) 4행", &["line 1, at 0:02: 만일", "line 1, at 0:07: 4행"]);
}

#[test]
fn whisper_keeps_its_times() {
    check("[59:58.000 --> 01:00:01.000]  만일", &["line 1, at 59:58: 만일"]);
    check("[61.20s -> 63.00s] 만일", &["line 1, at 1:01: 만일"]);
    check("61200\t63000\t4행", &["line 1, at 1:01: 4행"]);
}

#[test]
fn a_table_may_have_been_through_a_spreadsheet() {
    check("text,start,end\n\"X라면, 만일\",61200,63000", &["line 2, at 1:01: X라면, 만일"]);
    check("\"start\";\"end\";\"text\"\n\"61200\";\"63000\";\"4행\"", &["line 2, at 1:01: 4행"]);
    check("start\tend\ttext\n61.200\t63.000\t4행", &["line 2, at 1:01: 4행"]);
    check("start\tend\ttext\n６１ 200\tinf\t4행", &["line 2, at 1:01: 4행"]);
    check("2,4,X,O", &["line 1: 2,4,X,O"]);
}

#[test]
fn cues_lose_their_names_tags_and_comments() {
    let vtt = "WEBVTT\nKind: captions\n\nNOTE 3행\nis unclear\n\nintro\n00:01.000 --> 00:02.000 line:0\n\
        <v Kipa 2>만일</v> &gt;&gt;\n3\n\n00:02.000 --> 00:03.000\n행";
    check(vtt, &["line 9, at 0:01: 만일 >>", "line 10, at 0:01: 3", "line 13, at 0:02: 행"]);
    let srt = "1\n00:00:01,000 --> 00:00:02,000\n\n{\\an8}<i>만일</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n3";
    check(srt, &["line 4, at 0:01: 만일", "line 8, at 0:02: 3"]);
    let unnumbered = "0:00:01.000,0:00:02.000\n만일\n\n3\n\n0:00:02.000,0:00:03.000\n행";
    check(unnumbered, &["line 2, at 0:01: 만일", "line 4, at 0:01: 3", "line 7, at 0:02: 행"]);
}

#[test]
fn a_line_that_is_said_twice_stays_twice() {
    let cue = |start: &str, end: &str, text: &str| format!("00:{start} --> 00:{end}\n{text}\n\n");
    let rolling = [
        cue("01.000", "02.000", " \n가"),
        cue("02.000", "02.010", "가\n "),
        cue("02.010", "03.000", "가\n가"),
        cue("03.000", "03.010", "가\n "),
        cue("03.010", "04.000", "가\n "),
        cue("04.000", "04.010", " \n "),
        cue("04.010", "05.000", " \n가"),
    ];
    check(
        &rolling.concat(),
        &["line 3, at 0:01: 가", "line 11, at 0:02: 가", "line 27, at 0:04: 가"],
    );
    let still = [cue("01.000", "02.000", "가\n나"), cue("02.000", "03.000", "나\n나")];
    assert_eq!(show(still.concat()).len(), 4);
}

#[test]
fn a_rolling_line_may_come_back_in_another_unicode_form() {
    let file =
        "0:01.0 --> 0:02.0\n만일 X\n\n0:02.0 --> 0:03.0\n\u{1106}\u{1161}\u{11ab}일 Ｘ\n라면";
    check(file, &["line 2, at 0:01: 만일 X", "line 6, at 0:02: 라면"]);
}

#[test]
fn json_gives_each_word_once() {
    let whisper = r#"{"text": "만일 1행", "segments": [
        {"start": 61.5, "text": "\ub9cc\uc77c", "words": [{"text": "만일", "start": 1}]},
        {"text": "1행", "start": 62}]}"#;
    check(whisper, &["line 3, at 1:02: 만일 1행"]);
    check(r#"{"text": "만일", "segments": []}"#, &["line 1: 만일"]);
    let cpp = br#"{"transcription": [{"offsets": {"from": 3000, "to": 4000}, "text": "X?"}]}"#;
    let cpp = cpp.map(|byte| if byte == b'?' { 0xeb } else { byte });
    assert_eq!(show(cpp), ["line 1, at 0:03: X\u{fffd}"]);
    let json3 =
        r#"{"events": [{"id": 1}, {"tStartMs": 2000, "segs": [{"utf8": "만"}, {"utf8": "일"}]}]}"#;
    check(json3, &["line 1, at 0:02: 만 일"]);
    check(r#"[{'text': "it's\xa0", 'start': 2.0}]"#, &["line 1, at 0:02: it's"]);
    check("[FetchedTranscriptSnippet(text='만일', start=2.0)]", &["line 1, at 0:02: 만일"]);
    check("```json\n[{\"text\": \"만일\"}]\n```", &["line 2: 만일"]);
    check("[음악] 만일", &["line 1: [음악] 만일"]);
}

#[test]
fn a_second_copy_in_json_is_not_read() {
    let segments = |text: &str| {
        format!(r#"[{{"start": 1.0, "text": "{text}"}}, {{"start": 2.0, "text": "1행"}}]"#)
    };
    let (old, new) = (segments("만약"), segments("만일"));
    let expected = ["line 1, at 0:02: 만일 1행"];
    check(&format!(r#"{{"ori_dict": {{"segments": {old}}}, "segments": {new}}}"#), &expected);
    check(
        &format!(r#"{{"segments": {new}, "about": {{"text": "3행"}}, "raw": {old}}}"#),
        &expected,
    );
    let parts = r#"{"a": {"start": 1.0, "text": "만일"}, "b": {"start": 2.0, "text": "1행"}}"#;
    check(parts, &["line 1, at 0:01: 만일", "line 1, at 0:02: 1행"]);
    check(
        r#"[{"start": 1.0, "text": "만일", "p": NaN}, {"start": 2.0, "text": "1행"},]"#,
        &expected,
    );
}

#[test]
fn colours_go_even_from_within_a_letter() {
    let letter = "만".as_bytes();
    let coloured =
        [&letter[..2], b"\x1b[0m\x1b[38;5;71m", &letter[2..], "일[0m".as_bytes()].concat();
    assert_eq!(show(coloured), ["line 1: 만일"]);
}

#[test]
fn numbers_that_are_no_times_stay_or_go_as_a_whole() {
    check("1 2 X X\n1 3 X O\nO", &["line 1: 1 2 X X", "line 2: 1 3 X O", "line 3: O"]);
    check("1\t만일\n2\t3행", &["line 1: 만일", "line 2: 3행"]);
    check(
        "[00:01.00][00:05.00]가\n[00:03.00]나",
        &["line 1, at 0:01: 가", "line 2, at 0:03: 나", "line 1, at 0:05: 가"],
    );
}

#[test]
fn xml_is_unescaped_twice() {
    let srv1 =
        "<transcript>\n<text start=\"61.5\">&amp;#47564;일 &amp;gt;&#62;</text></transcript>";
    check(srv1, &["line 2, at 1:01: 만일 >>"]);
    let ttml = "<tt:tt><tt:p begin=\"2.5s\">1행<tt:br/>\n<tt:span>2</tt:span>열</tt:p></tt:tt>";
    check(ttml, &["line 1, at 0:02: 1행", "line 2, at 0:02: 2열"]);
}

#[test]
fn broken_files_are_refused_at_their_line() {
    check_refusal(
        "[{\"text\": \"만일\"},\n{\"text\": \"1행",
        broken("JSON", 2, Damage::OpenString),
    );
    check_refusal(
        "[{\"text\": \"만일\"},\n{\"text\": \"1행\"}\n",
        broken("JSON", 2, Damage::OpenBrackets),
    );
    check_refusal("[{\"text\":\n 만일}]", broken("JSON", 2, Damage::UnquotedText));
    check_refusal("[{\"text\": \"만일\"]]", broken("JSON", 1, Damage::UnmatchedBracket));
    check_refusal("<tt>\n<p>만일</p>\n<p>1행", broken("XML", 3, Damage::OpenTags));
    let error = read("<tt>\n<p>만일</s></tt>".as_bytes()).unwrap_err();
    assert!(matches!(error, Error::Broken { line: 2, damage: Damage::Markup(_), .. }), "{error:?}");
}

#[test]
fn other_files_are_named() {
    let mut rng = fastrand::Rng::with_seed(3);
    let noise: Vec<u8> = (0..5000).map(|_| rng.u8(..)).collect();
    let padded = |start: &[u8]| [start, &[0; 60]].concat();
    for (bytes, kind) in [
        (noise, FileKind::Illegible),
        (padded(b"\x01\x02"), FileKind::Illegible),
        (b"RIFF\x24\0\0\0WAVEfmt ".into(), FileKind::Recording),
        (b"\0\0\0\x20ftypM4A ".into(), FileKind::Recording),
        (b"PK\x03\x04".into(), FileKind::Archive),
        (padded(b"%PDF-1.7"), FileKind::Document),
        (padded(b"\x89PNG"), FileKind::Picture),
        (padded(b"\x7fELF\x02\x01"), FileKind::Program),
        (padded(b"MZ\x90"), FileKind::Program),
        (padded(b"\xcf\xfa\xed\xfe"), FileKind::Program),
        (padded(b"#!/usr/bin/env python3\n"), FileKind::Program),
        ("<!DOCTYPE html>\n<html><body>".into(), FileKind::WebPage),
        (r#"{"title": "키파"}"#.into(), FileKind::OtherJson),
    ] {
        check_refusal(bytes, Error::WrongKind(kind));
    }
}

#[test]
fn a_title_may_start_as_another_kind_of_file_does() {
    for title in ["MZ세대의 게임", "BMW 퀴즈", "MAC 녹음", "ID3 규칙"] {
        check(&format!("{title}\n12XO"), &[&format!("line 1: {title}"), "line 2: 12XO"]);
    }
}

#[test]
fn a_recognisers_tokens_are_no_speech() {
    let said = "<|startoftranscript|><|ko|><|20.00|> 만일<|22.00|>";
    let escaped = said.replace('<', "&lt;");
    let expected = ["line 2, at 0:20: 만일"];
    check(&format!("00:00:20,000 --> 00:00:22,000\n{said}"), &expected);
    check(&format!("00:20.000 --> 00:22.000\n{escaped}"), &expected);
    check(&format!("<tt>\n<p begin=\"20s\">{escaped}</p></tt>"), &expected);
    check(&format!("[\n{{\"start\": 20.0, \"text\": \"{said}\"}}]"), &expected);
    check(said, &["line 1: 만일"]);
}

#[test]
fn entities_are_read_as_a_browser_reads_them() {
    for (written, shown) in [
        ("Q&A &#49;행 & &#x32;열", "Q&A 1행 & 2열"),
        ("&#47564&#xC77C 1행", "만일 1행"),
        ("1행&nbsp2열&nbsp", "1행 2열"),
        ("&times라면 &Chi;가 &cir;가", "×라면 Χ가 ○가"),
        ("&unknown; &hellip &notin;", "&unknown; &hellip ∉"),
        ("&#0;&#1234567;&#xD800;&#150;", "\u{fffd}\u{fffd}\u{fffd}–"),
    ] {
        check(written, &[&format!("line 1: {shown}")]);
    }
}

#[test]
fn limits_are_checked() {
    check_refusal(vec![b' '; MAX_BYTES + 1], Limit::Bytes);
    check_refusal("\n".repeat(Limit::Lines.most() + 1), Limit::Lines);
    check_refusal("[".repeat(100_000) + "]", broken("JSON", 1, Damage::TooDeep));
    check_refusal(format!("[[{}]]", "0,".repeat(2_000_000)), Limit::Values);
    check_refusal("<tt>".repeat(100_000), broken("XML", 1, Damage::TooDeep));
}
