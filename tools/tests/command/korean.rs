//! Questions and repair's messages in Korean. Only on Linux does the environment give the locale.

use crate::common::{Folder, assert_has, game, run};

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
        ("ko_KR.UTF-8", "", "참고: "),
        ("ko_KR.UTF-8", "--lang en", "note: "),
        ("kok_IN.UTF-8", "", "note: "),
        ("C", "--lang ko", "참고: "),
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
        ("game.txt --said 1=13XX", "What is said at line 1?", "1번째 줄에서 뭐라고 하나요?"),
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
