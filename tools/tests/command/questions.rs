//! Doubts, questions and answers, as a program sees them in the JSON.

use serde_json::{Value, json};

use crate::common::{Folder, MAJORITY, Run, assert_has, cell, game, look_alike, run};

fn derive(folder: &Folder, answers: &[String]) -> Run {
    let mut command = folder.command("derive heard.txt --json");
    run(command.args(answers.iter().flat_map(|answer| ["--said", answer])), b"")
}

/// The true answer to a question about lines.
fn listen(question: &Value, said: &[String]) -> String {
    let at = question["at"].as_str().unwrap();
    let (first, last) = at.split_once('-').unwrap_or((at, at));
    let (first, last): (usize, usize) = (first.parse().unwrap(), last.parse().unwrap());
    format!("{at}={}", said[first - 1..last].join(" "))
}

/// Answers until nothing is asked, and gives the last report.
fn settle(folder: &Folder, said: &[String], mut answers: Vec<String>) -> Value {
    loop {
        let report = derive(folder, &answers).json();
        let Some(question) = report["questions"].get(0) else { return report };
        assert!(answers.len() < 9, "{answers:?} were not enough for {question}");
        answers.push(listen(question, said));
    }
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

#[test]
fn two_cells_heard_as_one_are_refused_by_name_with_a_place_that_can_be_found() {
    let (said, _) = game(1);
    let (upper, lower) = (cell(&said[1]), cell(&said[4]));
    let folder = Folder::with("heard.txt", said.join("\n").replace(upper, lower));
    let name = format!("(row {}, column {})", &upper[..1], &upper[5..6]);
    let run = folder.kipagen("derive heard.txt --json --video https://youtu.be/made-up");
    let run = run.refused(&[&name, "--said", "with its times would be better", "% into the video"]);
    let (report, question) = (run.json(), &run.json()["questions"][0]);
    assert!(run.stderr.starts_with("error: the cells") && report.get("weights").is_none());
    assert_has(report["reason"].as_str().unwrap(), &["each other's weights"]);
    assert_has(question["link"].as_str().unwrap(), &["made-up?t="]);
    let by_lines = question["line"].as_f64().unwrap() / said.len() as f64;
    assert!((question["share"].as_f64().unwrap() - by_lines).abs() < 0.01, "{question}");
}

#[test]
fn a_mishearing_that_leaves_no_trace_is_asked_about_and_undone() {
    let said = lines(&MAJORITY.replace("11X", "21X"));
    let folder = Folder::with("heard.txt", MAJORITY);
    let run = derive(&folder, &[]);
    assert_has(&run.stderr, &["never named"]);
    let (report, question) = (run.json(), &run.json()["questions"][0]);
    assert_eq!((&report["settled"], &report["unconfirmed_line"]), (&json!(true), &json!(1)));
    assert_eq!(question["expected"], "[11X] 12XX 13XX O");
    assert!(question["choices"].as_array().unwrap().contains(&json!("만일 2행 1열이 X라면,")));

    let report = settle(&folder, &said, Vec::new());
    assert_eq!(
        (&report["weights"][4], &report["unconfirmed_line"]),
        (&json!(2), &json!(null)),
        "{report}"
    );
    assert_eq!(report["repairs"][0]["answered"], true);
}

#[test]
fn one_slip_is_asked_about_until_the_truth_outweighs_it() {
    let folder = Folder::with("heard.txt", MAJORITY);
    let slip = vec!["1=21X".to_owned()];
    derive(&folder, &slip).refused(&["only one answer names"]);
    assert_eq!(settle(&folder, &lines(MAJORITY), slip)["weights"][0], 2);
}

#[test]
fn the_same_slip_twice_settles_nothing() {
    let folder = Folder::with("heard.txt", MAJORITY);
    derive(&folder, &vec!["1=21X".to_owned(); 3]).refused(&["telling like-sounding numbers apart"]);
}

#[test]
fn an_answer_that_cannot_be_right_is_named() {
    let (said, _) = look_alike();
    let folder = Folder::with("heard.txt", said.join("\n"));
    let at =
        (600..).find(|&at| said[at].starts_with("아니고") && said[at].contains("X가")).unwrap();
    let (line, slip) = (at + 1, said[at].replace("X가", "O가"));
    let (slip, truth) = (format!("{line}={slip}"), format!("{line}={}", said[at]));
    let complaint = format!("the answer for {line} does not fit");
    derive(&folder, std::slice::from_ref(&slip)).refused(&[&complaint, &said[at]]);

    let around = format!("{at}-{}={}", line + 1, said[at - 1..=at + 1].join(" "));
    derive(&folder, &[around, slip.clone()]).refused(&[&complaint]);
    derive(&folder, &[slip, truth]).ok();
    derive(&folder, &["1:00=23X".to_owned()]).refused(&["no times"]);
    derive(&folder, &["9999=23X".to_owned()]).refused(&["ends before"]);
    assert_eq!(folder.kipagen("derive heard.txt --said 1=53X").code, Some(2));
}

#[test]
fn an_answer_that_fits_two_places_gives_way_to_a_fuller_one() {
    let folder = Folder::with("heard.txt", "13XX\n14XX\n12XX\nO");
    let (unclear, full) = ("1-4=11XX".to_owned(), "2-4=14XX 12XX O".to_owned());
    derive(&folder, std::slice::from_ref(&unclear)).refused(&["fits two places", "lines 1-4"]);
    let report = derive(&folder, &[unclear, full]).json();
    assert!(!report.to_string().contains("two places"), "{report}");
}

#[test]
fn a_place_in_one_line_is_a_sentence() {
    let folder = Folder::with("heard.txt", MAJORITY.replace('\n', " "));
    let question = derive(&folder, &[]).json()["questions"][0].take();
    assert_has(question["ask"].as_str().unwrap(), &["at sentences 1-4"]);
    let report = derive(&folder, &[format!("s1-4={MAJORITY}")]).json();
    assert_eq!((&report["unconfirmed_line"], &report["repairs"]), (&json!(null), &json!([])));
}
