//! Giving answers, keeping them and taking them back. No rule here needs repair, which is slow.

use serde_json::json;

use crate::common::{Folder, MAJORITY, assert_has};

#[test]
fn stored_answers_count_once_and_can_be_taken_back() {
    let folder = Folder::with("game.txt", "12XX\nO");
    folder.generate("game.txt --said 1=13XX --said 2=O --best-guess").ok();
    let with = |flags: &str| folder.kipagen(&format!("derive --json {flags}"));
    let answers = |flags: &str| with(flags).json()["answers"].take();
    assert_eq!(answers("--said 2=O"), json!(["1=13XX", "2=O"]));
    assert_eq!(answers("--said 2=O --said 2=O"), json!(["1=13XX", "2=O", "2=O"]));
    assert_eq!(answers("--said 1="), json!(["2=O"]));
    assert_eq!(answers("--said 1= --said 1=13XX"), json!(["2=O", "1=13XX"]));
    assert_eq!(answers("--forget-answers"), json!([]));
    with("--said 1-2=").refused(&["no answer for 1-2", "are for 1, 2"]);
    let note = "the answer for 1 replaces the earlier one for 1: 14XX instead of 13XX";
    assert_has(&with("--said 1=14XX").stderr, &[note]);

    let remarks = folder.generate("--weights 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1").stderr;
    assert_has(&remarks, &["dropped", "--said '1=13XX' --said '2=O'"]);
}

#[test]
fn a_choice_is_stored_as_its_sentence_and_counts_once() {
    let folder = Folder::with("game.txt", MAJORITY);
    let at = folder.kipagen("derive game.txt --json").json()["questions"][0]["at"].take();
    let at = at.as_str().unwrap();
    folder.generate(&format!("game.txt --said {at}=9")).refused(&["has only"]);
    folder.generate("game.txt --said 7=1").refused(&["no question for 7 has choices"]);
    for _ in 0..2 {
        folder.generate(&format!("game.txt --said {at}=1")).ok();
        assert_eq!(folder.kipagen("derive --json").json()["answers"], json!([format!("{at}=11X")]));
    }
}

#[test]
fn the_record_keeps_answers_and_open_questions() {
    let folder = Folder::with("game.txt", MAJORITY);
    let recorded = || folder.kipagen("derive --json").json();
    folder.generate("game.txt").ok();
    assert_eq!(
        recorded()["questions"],
        folder.kipagen("derive game.txt --json").json()["questions"]
    );
    assert_eq!(recorded()["questions"][0]["line"], 1);

    folder.generate(&format!("--said 1={}", MAJORITY.replace('\n', ","))).ok();
    folder.generate("game.txt").ok();
    assert_eq!(
        (&recorded()["questions"], recorded()["answers"].as_array().unwrap().len()),
        (&json!([]), 1)
    );
    folder.write("game.txt", "12XX\nO");
    folder.generate("game.txt").ok();
    assert_eq!(recorded()["answers"], json!([]));
}
