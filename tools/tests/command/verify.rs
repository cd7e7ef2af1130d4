use crate::common::Folder;

const WEIGHTS: &str = "9,2,14,5,1,20,7,11,16,3,25,8,13,4,18,31";

/// A folder in which `game.txt` tells a made-up game.
fn game(weights: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", folder.kipagen(&format!("synth --weights {weights}")).ok());
    folder
}

#[test]
fn a_generated_submission_passes_with_its_recorded_game_and_mark() {
    let folder = game(WEIGHTS);
    folder.kipagen("generate game.txt --out made --havana-mark O").ok();
    assert_eq!(
        folder.kipagen("verify --out made").ok(),
        "made/submissions/kipa.rs is right on all 10,165,779 positions (HAVANA plays O)\n"
    );
}

#[test]
fn two_swapped_weights_are_caught() {
    // The 2 and the 3 change places, which is as small as a swap can be.
    let swapped = game("9,3,14,5,1,20,7,11,16,2,25,8,13,4,18,31");
    swapped.kipagen("generate game.txt").ok();
    let folder = game(WEIGHTS);
    folder.write("mine.rs", swapped.read("generated/submissions/kipa.rs"));
    let run = folder.kipagen("verify game.txt --submission mine.rs");
    let output = run.refused(&["mine.rs is wrong on", "of 10,165,779 positions"]).stdout;

    let after =
        |label| output.lines().filter_map(move |line| Some(line.split_once(label)?.1.trim()));
    let answers: Vec<_> = after("expected:").zip(after("printed:")).collect();
    assert_eq!(answers.len(), 5, "{output}");
    assert!(answers.iter().all(|(expected, printed)| expected != printed), "{output}");
}

#[test]
fn a_submission_that_misbehaves_fails_clearly() {
    let folder = game(WEIGHTS);
    folder.kipagen("verify game.txt").refused(&["no submission", "kipagen generate"]);
    let lines = |count| format!(r#"print!("{{}}", "KIPA WINS\n".repeat({count}))"#);
    for (body, options, message) in [
        ("oops", "", "does not compile"),
        ("loop { std::thread::park() }", "--time-limit 0.2", "still running after 200ms"),
        (r#"panic!("on purpose")"#, "", "on purpose"),
        (&format!("loop {{ {} }}", lines(1000)), "", "printed more than"),
        (&lines(3), "", "expected 423,575 lines, one a board, but the program printed 3\n"),
        (&lines(423_576), "", "the program printed 423,576\n"),
    ] {
        folder.write("mine.rs", format!("fn main() {{ {body} }}"));
        folder
            .kipagen(&format!("verify game.txt --submission mine.rs {options}"))
            .refused(&[message]);
    }
}

#[test]
fn python_and_cpp_are_taken_as_rust_is() {
    let folder = Folder::new();
    folder.write("mine.py", format!("print('KIPA WINS')\n#{}", "-".repeat(2005)));
    folder.write("mine.cpp", "#include <cstdio>\nint main() { puts(\"1\"); puts(\"2\"); }");
    folder.write("broken.py", "print(");
    folder.kipagen("verify mine.py").refused(&["2025 bytes, 2 over", "the program printed 1\n"]);
    folder.kipagen("verify mine.cpp").refused(&["the program printed 2\n"]);
    assert!(folder.kipagen("judge kipa mine.py").refused(&["2 over"]).stdout.starts_with("WA"));
    assert!(folder.kipagen("judge runner broken.py").refused(&[]).stdout.contains("SyntaxError"));
}
