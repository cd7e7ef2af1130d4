//! `--ask`, with its answers piped in.

use std::fs;

use serde_json::json;

use crate::common::{Folder, MAJORITY, Run, assert_has, run};

/// The video says 21 where the text has 11. That takes two hearings, with a check between them.
const CORRECTION: [&str; 3] = ["21X\n", "1\n", "2\n"];

fn with_game() -> Folder {
    Folder::with("game.txt", MAJORITY)
}

fn generate(folder: &Folder, typed: &str) -> Run {
    let mut command = folder.command("generate game.txt --ask");
    run(command.env("RUSTC", "no-such-rustc"), typed.as_bytes())
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("generated")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_prompt_helps_skips_undoes_and_joins_lines() {
    let typed = "help\nundo\nagain\n11X 12XX\nundo\n11X? \\\n12XX\nskip\nquit\n21X\n";
    let remarks = with_game().pipe("derive game.txt --ask", typed).stderr;
    let count = |phrase: &str| remarks.matches(phrase).count();
    let phrases = [
        "an empty line stops",
        "no answer to take back",
        "--video FILE",
        "is taken back",
        "can't read",
    ];
    assert_eq!(phrases.map(count), [2, 1, 1, 1, 0], "{remarks}");
    let flags = remarks.lines().find(|line| line.contains("these answers again")).unwrap();
    assert!(flags.ends_with("=11X? 12XX'") && flags.matches("--said").count() == 1, "{flags}");
}

#[test]
fn each_answer_is_followed_by_what_it_did_and_what_is_left() {
    let run = with_game().pipe("derive game.txt --ask --json", CORRECTION.concat());
    let mut rest = run.stderr.as_str();
    for part in [
        "Stopping now gives the result as it stands",
        "Question 1 of about",
        "You should hear: [?] 12XX",
        "1) 11X   il haeng il yeol-i ekseu ramyeon",
        "That changes the likeliest weights",
        "Doubts left: 1. Stopping now gives no result",
        "Question 2 of about 3",
        "That was a check of your ear, and you heard it rightly",
        "That agrees with the likeliest reading",
    ] {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in order in:\n{}", run.stderr))
            .1;
    }
    assert_eq!((&run.json()["weights"][4], &run.json()["settled"]), (&json!(2), &json!(true)));
}

#[test]
fn the_same_command_goes_on_from_the_saved_answers() {
    let folder = with_game();
    folder.generate("game.txt").ok();
    let (written, record) = (files(&folder), folder.read("generated/record.json"));

    generate(&folder, CORRECTION[0]).refused(&["your answers are saved in"]);
    assert_eq!(
        (files(&folder).len(), folder.read("generated/record.json")),
        (written.len() + 1, record)
    );
    let resumed = generate(&folder, &CORRECTION[1..].concat());
    assert_has(&resumed.stderr, &["going on from the 1 answers", "Question 2 of"]);
    assert_has(&resumed.ok(), &["weights:    1,2,2,1,2,"]);
    assert_eq!(files(&folder), written);
}

#[test]
fn the_summary_names_the_seconds_that_were_heard() {
    let timed = |(index, line): (usize, &str)| format!("0:{:02}\n{line}\n", 3 * index);
    let folder =
        Folder::with("game.txt", MAJORITY.lines().enumerate().map(timed).collect::<String>());
    let printed = folder.generate("game.txt --said 0:00-0:05=11X,12XX --said 0:12-0:16=12OO").ok();
    assert_has(&printed, &["listened:   9 s, at 0:00-0:05, 0:12-0:16\n"]);
}

#[test]
fn an_answer_that_is_not_utf_8_is_asked_for_again() {
    let run = with_game().pipe("derive game.txt --ask --json", b"\xb8\xb8\xc0\xcf\n1\n");
    assert_has(&run.stderr, &["can't read"]);
    assert_eq!(run.json()["answers"].as_array().unwrap().len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_answers_so_far() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = with_game();
    let mut command = folder.command("derive game.txt --ask");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut keys = child.stdin.take().unwrap();
    write!(keys, "11X?\nhelp\n").unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.by_ref().filter(|line| line.contains("an empty line stops")).nth(1).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let rest: String = lines.collect();
    assert!(rest.contains("--said '") && rest.ends_with("?'"), "{rest}");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
