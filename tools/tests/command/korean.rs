//! Questions and repair's messages in Korean. Only on Linux does the environment give the locale.

use crate::common::{Folder, MAJORITY, assert_has, run};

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
fn the_whole_of_generate_is_in_korean() {
    let folder = Folder::with("game.txt", MAJORITY);
    folder.write("sample/1.in", "1\n....\n....\n....\n....\n");
    folder.write("sample/1.out", "HAVANA WINS\n");
    let typed = "undo\nbanana\n21X\nundo\n21X\n1\n2\n\n";
    let run = folder.pipe("generate game.txt --ask --sample sample --verify --lang ko", typed);
    let all = run.stderr.clone() + &run.ok();
    assert_has(
        &all,
        &[
            "숫자는 일, 이, 삼, 사",
            "번째 줄에서 뭐라고 하나요? 들릴 내용: ",
            "취소할 답이 없습니다",
            "\"banana\" 부분을 읽을 수 없습니다",
            "답을 취소했습니다",
            "맞게 들으셨습니다",
            "고친 곳 1개",
            "예제가 두 기호와 모두 맞아",
            "국면에서 모두 맞습니다",
        ],
    );
    let words =
        all.split(|letter: char| !letter.is_ascii_lowercase()).filter(|word| !word.is_empty());
    let names = "again skip undo help quit ask said banana game txt plain text \
                 generated submissions kipa runner bracket weights record rs json";
    let english = words.filter(|&word| !names.split(' ').any(|name| name == word));
    assert_eq!(Vec::from_iter(english), [""; 0], "{all}");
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
    folder.write("cut.json", "[{\"text\": \"12XX\"}");
    folder.write("link.txt", "https://example.com/watch");
    for (arguments, english, korean) in [
        ("cut.json", "broken JSON at line 1: it ends with brackets open", "괄호가 열린 채로"),
        ("link.txt", "this seems to be a link", "링크로 보이는데"),
        ("game.txt --said 1=13XX", "What is said at lines 1-2?", "1-2번째 줄에서 뭐라고 하나요?"),
        ("cut.txt --strict", "most of the rule is missing", "오류: 규칙의 대부분이 빠져"),
        ("unfit.txt --strict", "no weights fit", "1번 판          2번 판"),
        ("game.txt --said 1=", "there are no answers", "오류: 받은 답이 없어 1 구간의"),
    ] {
        let [en, ko] = ["en", "ko"].map(|language| {
            folder.kipagen(&format!("derive {arguments} --json --lang {language}"))
        });
        assert_eq!((en.code, &en.stdout), (ko.code, &ko.stdout));
        assert_has(&ko.stdout, &[english]);
        assert_has(&ko.stderr, &[korean]);
    }
    assert_eq!(generate(&folder, "ko"), generate(&folder, "en"));
}
