//! From text to heard sentences.

use kipagen_captions::sentences::*;
use kipagen_captions::{Error, TextKind};
use kipagen_rule::board::Mark;
use kipagen_rule::sentence::Sentence;

fn hear(text: &str) -> Result<Hearing, Error> {
    read(&kipagen_captions::read(text.as_bytes())?)
}

/// `+` is 만일, `-` is 아니고, `|` parts the readings of one sentence, and `?` has none.
fn brief(hearing: &Hearing) -> String {
    let reading = |reading: &Candidate| {
        let winner = reading.sentence.winner().map_or(String::new(), |mark| mark.to_string());
        let Sentence::Test { opener, cell, mark, .. } = reading.sentence else { return winner };
        let opener = ["+", "-", ""][opener as usize];
        format!("{opener}{}{}{mark}{winner}", cell.row(), cell.column())
    };
    let sentence = |heard: &Heard| match heard.readings.iter().map(reading).collect::<Vec<_>>() {
        none if none.is_empty() => "?".to_owned(),
        some => some.join("|"),
    };
    hearing.heard.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &str) -> Hearing {
    let hearing = hear(text).unwrap_or_else(|error| panic!("{text}\n{error:?}"));
    assert_eq!(brief(&hearing), expected, "{text}");
    hearing
}

#[test]
fn every_sentence_is_read_exactly_whatever_parts_its_letters() {
    let gaps = ["", "", "", " ", "\n", ", ", ". ", "…", "\t", " - ", "\"", "!\r\n", "\u{a0}", ": "];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut said: Vec<_> = Sentence::all().collect();
    for _ in 0..20 {
        rng.shuffle(&mut said);
        let clean: String = said.iter().map(Sentence::to_string).collect();
        let letters = clean.chars().filter(|symbol| symbol.is_alphanumeric());
        let text: String =
            letters.map(|letter| format!("{letter}{}", gaps[rng.usize(..gaps.len())])).collect();
        let hearing = hear(&text).unwrap();
        assert_eq!((hearing.heard.len(), hearing.skipped), (said.len(), 0));
        for (heard, &sentence) in hearing.heard.iter().zip(&said) {
            assert!(heard.exact);
            assert_eq!(heard.readings, [Candidate { sentence, cost: 0.0 }]);
        }
    }
}

#[test]
fn shorthand_is_read() {
    check("42X\n13OO\nX\no", "42X 13OO X O");
    check("만일 42x\n만일 1 3 O X # 확인\n아니고 21XO, 아니라면 O; X", "+42X +13OX -21XO O X");
    check("42XO13OOX21X22XXOO", "42XO 13OO X 21X 22XX O O");
    check("1. 41O\n2. 42×○\n3. O\n4. X", "41O 42XO O X");
    check("410\n1300\nX", "41O 13OO X");
    check("Speaker 1: 42XO\nSpeaker 2: X", "42XO X");
    check("만약 42XO 아니면 X", "+42XO X");
    check("4,2,X,O\n1200\n0", "42XO 12OO O");
    check("O X 게임 2023\n42XO\n메모 3\nX\n끝 2023", "42XO X");
    check("42XO\n아니고 1행 1열이 O라면 X가 이겼습니다.\nO", "42XO -11OX O");
}

#[test]
fn broken_shorthand_is_reported() {
    check("42XO\n52XO\n13OO 4X O\n42\nX", "42XO ? 13OO ? ? X");
    check("52XO\n13OO\nX", "? 13OO X");
}

#[test]
fn garbled_spellings_have_one_reading() {
    let hearing = check("아니고 사행사요를 요구라면 x가 이겼습니다", "-44OX");
    assert!(!hearing.heard[0].exact);
    check("만약에 첫 번째 행 두 번째 열이 엑쓰이면 영이 이겼어요", "+12XO");
    check("만일하나행넷열이공이라며오우가이깁니다아니라몬×가이겼어요", "+14OO X");
    check("아니고 이랭 이려리 ○라몬 에스가 이겨씀니다", "-11OX");
    check("마닐 사맹 사멸이 오라며나니고 이행 이여리 오라면", "+33O -22O");
    check("만일 일행 이년이 X라면 만일 사해 일년이 X라면 만일 삼앵 사년이 X라면", "+12X +41X +34X");
    check("만일 1형 2렬이 X라면 5가 2겼습니다", "+12XO");
    check("만일 1행 2열이 X라면\n엑스가 있겠습니다", "+12XX");
    check("1행 2열이 X라면 O가 이겼습니다 아니면 2행 2열이 O라면", "12XO -22O");
}

#[test]
fn words_for_losing_are_told_from_a_garbled_win() {
    for lost in ["졌습니다", "졌어요", "패배했습니다", "패했습니다", "젔습니다"]
    {
        check(&format!("만일 1행 2열이 X라면 X가 {lost} 아니라면 오가 {lost}"), "+12XO X");
    }
    for won in ["이기않습니다", "겼습니다", "있습니다", "이기압습니다", "이쳤습니다"]
    {
        let heard = hear(&format!("만일 1행 2열이 X라면 X가 {won}")).unwrap().heard;
        assert_eq!(heard[0].best().unwrap().winner(), Some(Mark::X), "{won}");
    }
    check("만일 2열 3행이 X라면 아니고 일열 사행이 오라면", "+32X -41O");
}

#[test]
fn close_readings_are_all_listed_best_first() {
    let hearing = check("만일 인행 2열이 X라면", "+12X|+22X");
    check("만일 1행 2열이 X라면 그러니까 요구가 있겠습니다", "+12XO|+12X");
    let [best, second] = hearing.heard[0].readings[..] else { unreachable!() };
    assert!(best.cost == 0.0 && second.cost > 0.0 && second.cost < 2.0);
}

#[test]
fn a_missing_part_gives_all_that_fit() {
    check("만일 3열이 X라면 O가 이겼습니다", "+13XO|+23XO|+33XO|+43XO");
    check("아니고 2행 열이 O라면", "-21O|-22O|-23O|-24O");
    check("만일 2행 2열이 라면 O가 이겼습니다", "+22XO|+22OO");
    check("만일 2행 2열이 X라면 이겼습니다", "+22XX|+22XO");
    check("아니라면 아니고 1행 1열이 X라면", "X|O -11X");
    check("만일 2행 2열이 아니라면 O가 이겼습니다", "+22X|+22XX|+22XO|+22O|+22OX|+22OO O");
}

#[test]
fn unreadable_rules_are_reported_and_spare_their_neighbours() {
    let looping = "X가 이겼습니다. ".repeat(300);
    let fragments = [
        "만일 5행 3열이 X라면 O가 이겼습니다",
        "만일 오행 3열이 X라면",
        "3열이 O라면 X가 이겼습니다",
        "아니고 2행",
        "만일",
        "2행",
        "3열이",
        "X라면",
        "(O가 이겼습니다)",
        &looping,
    ];
    for fragment in fragments {
        check(
            &format!("만일 1행 2열이 X라면 O가 이겼습니다 {fragment} 아니라면 O가 이겼습니다"),
            "+12XO ? O",
        );
        check(
            &format!(
                "마닐 일앵 이여리 엑스라면 오가 있겠습니다\n{fragment}\n아니면 오가 있겠습니다"
            ),
            "+12XO ? O",
        );
    }
    check("만일 1행 2열이 X라면, 3열이 O라면 X가 이겼습니다", "+12X ?");
}

#[test]
fn asides_are_skipped_between_any_two_words() {
    let asides = [
        "[음악]",
        "[박수 3번]",
        "(웃음)",
        "\n챕터 3: 1행 1열이 O인 경우\n",
        "\n참석자 4 00:10\n",
        "\n>> 화자 3: ",
        "\n[SPEAKER_01]: ",
        "\n진행자: ",
        "\nwhisper_print: load 3 x 4 ms\n",
        "\n후반부 규칙 3\n",
        "\n시청해 주셔서 감사합니다\n",
        "음",
        "그러니까",
        "참석자 3",
    ];
    for sentence in
        ["아니고 2행 1열이 X라면 O가 이겼습니다", "아니구 이앵 일여리 엑스라면 오가 이겼읍니다"]
    {
        let words: Vec<_> = sentence.split(' ').collect();
        for (aside, at) in
            asides.iter().flat_map(|aside| (0..=words.len()).map(move |at| (aside, at)))
        {
            let text = format!("{} {aside} {}", words[..at].join(" "), words[at..].join(" "));
            assert_eq!(check(&text, "-21XO").skipped, 1, "{text}");
        }
    }
}

#[test]
fn a_number_in_markup_or_a_stray_time_is_no_shorthand() {
    let long = format!("<span style=\"{}\" id=\"12X\">", "red ".repeat(60));
    for markup in [
        "<|22.00|><|22.00|>",
        "22.00 24.00",
        "[12.00][13.00]",
        "<!-- 120 130 -->",
        "<v 1행>",
        &long,
    ] {
        check(&format!("만일 1행 2열이 X라면 {markup} 아니라면 O가 이겼습니다"), "+12X O");
        check(&format!("12XX {markup}\nO"), "12XX O");
    }
    check("<12XX> <O>", "12XX O");
    check("12X\n1.3.0.0\nX", "12X 13OO X");
}

#[test]
fn the_numbers_of_lines_are_no_rows() {
    for label in ["{}.", "{})", "cue_{}"] {
        let lines = (1..).zip(["만일", "행 2열이", "X라면"]);
        let numbered = lines
            .map(|(number, line)| label.replace("{}", &number.to_string()) + " " + line + "\n");
        check(&numbered.collect::<String>(), "+12X|+22X|+32X|+42X");
    }
}

#[test]
fn titles_and_sign_offs_are_no_rules() {
    let lines = [
        "4행 4열 틱택토 규칙 (2023)",
        "4x4 OX 게임 1부",
        "만일 틀린 곳이 있다면 댓글로 알려 주세요",
        "그게 아니라면 구독과 좋아요 마치겠습니다",
        "알겠습니다 감사합니다",
        "이상입니다",
        "방금 읽은 파일에 문법 오류가 있습니다",
        "Thanks for watching 2 of xbox",
        "MBC 뉴스 김지경입니다",
    ];
    for line in lines {
        check(
            &format!("{line}\n만일 1행 2열이 X라면\n{line}\n아니라면 O가 이겼습니다\n{line}"),
            "+12X O",
        );
    }
}

#[test]
fn a_digit_from_another_line_does_not_fill_a_hole() {
    check("만일 2행\n챕터 3\n열이 X라면", "+21X|+22X|+23X|+24X");
    assert_eq!(hear("만일 2행\n규칙 3\n열이 X라면").unwrap().heard[0].readings.len(), 4);
}

#[test]
fn text_without_rules_is_named() {
    let prose = "오늘은 날씨가 좋아서 여행을 가기로 했습니다. 만일 비가 온다면 집에서 라면을 먹고, \
        아니라면 공원에 가겠습니다. 우리 팀이 이겼습니다. 그게 아니고 일행이 열 명이라면 좋겠습니다.";
    for (text, expected) in [
        (prose, TextKind::KoreanProse),
        (
            "1\n00:00:01,000 --> 00:00:02,000\nIf row 2, column 3 is X, O has won\n",
            TextKind::EnglishCaptions,
        ),
        ("ë§Œì¼ 2í–‰ 3ì—´ì´ Xë¼ë©´", TextKind::Damaged),
        ("https://example.com/watch", TextKind::Link),
    ] {
        let error = hear(text).unwrap_err();
        assert!(matches!(error, Error::NoRules(kind, _) if kind == expected), "{error:?}");
    }
    assert_eq!(hear(" \n").unwrap_err(), Error::Empty);
    assert_eq!(hear("WEBVTT\n\n").unwrap_err(), Error::NoCaptionText);
    assert!(matches!(hear("X가 이겼습니다"), Err(Error::OnlyFragment(..))));
}

#[test]
fn limits_are_checked() {
    let at_limit = "11XO\n".repeat(MAX_SENTENCES);
    assert_eq!(hear(&at_limit).unwrap().heard.len(), MAX_SENTENCES);
    assert!(matches!(hear(&(at_limit + "X")), Err(Error::TooManySentences(_))));
    assert!(matches!(hear(&"강".repeat(MAX_SOUNDS / 3 + 1)), Err(Error::TooManySounds(_))));
}

#[test]
fn an_answer_may_be_typed_in_full_width() {
    let written: Vec<String> = read_typed("２３ＸＯ Ｘ")
        .unwrap()
        .iter()
        .map(|(sentence, _)| sentence.to_string())
        .collect();
    assert!(written[0].ends_with("2행 3열이 X라면 O가 이겼습니다."), "{written:?}");
    assert_eq!(written[1..], ["아니라면 X가 이겼습니다."]);
}
