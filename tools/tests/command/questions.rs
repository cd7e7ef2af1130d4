//! Doubts, questions and answers, as the user sees them.

use serde_json::{Value, json};

use crate::common::{Folder, cell, game};

/// `derive --json` on `heard.txt`: its object, and the run.
fn derive(folder: &Folder, answers: &[String]) -> (Value, crate::common::Run) {
    let mut command = folder.command("derive heard.txt --json");
    command.args(answers.iter().flat_map(|answer| ["--said", answer]));
    let run = crate::common::run(&mut command, b"");
    (serde_json::from_str(&run.stdout).unwrap(), run)
}

fn with_transcript(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("heard.txt", text);
    folder
}

/// The true answer to a question about lines, with one more sentence at each end.
fn listen(question: &Value, said: &[String]) -> String {
    let at = question["at"].as_str().unwrap();
    let (first, last) = at.split_once('-').unwrap_or((at, at));
    let (first, last): (usize, usize) = (first.parse().unwrap(), last.parse().unwrap());
    format!("{at}={}", said[first.saturating_sub(2)..=last].join(" "))
}

/// Answers until nothing is asked, and gives the last report.
fn settle(folder: &Folder, said: &[String], mut report: Value) -> Value {
    let mut answers = Vec::new();
    while let Some(question) = report["questions"].get(0) {
        assert!(answers.len() < 3, "{answers:?} were not enough for {question}");
        answers.push(listen(question, said));
        report = derive(folder, &answers).0;
    }
    report
}

fn unnamed_in_column_of_root(said: &[String]) -> String {
    let mut column = (1..=4).map(|row| format!("{row}{}", &cell(&said[0])[1..]));
    column.find(|it| !said.concat().contains(it)).unwrap()
}

#[test]
fn two_cells_heard_as_one_are_refused_by_name_and_parted_by_an_answer() {
    let (said, weights) = game(1);
    let (upper, lower) = (cell(&said[1]), cell(&said[4]));
    let folder = with_transcript(&said.join("\n").replace(upper, lower));
    let (report, run) = derive(&folder, &[]);
    let name = |cell: &str| format!("(row {}, column {})", &cell[..1], &cell[5..6]);
    let run = run.refused(&[&name(upper), "--said"]);
    assert!(run.stderr.starts_with("error: the cells") && report.get("weights").is_none());
    assert!(report["reason"].as_str().unwrap().contains("each other's weights"));
    assert_eq!(settle(&folder, &said, report)["weights"], weights);
}

/// This game names its root's cell once, and another cell of that column never.
#[test]
fn a_mishearing_that_leaves_no_trace_is_asked_about_and_undone() {
    let (said, weights) = game(1216);
    let (root, unnamed) = (cell(&said[0]), unnamed_in_column_of_root(&said));
    let folder = with_transcript(&said.join("\n").replace(root, &unnamed));
    let (report, run) = derive(&folder, &[]);
    assert!(run.code == Some(0) && run.stderr.contains("never named"), "{}", run.stderr);
    assert_ne!(report["weights"], weights);
    assert_eq!(
        (&report["unconfirmed_line"], &report["questions"][0]["line"]),
        (&json!(1), &json!(1))
    );
    assert_eq!(report["questions"][0]["choices"][1], said[0]);

    let report = settle(&folder, &said, report);
    assert_eq!((&report["weights"], &report["unconfirmed_line"]), (&weights, &json!(null)));
    assert_eq!(
        (&report["repairs"][0]["read_as"], &report["repairs"][0]["answered"]),
        (&json!(said[0]), &json!(true))
    );
}

#[test]
fn one_answer_against_the_text_is_asked_about_until_it_is_confirmed() {
    let (said, weights) = game(1216);
    let (root, unnamed) = (cell(&said[0]), unnamed_in_column_of_root(&said));
    let folder = with_transcript(&said.join("\n"));
    let (slip, truth) =
        (format!("1={}", said[0].replace(root, &unnamed)), format!("1={}", said[0]));

    let (report, run) = derive(&folder, std::slice::from_ref(&slip));
    run.refused(&["only one answer names"]);
    assert_eq!(report["questions"][0]["line"], 1);
    assert_eq!(derive(&folder, &[slip, truth]).0["weights"], weights);
}

#[test]
fn an_answer_that_cannot_be_right_is_named() {
    let (said, _) = game(3);
    let folder = with_transcript(&said.join("\n"));
    let at =
        (600..).find(|&at| said[at].starts_with("아니고") && said[at].contains("X가")).unwrap();
    let (line, slip) = (at + 1, said[at].replace("X가", "O가"));
    derive(&folder, &[format!("{line}={slip}")])
        .1
        .refused(&[&format!("the answer for {line} does not fit"), &said[at]]);

    let around = format!("{at}-{}={}", line + 1, said[at - 1..=at + 1].join(" "));
    derive(&folder, &[around.clone(), format!("{line}={slip}")])
        .1
        .refused(&[&format!("the answer for {line} does not fit")]);
    derive(&folder, &[format!("{line}={slip}"), format!("{line}={}", said[at])]).1.ok();
    derive(&folder, &["1:00=23X".to_owned()]).1.refused(&["no times"]);
    derive(&folder, &["9999=23X".to_owned()]).1.refused(&["ends before"]);
    assert_eq!(folder.kipagen("derive heard.txt --said 1=53X").code, Some(2));
}

#[test]
fn a_lost_opening_is_asked_for_by_its_time_and_typed_at_the_prompt() {
    let (said, weights) = game(203);
    let mut now = 0.0;
    let cue = |(index, sentence): (usize, &String)| {
        let start = now;
        now += if sentence.contains('행') && sentence.contains("이겼") { 3.7 } else { 2.3 };
        if index < 2 { String::new() } else { format!("[{start:.2}s -> {now:.2}s] {sentence}\n") }
    };
    let folder = with_transcript(&said.iter().enumerate().map(cue).collect::<String>());
    let typed = format!("what?\n{}\n{}\n\n", said[..40].join(" "), said[..3].join(" "));
    let run = folder.pipe("derive heard.txt --json --ask --video https://youtu.be/made-up", typed);
    for phrase in [
        "What is said at 0:00-",
        "https://youtu.be/made-up?t=0s",
        "can't read",
        "haeng",
        "The transcript has: [",
        "--said '0:00-",
    ] {
        assert!(run.stderr.contains(phrase), "no {phrase:?} in {}", run.stderr);
    }
    let report: Value = serde_json::from_str(&run.ok()).unwrap();
    assert_eq!((&report["weights"], &report["questions"]), (&weights, &json!([])));
}

#[test]
fn a_place_in_one_line_is_a_sentence() {
    let (said, weights) = game(1216);
    let folder = with_transcript(&said.join(" "));
    let report = derive(&folder, &[]).0;
    assert!(report["questions"][0]["ask"].as_str().unwrap().contains("at sentences 1-"));
    let answer =
        format!("{}={}", report["questions"][0]["at"].as_str().unwrap(), said[..20].join(" "));
    let report = derive(&folder, &[answer]).0;
    assert_eq!(
        (&report["weights"], &report["questions"], &report["repairs"]),
        (&weights, &json!([]), &json!([]))
    );
}

#[test]
fn the_record_keeps_answers_and_open_questions() {
    let (said, _) = game(1216);
    let folder = with_transcript(&said.join("\n"));
    let generate = |arguments: &[&str]| {
        crate::common::run(
            folder.command("generate").args(arguments).env("RUSTC", "no-such-rustc"),
            b"",
        )
    };
    let recorded = || serde_json::from_str::<Value>(&folder.kipagen("derive --json").ok()).unwrap();
    generate(&["heard.txt"]).ok();
    assert_eq!(recorded()["questions"][0]["line"], 1);
    let answer = format!("1={}", said[..20].join(" "));

    generate(&["--said", &answer]).ok();
    generate(&["heard.txt"]).ok();
    assert_eq!(
        (&recorded()["questions"], recorded()["answers"].as_array().unwrap().len()),
        (&json!([]), 1)
    );
    folder.write("heard.txt", game(1).0.join("\n"));
    generate(&["heard.txt"]).ok();
    assert_eq!(recorded()["answers"], json!([]));
}
