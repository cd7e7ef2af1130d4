//! A result is settled, or there is none unless a best guess was asked for.

use fastrand::Rng;
use serde_json::Value;

use crate::common::{Folder, assert_has, cell, game, look_alike};

/// One answer against the text is the quickest way to a doubt.
const IN_DOUBT: &str = "game.txt --said 1=13XX";

fn with_small_game() -> Folder {
    Folder::with("game.txt", "12XX\nO")
}

/// Full boards with their verdicts under `weights`, if HAVANA plays X.
fn write_sample(folder: &Folder, weights: &Value) {
    let mut rng = Rng::with_seed(1);
    let (mut input, mut output) = ("300\n".to_owned(), String::new());
    for _ in 0..300 {
        let mut board: Vec<char> = "XO".repeat(8).chars().collect();
        rng.shuffle(&mut board);
        let mut lead = 0;
        for (index, &mark) in board.iter().enumerate() {
            lead += weights[index].as_i64().unwrap() * if mark == 'X' { 1 } else { -1 };
        }
        input.extend(board.chunks(4).map(|row| String::from_iter(row) + "\n"));
        output += if lead > 0 { "HAVANA WINS\n" } else { "KIPA WINS\n" };
    }
    folder.write("sample/1.in", input);
    folder.write("sample/1.out", output);
}

#[test]
fn no_command_gives_a_result_while_a_doubt_is_open() {
    let folder = with_small_game();
    for call in [
        format!("generate {IN_DOUBT}"),
        format!("derive {IN_DOUBT}"),
        format!("export {IN_DOUBT}"),
        format!("explain {IN_DOUBT} X.../..../..../...."),
        format!("verify {IN_DOUBT} -- true"),
        format!("judge kipa --transcript {IN_DOUBT} -- true"),
    ] {
        let run = folder.kipagen(&call).refused(&["What is said at lines 1-2?", "--best-guess"]);
        assert_eq!(run.stdout, "", "{call}");
    }
    assert!(!folder.path("generated").exists());
}

#[test]
fn a_best_guess_is_provisional_everywhere() {
    let folder = with_small_game();
    let printed = folder.kipagen(&format!("generate {IN_DOUBT} --best-guess --verify")).ok();
    assert_has(&printed, &["follows the PROVISIONAL weights", "state:      PROVISIONAL"]);
    assert!(!printed.contains("right"), "{printed}");
    assert_has(&folder.read("generated/weights.rs"), &["PROVISIONAL", "row 1, column 3"]);
    assert_has(&folder.read("generated/record.json"), &["\"settled\": false"]);
    assert_has(&folder.kipagen("export --format rust").ok(), &["PROVISIONAL"]);
    assert_eq!(folder.kipagen("derive --json").json()["settled"], false);
}

#[test]
fn the_choice_of_a_best_guess_holds_for_the_same_transcript_only() {
    let folder = with_small_game();
    folder.generate(&format!("{IN_DOUBT} --best-guess")).ok();
    folder.generate("game.txt").ok();
    folder.write("other.txt", "14XX\nO");
    folder.generate("other.txt --said 1=13XX").refused(&["--best-guess"]);
}

#[test]
fn the_sample_settles_a_doubt_with_no_listening() {
    let (said, weights) = game(1);
    let folder = Folder::with("game.txt", said.join("\n").replace(cell(&said[1]), cell(&said[4])));
    write_sample(&folder, &weights);
    let run = folder.kipagen("derive game.txt --json --sample sample");
    assert_has(&run.stderr, &["HAVANA plays X"]);
    assert_eq!((&run.json()["weights"], &run.json()["settled"]), (&weights, &Value::Bool(true)));
}

#[test]
fn an_answer_that_the_sample_contradicts_is_named() {
    let folder = with_small_game();
    write_sample(&folder, &folder.kipagen("derive game.txt --json").json()["weights"]);
    folder.generate(&format!("{IN_DOUBT} --sample sample")).refused(&["the answer for 1"]);
}

#[test]
fn the_mark_is_not_announced_while_the_weights_are_in_doubt() {
    let folder = with_small_game();
    folder.write("sample/1.in", "1\nO...\n....\n....\n....\n");
    folder.write("sample/1.out", "KIPA WINS\n");
    let run = folder.generate(&format!("{IN_DOUBT} --sample sample --best-guess"));
    assert_has(&run.stderr, &["can't tell the mark"]);
    assert!(!run.stderr.contains("HAVANA plays"), "{}", run.stderr);
}

#[test]
fn a_clean_text_that_is_one_exchange_from_the_first_rule_is_in_doubt() {
    let (said, weights) = look_alike();
    let (first, second) = ("4행 1열", "4행 2열");
    let swapped = said.join("\n").replace(first, "@").replace(second, first).replace('@', second);
    let folder = Folder::with("game.txt", swapped);
    folder.kipagen("derive game.txt").refused(&["would open as the real one does"]);
    assert_eq!(folder.kipagen("derive game.txt --json --best-guess").json()["weights"], weights);
}
