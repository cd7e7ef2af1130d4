//! Giving answers, keeping them and taking them back. No rule here needs repair, which is slow.

use serde_json::{Value, json};

use crate::common::{Folder, Run, game};

/// Nothing confirms its first sentence, so that is asked about.
fn with_open_question() -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", "12XX\nO");
    folder
}

fn answers(run: Run) -> Value {
    serde_json::from_str::<Value>(&run.ok()).unwrap()["answers"].take()
}

#[test]
fn stored_answers_count_once_and_can_be_taken_back() {
    let folder = with_open_question();
    folder.generate("game.txt --said 1=13XX --said 2=O --best-guess").ok();
    let with = |flags: &str| folder.kipagen(&format!("derive --json {flags}"));
    assert_eq!(answers(with("--said 2=O")), json!(["1=13XX", "2=O"]));
    assert_eq!(answers(with("--said 2=O --said 2=O")), json!(["1=13XX", "2=O", "2=O"]));
    assert_eq!(answers(with("--said 1=")), json!(["2=O"]));
    assert_eq!(answers(with("--said 1= --said 1=13XX")), json!(["2=O", "1=13XX"]));
    assert_eq!(answers(with("--forget-answers")), json!([]));
    with("--said 1-2=").refused(&["no answer for 1-2", "are for 1, 2"]);
    let note = "the answer for 1 replaces the earlier one for 1: 14XX instead of 13XX";
    assert!(with("--said 1=14XX").stderr.contains(note));

    let remarks = folder.generate("--weights 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1").stderr;
    assert!(remarks.contains("dropped") && remarks.contains("--said '1=13XX' --said '2=O'"));
}

/// This game never names one cell, so its opening is asked about. The first two sentences, which
/// come with it, don't settle that.
fn with_long_question() -> (Folder, [String; 2]) {
    let (folder, (said, _)) = (Folder::new(), game(1216));
    folder.write("game.txt", said.join("\n"));
    (folder, [said[0].clone(), said[1].clone()])
}

#[test]
fn the_prompt_helps_skips_undoes_and_joins_lines() {
    let (folder, [first, second]) = with_long_question();
    let typed = format!("help\nundo\n{first} {second}\nundo\n{first} \\\n{second}?\nskip\n");
    let remarks = folder.pipe("derive game.txt --ask", typed).stderr;
    let count = |phrase: &str| remarks.matches(phrase).count();
    let phrases = ["an empty line stops", "no answer to take back", "is taken back", "can't read"];
    assert_eq!(phrases.map(count), [2, 1, 1, 0], "{remarks}");
    let flags = remarks.lines().find(|line| line.contains("these answers again")).unwrap();
    let answer = flags.split_once("--said ").unwrap().1;
    assert!(answer.ends_with("?'") && answer.split(' ').count() == 2, "{flags}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_answers_so_far() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let (folder, [first, second]) = with_long_question();
    let mut command = folder.command("derive game.txt --ask");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut keys = child.stdin.take().unwrap();
    write!(keys, "{first} {second}?\nhelp\n").unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.by_ref().filter(|line| line.contains("an empty line stops")).nth(1).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let rest: String = lines.collect();
    assert!(rest.contains("--said '") && rest.ends_with("?'"), "{rest}");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
