//! Times that are missing, damaged or out of order.

use kipagen_captions::read;

use super::{check, show};

/// The first time that can't be read, its line, and how many there are.
fn unread(file: &str) -> Option<(String, u32, usize)> {
    let unread = read(file.as_bytes()).unwrap().unread_times?;
    Some((unread.first.text, unread.first.place.line, unread.count))
}

/// Each line of the stream after its time.
fn timed(file: &str) -> Vec<String> {
    let without_line = |shown: String| {
        shown.split_once(", at ").map_or(shown.clone(), |(_, rest)| rest.to_owned())
    };
    show(file).into_iter().map(without_line).collect()
}

#[test]
fn a_time_that_cannot_be_read_is_reported_and_is_no_speech() {
    for time in ["00:0l:12,000", "??:??:??", "NaN", "22:OO"] {
        let srt = format!(
            "1\n00:00:10,000 --> 00:00:12,000\n만일\n\n2\n{time} --> 00:00:14,000\n1행\n\n\
             3\n00:00:14,000 --> {time}\n2열이"
        );
        assert_eq!(timed(&srt), ["0:10: 만일", "0:12: 1행", "0:14: 2열이"], "{time}");
        assert_eq!(unread(&srt), Some((time.to_owned(), 6, 2)));
    }
    for (file, written) in [
        ("[00:10 --> 00:12] 만일\n[0O:12 --> 00:14] 1행\n[00:14 --> 00:16] 2열이", "0O:12"),
        ("[00:10 - 00:12] 만일\n[00:1x - 00:14] 1행\n[00:14 - 00:16] 2열이", "00:1x"),
        ("[0m10s - 0m12s] 만일\n[0m?2s - 0m14s] 1행\n[0m14s - 0m16s] 2열이", "0m?2s"),
        ("10.0\t12.0\t만일\n1z.0\t14.0\t1행\n14.0\t16.0\t2열이", "1z.0"),
        ("start,end,text\n10,12,만일\n없음,14,1행\n14,16,2열이", "없음"),
        (
            "<tt><p begin='10s' end='12s'>만일</p><p begin='1z'>1행</p><p begin='14s'>2열이</p></tt>",
            "1z",
        ),
    ] {
        assert_eq!(timed(file), ["0:10: 만일", "0:12: 1행", "0:14: 2열이"], "{file}");
        assert_eq!(unread(file).map(|(text, ..)| text).as_deref(), Some(written), "{file}");
    }
}

#[test]
fn whatever_leads_each_line_and_rises_is_no_speech() {
    for lead in
        ["2030-01-02 12:00:1", "2030-01-02T12:00:1", "f001200/1", "Length: 9000 Offset: 90", "00-1"]
    {
        let file = format!("{lead}0 만일\n{lead}2 1행\n{lead}4 2 열이");
        check(&file, &["line 1: 만일", "line 2: 1행", "line 3: 2 열이"]);
        assert_eq!(unread(&file), Some((format!("{lead}0"), 1, 3)));
    }
}

#[test]
fn a_missing_time_costs_only_its_own_row() {
    for file in [
        "start,end,text\n,12.4,만일\n12.5,14,1행\n,16,2열이\n16,18,X라면",
        "start,end,text\n,12.4,만일\n12.5,14,1행\n14,2열이\n16,18,X라면",
        "\t12.4\t만일\n12.5\t14.0\t1행\n14.0\t\t2열이\n16.0\t18.0\tX라면\n18.0\t19.0\t",
        " --> 00:00:12,400\n만일\n\n0:12.5 --> 0:14\n1행\n\n3\n-->\n2열이\n\n0:16 --> 0:18\nX라면",
    ] {
        assert_eq!(
            timed(file),
            ["0:12: 만일", "0:12: 1행", "0:14: 2열이", "0:16: X라면"],
            "{file}"
        );
        assert_eq!(unread(file), None, "{file}");
    }
    let json = r#"[{"text": "만일 1행 2열이"}, {"start": 12.5, "end": 14, "text": "X라면 만일 3행"},
        {"start": null, "end": 16, "text": "4열이 O라면"}]"#;
    assert_eq!(timed(json), ["0:11: 만일 1행 2열이", "0:12: X라면 만일 3행", "0:14: 4열이 O라면"]);
}

#[test]
fn an_arrow_between_words_is_no_time() {
    for line in
        ["만일 1행 2열이 X라면 --> O가 이겼습니다", "12X --> O", "1행 --> 2열", "if --> then"]
    {
        check(line, &[&format!("line 1: {line}")]);
    }
}

#[test]
fn numbers_in_a_title_are_no_times() {
    let title = "가중치 10,11,12,13,14,15,16,17,18 (v1.2.3, 3분 20초)";
    assert_eq!(show(format!("{title}\n12XX\nO"))[0], format!("line 1: {title}"));
}

#[test]
fn shorthand_may_share_a_line_with_its_times() {
    let file = "00:01.000 --> 00:02.000 12XX\n00:02.000 --> 00:03.000 O";
    assert_eq!(timed(file), ["0:01: 12XX", "0:02: O"]);
}

#[test]
fn the_numbers_of_cues_are_no_speech_even_without_their_times() {
    check(
        "1\n만일 1행\n\n2\n2열이 X라면\n\n3\n아니고 3행",
        &["line 2: 만일 1행", "line 5: 2열이 X라면", "line 8: 아니고 3행"],
    );
}

#[test]
fn paragraphs_are_sorted_within_each_document() {
    let document = "<tt><div><p begin='1s'>가</p><p begin='5s'>라</p></div>\
        <div begin='1s'><p begin='1s' end='3s'>나</p><p>다</p></div></tt>";
    let once = ["0:01: 가", "0:02: 나", "0:04: 다", "0:05: 라"];
    assert_eq!(timed(document), once);
    assert_eq!(timed(&document.repeat(2)), [once, once].concat());
}

#[test]
fn a_clock_that_starts_again_or_slips_once_reorders_nothing() {
    let cue = |(start, word): (u32, char)| {
        format!("00:{start:02}.0 --> 00:{:02}.0\n{word}\n\n", start + 2)
    };
    for starts in [[0, 2, 0, 2], [0, 52, 4, 6]] {
        let file: String = starts.into_iter().zip("가나다라".chars()).map(cue).collect();
        assert_eq!(read(file.as_bytes()).unwrap().text, "가\n나\n다\n라\n");
    }
}
