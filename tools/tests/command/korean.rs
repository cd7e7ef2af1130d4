//! Questions and repair's messages in Korean. Only on Linux does the environment give the locale.

use serde_json::{Value, json};

use crate::common::{Folder, game, run};

/// Nothing confirms its first sentence, so that is asked about.
fn with_open_question() -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", "12XX\nO");
    folder
}

fn generate(folder: &Folder, language: &str) -> String {
    let mut command = folder.command(&format!("generate game.txt --lang {language}"));
    run(command.env("RUSTC", "no-such-rustc"), b"").ok();
    folder.read("generated/record.json")
}

#[track_caller]
fn assert_has(remarks: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(remarks.contains(phrase), "no {phrase:?} in:\n{remarks}");
    }
}

#[test]
fn the_dialogue_is_in_korean() {
    let (folder, (said, _)) = (Folder::new(), game(1216));
    folder.write("game.txt", said.join("\n"));
    let typed = format!("undo\nbanana\n{} {}\nundo\n\n", said[0], said[1]);
    let remarks = folder.pipe("derive game.txt --ask --lang ko", typed).stderr;
    assert_has(
        &remarks,
        &[
            "숫자는 일, 이, 삼, 사",
            "번째 줄에서 뭐라고 하나요? 자막 내용: ",
            "취소할 답이 없습니다",
            "\"banana\" 부분을 읽을 수 없습니다",
            "답을 취소했습니다",
            "고친 곳 0개",
            "열이 한 번도 나오지 않습니다",
        ],
    );
    let words = remarks.split(|it: char| !it.is_ascii_lowercase()).filter(|it| !it.is_empty());
    let typed = ["skip", "undo", "help", "ask", "said", "banana", "game", "txt"];
    let format = ["plain", "text"];
    let english = words.filter(|word| !typed.contains(word) && !format.contains(word));
    assert_eq!(Vec::from_iter(english), [""; 0], "{remarks}");
}

#[test]
fn the_locale_chooses_unless_the_flag_does() {
    let folder = with_open_question();
    for (locale, flag, expected) in [
        ("ko_KR.UTF-8", "", "경고: "),
        ("ko_KR.UTF-8", "--lang en", "warning: "),
        ("kok_IN.UTF-8", "", "warning: "),
        ("C", "--lang ko", "경고: "),
    ] {
        let mut command = folder.command(&format!("derive game.txt {flag}"));
        command.env("LANGUAGE", "").env("LC_ALL", locale);
        assert_has(&run(&mut command, b"").stderr, &[expected]);
    }
}

#[test]
fn json_and_the_record_stay_english() {
    let folder = with_open_question();
    folder.write("cut.txt", "12X\n13XO");
    folder.write("unfit.txt", "11XX\n12XO\nX");
    for (arguments, english, korean) in [
        ("game.txt", "What is said at line 1?", "1번째 줄에서 뭐라고 하나요?"),
        ("cut.txt --strict", "most of the rule is missing", "오류: 규칙의 대부분이 빠져"),
        ("unfit.txt --strict", "no weights fit", "1번 판          2번 판"),
        ("game.txt --said 1=", "there are no answers", "오류: 받은 답이 없어 1 구간의"),
    ] {
        let [en, ko] = ["en", "ko"]
            .map(|it| folder.kipagen(&format!("derive {arguments} --json --lang {it}")));
        assert_eq!((en.code, &en.stdout), (ko.code, &ko.stdout));
        assert_has(&ko.stdout, &[english]);
        assert_has(&ko.stderr, &[korean]);
    }
    assert_eq!(generate(&folder, "ko"), generate(&folder, "en"));
}

#[test]
fn a_record_is_shown_in_korean_unless_its_wording_is_unknown() {
    let folder = with_open_question();
    let mut record: Value = serde_json::from_str(&generate(&folder, "en")).unwrap();
    record["source"]["repairs"] = json!([
        {"line": 2, "time": "0:07", "heard": "", "read_as": "… … (13 sentences)", "answered": true}
    ]);
    record["source"]["questions"] = json!([{
        "at": "s3-4", "start": null, "end": null, "line": 1, "heard": "11O … [21X]",
        "choices": ["만일 2행 1열이 X라면", "만일 2행 2열이 X라면"],
        "ask": "What is said at sentences 3-4? The transcript has: 11O … [21X]. At each … you \
                will hear more than that. Is the one in brackets 21X or 22X?",
    }]);
    for (doubt, expected) in [
        (
            "the cells (row 1, column 2) and (row 3, column 4) could have each other's weights",
            "경고: 1행 2열과 3행 4열의 가중치가 서로 바뀌었을 수 있습니다",
        ),
        ("nothing confirms the mark in the first sentence", "경고: 첫 문장의 기호가"),
        ("a doubt of a later release", "경고: a doubt of a later release"),
    ] {
        record["source"]["doubt"] = json!(doubt);
        folder.write("generated/record.json", record.to_string());
        let question = "3-4번째 문장에서 뭐라고 하나요? 자막 내용: 11O … [21X]. … 자리에서는";
        let repair = "2번째 줄(0:07): 빠진 문장을 넣음: \"… … (모두 13문장)\" (답에 따름)";
        let remarks = folder.kipagen("derive --lang ko").stderr;
        assert_has(&remarks, &[expected, question, "21X인가요, 22X인가요?", repair]);
    }
}
