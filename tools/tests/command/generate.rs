//! The main job, from a transcript to files that compile and answer rightly.

use std::fs;
use std::process::Command;

use crate::common::{Folder, assert_has, run};

const FILES: [&str; 5] = [
    "weights.rs",
    "record.json",
    "submissions/kipa.rs",
    "submissions/runner.rs",
    "submissions/bracket.rs",
];

fn with_game(synth: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", folder.kipagen(&format!("synth {synth}")).ok());
    folder
}

fn outputs(folder: &Folder) -> [String; 5] {
    FILES.map(|name| folder.read(&format!("generated/{name}")))
}

/// Whoever holds the second cell wins. It is far quicker to derive than a whole game.
fn with_small_game() -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", "12XX O");
    folder
}

#[test]
fn the_committed_output_is_not_stale() {
    let generated = concat!(env!("CARGO_MANIFEST_DIR"), "/../generated");
    run(Folder::new().command("generate --check --out").arg(generated), b"").ok();
}

#[test]
fn submissions_are_small_and_compile_without_warnings_in_every_edition() {
    let folder = with_game("--seed 1");
    folder.generate("game.txt").ok();
    for (name, limit) in [("kipa", 530), ("runner", 2023), ("bracket", 2023)] {
        let path = format!("generated/submissions/{name}.rs");
        let source = folder.read(&path);
        assert!(source.len() <= limit && source.is_ascii() && !source.contains('\n'), "{source}");
        for edition in ["2018", "2021", "2024"] {
            folder.compile(&path, &format!("--edition {edition} --emit metadata"));
        }
    }
    folder.compile("generated/weights.rs", "--crate-type lib --emit metadata");
}

#[test]
fn the_submission_gives_all_four_verdicts_with_either_line_end() {
    // Whoever holds the first cell wins.
    let folder = with_game("--weights 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1");
    let boards = "4\n....\n....\n....\n....\n.X..\n....\n....\n....\nX...\n....\n....\n....\nOX..\n....\n....\n....\n";
    folder.generate("game.txt").ok();
    let program = folder.compile("generated/submissions/kipa.rs", "--edition 2021");
    for input in [boards.to_owned(), boards.replace('\n', "\r\n")] {
        let answers = run(&mut Command::new(&program), input.as_bytes()).ok();
        assert_eq!(answers, "HAVANA WINS\nKIPA WINS\nHAVANA DECLARES A WIN\nKIPA DECLARES A WIN\n");
    }
}

#[test]
fn unusual_weights_reach_the_submission() {
    let fractional_optimum = "220,1,105,30,90,160,64,20,306,242,151,127,117,23,119,186";
    let huge =
        "41023,7,65000,12345,999,30001,52525,8,17000,23456,61000,4040,38383,9090,27000,50005";
    for (weights, mark) in [(fractional_optimum, "X"), (huge, "O")] {
        let folder = with_game(&format!("--weights {weights}"));
        folder.generate(&format!("game.txt --out other --havana-mark {mark}")).ok();
        // With no --out, the game can only come from the record beside the submission.
        folder.kipagen("judge kipa other/submissions/kipa.rs").ok();
    }
}

#[test]
fn verify_proves_the_submission_before_it_is_written() {
    let folder = with_game("--seed 2");
    folder.generate("game.txt --verify").refused(&["rustc was not found"]);
    assert!(!folder.path("generated").exists());
    assert!(
        folder
            .kipagen("generate game.txt --verify")
            .ok()
            .contains("right on all 10,165,779 positions")
    );
    folder.generate("--check").ok();
}

#[test]
fn the_stand_in_says_that_it_is_one() {
    let folder = with_game("--seed 407");
    let run = folder.generate("game.txt");
    assert_has(&run.stderr, &["NOT the real problem's", "2023 nodes", "unchecked"]);
    assert_has(&run.ok(), &["made-up stand-in"]);
    assert!(folder.read("generated/weights.rs").contains("MADE-UP STAND-IN"));
    assert!(folder.kipagen("derive").stderr.contains("NOT the real problem's"));
}

#[test]
fn a_run_ends_with_how_it_ended() {
    let folder = with_small_game();
    let printed = folder.generate("game.txt").ok();
    let size = outputs(&folder)[2].len();
    let ending = format!(
        "weights:    1,2,1,1,1,1,1,1,1,1,1,1,1,1,1,1\n\
         state:      settled\n\
         submission: generated/submissions/kipa.rs, {size} of at most 2023 bytes\n"
    );
    assert!(printed.replace('\\', "/").ends_with(&ending), "{printed}");
}

#[test]
fn missing_or_broken_files_come_back_from_the_record() {
    let folder = with_small_game();
    folder.generate("game.txt --havana-mark O").ok();
    let first = outputs(&folder);
    assert!(first[0].starts_with("// @generated") && !first[0].contains("STAND-IN"));

    fs::remove_file(folder.path("game.txt")).unwrap();
    fs::remove_file(folder.path("generated/submissions/kipa.rs")).unwrap();
    folder.write("generated/weights.rs", "");
    folder.generate("--check").refused(&["stale", "weights.rs", "kipa.rs"]);
    assert_eq!(folder.read("generated/weights.rs"), "");
    folder.generate("").ok();
    assert_eq!(outputs(&folder), first);

    // A checkout on Windows may change the line ends.
    for (name, content) in FILES.iter().zip(first) {
        folder.write(&format!("generated/{name}"), content.replace('\n', "\r\n"));
    }
    folder.generate("--check").ok();
}

#[test]
fn the_text_of_a_damaged_record_stays_text() {
    let folder = Folder::new();
    for record in [
        r#"{"format": 1, "strategy": "\u001b]0;title\u0007"}"#,
        r#"{"format": 1, "strategy": "weights", "havana_mark": "X", "transcript": ["\u001b]0;title\u0007"]}"#,
    ] {
        folder.write("generated/record.json", record);
        let refusal = run(folder.command("derive").env("CLICOLOR_FORCE", "1"), b"").refused(&[]);
        assert!(!refusal.stderr.contains("\x1b]") && !refusal.stderr.contains('\x07'));
    }
}

#[test]
fn a_failure_leaves_the_old_files() {
    let folder = with_small_game();
    folder.generate("game.txt --havana-mark O").ok();
    let before = outputs(&folder);
    let refusal =
        folder.generate("game.txt --limit 400").refused(&["over the limit of 400"]).stderr;
    folder.write("bad.txt", "11X 12XX O 12XO X");
    folder.generate("bad.txt").refused(&["--strategy tree"]);
    assert_eq!(outputs(&folder), before);

    // A folder in the place of a submission fails only after other files have been staged.
    let blocked = folder.path("generated/submissions/bracket.rs");
    fs::remove_file(&blocked).unwrap();
    fs::create_dir(&blocked).unwrap();
    folder.generate("game.txt --havana-mark X --force").refused(&["not a regular file"]);
    fs::remove_dir(&blocked).unwrap();
    fs::write(&blocked, &before[4]).unwrap();
    assert_eq!(outputs(&folder), before);

    folder.generate("game.txt").ok();
    let size = outputs(&folder)[2].len();
    assert!(refusal.contains(&format!("{size} bytes, {} over", size - 400)), "{refusal}");
}

#[test]
fn a_damaged_or_newer_record_is_an_error() {
    let folder = Folder::new();
    for (record, cause) in [("{\"format\": 1,", "damaged"), ("{\"format\": 99}", "upgrade")] {
        folder.write("generated/record.json", record);
        folder.generate("").refused(&["record.json", cause]);
        assert!(!folder.path("generated/weights.rs").exists());
    }
}

#[test]
fn a_folder_keeps_its_options_when_a_transcript_is_named_again() {
    let folder = with_small_game();
    folder.generate("game.txt --havana-mark O --strategy tree").ok();
    let before = outputs(&folder);
    assert!(folder.generate("game.txt").stderr.contains("--havana-mark is O, as recorded"));
    assert_eq!(outputs(&folder), before);
    assert!(
        folder
            .generate("game.txt --strategy weights")
            .stderr
            .contains("--strategy changes from tree")
    );
    assert!(outputs(&folder)[0].contains("1, 2, 1, 1,") && outputs(&folder)[0].contains("b'O'"));
    assert!(folder.kipagen("explain .O../..../..../....").ok().starts_with("HAVANA DECLARES"));
}

#[test]
fn files_that_are_not_ours_are_overwritten_only_by_force() {
    let folder = with_small_game();
    folder.write("generated/weights.rs", "// mine");
    folder.generate("game.txt").refused(&["did not write", "weights.rs", "--force"]);
    assert!(
        folder.read("generated/weights.rs") == "// mine"
            && !folder.path("generated/record.json").exists()
    );
    folder.generate("game.txt --force").ok();
    fs::remove_file(folder.path("generated/record.json")).unwrap();
    folder.generate("game.txt --havana-mark O").ok();
}

#[test]
fn known_weights_stand_in_for_a_transcript() {
    let weights = "--weights 19,12,24,15,11,30,17,21,26,13,35,18,23,14,28,41";
    let folder = with_game(weights);
    assert!(!folder.generate(weights).stderr.contains("never named"));
    let given = outputs(&folder);
    folder.generate("game.txt").ok();
    assert!(given[0].contains("9, 2, 14, 5, 1,") && given[0] == outputs(&folder)[0]);
    assert!(
        !folder.kipagen(&format!("explain {weights} X.../..../..../....")).ok().contains("만일")
    );
    folder.generate(&format!("--weights {}", ["1"; 16].join(","))).refused(&["drawn"]);
}

#[test]
fn the_sample_chooses_the_mark_and_checks_the_rule() {
    let folder = with_small_game();
    let with_sample = |first_row: &str, verdict: &str, flags: &str| {
        folder
            .write("sample/1.in", format!("\u{feff}1\r\n{first_row}\r\n....\r\n....\r\n....\r\n"));
        folder.write("sample/1.out", verdict);
        folder.generate(&format!("game.txt --sample sample {flags}"))
    };
    with_sample("XO..", "KIPA WINS", "").refused(&["neither mark", "board 1 of case 1", "XO.."]);
    with_sample("XO..", "HAVANA DECLARES A WIN", "--havana-mark X").refused(&["contradicts"]);
    with_sample("XO.", "KIPA WINS", "").refused(&["case 1", "15 cells"]);
    assert!(!folder.path("generated").exists());
    let chosen = with_sample(".O..", "HAVANA DECLARES A WIN", "").stderr;
    assert!(chosen.contains("HAVANA plays O") && outputs(&folder)[0].contains("b'O'"), "{chosen}");
    let either = with_sample("....", "HAVANA WINS", "--check");
    assert!(either.stderr.contains("doesn't tell") && either.ok() == "up to date\n");
}

#[test]
fn the_transcript_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("generated/weights.rs", "12XX O");
    folder.generate("generated/../generated/weights.rs --force").refused(&["is the transcript"]);
    assert_eq!(folder.read("generated/weights.rs"), "12XX O");
}
