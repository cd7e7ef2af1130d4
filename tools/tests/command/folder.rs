//! Which game an output folder stands for, and what a run may overwrite.

use std::fs;

use crate::common::{Folder, assert_has, run};

fn generated() -> Folder {
    let folder = Folder::with("game.txt", "12XX\nO");
    folder.generate("game.txt").ok();
    folder
}

#[test]
fn with_no_game_a_command_says_what_it_needs() {
    let folder = Folder::new();
    for call in ["generate", "derive", "export", "verify", "judge kipa -- true", "size"] {
        let run = folder.kipagen(call);
        assert_eq!(run.code, Some(2), "{call}: {}", run.stderr);
        assert_has(&run.stderr, &["generated has no"]);
    }
    assert!(!folder.path("generated").exists());
}

#[test]
fn a_subfolder_gets_no_second_output_folder() {
    let folder = generated();
    folder.write("notes/other.txt", "13XX\nO");
    for call in ["generate other.txt", "derive", "size"] {
        let run = run(folder.command(call).current_dir(folder.path("notes")), b"");
        assert_eq!(run.code, Some(2), "{call}");
        assert_has(&run.stderr, &["subfolder"]);
    }
    assert!(!folder.path("notes/generated").exists());
}

#[test]
fn the_folder_follows_its_transcript() {
    let folder = generated();
    folder.write("game.txt", "13XX\nO");
    folder.generate("--check").refused(&["stale", "game.txt has changed"]);
    assert_has(&folder.generate("").ok(), &["1,1,2,1,"]);
    folder.generate("--check").ok();
}

#[test]
fn the_tree_strategy_does_not_carry_over_to_another_transcript() {
    let folder = Folder::with("game.txt", "12XX\nO");
    folder.generate("game.txt --strategy tree").ok();
    folder.write("unfit.txt", "11X 12XX O 12XO X");
    folder.generate("unfit.txt").refused(&["no weights fit"]);
}

#[test]
fn an_edited_file_needs_force() {
    let folder = generated();
    for name in ["weights.rs", "submissions/kipa.rs", "submissions/runner.rs"] {
        let path = format!("generated/{name}");
        let edited = folder.read(&path) + "// mine";
        folder.write(&path, &edited);
        folder.generate("").refused(&["edited since", "--force"]);
        assert_eq!(folder.read(&path), edited);
        folder.generate("--force").ok();
    }
}

#[test]
fn a_run_waits_while_another_replaces_the_folder() {
    let folder = generated();
    let before = folder.read("generated/weights.rs");
    let lock = kipagen_system::files::lock_folder(&folder.path("generated")).unwrap();
    std::thread::scope(|scope| {
        let runs = ["X", "O"].map(|mark| {
            let folder = &folder;
            scope.spawn(move || folder.generate(&format!("--havana-mark {mark}")).ok())
        });
        // A run that takes no lock has as long as this one, which does the same but for writing.
        for _ in 0..2 {
            folder.generate("--check").ok();
        }
        assert!(!runs[1].is_finished() && folder.read("generated/weights.rs") == before);
        drop(lock);
    });
    folder.generate("--check").ok();
}

#[test]
fn stored_answers_stay_with_their_sentences_below_a_new_blank_line() {
    let folder = Folder::with("game.txt", "11X\n12XX\n13XX\nO\n12OO\n13XX\nO");
    folder.generate("game.txt --said 5=12OO").ok();
    folder.write("game.txt", format!("\n\n{}", folder.read("game.txt")));
    let report = folder.kipagen("derive game.txt --json").json();
    assert_eq!(report["answers"], serde_json::json!(["7=12OO"]));
}

#[test]
fn bare_size_holds_only_kipa_to_the_limit() {
    let folder = generated();
    assert_eq!(folder.kipagen("size --limit 600").ok().lines().count(), 4);
    fs::write(folder.path("generated/submissions/kipa.rs"), [b' '; 2024]).unwrap();
    folder.kipagen("size").refused(&["1 over the limit of 2023"]);
}
