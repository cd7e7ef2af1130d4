use crate::common::{Folder, run};

const WEIGHTS: &str = "9,2,14,5,1,20,7,11,16,3,25,8,13,4,18,31";

/// A proof is slow, so one that passes is left to the test of `generate --verify`.
#[test]
fn two_swapped_weights_are_caught_against_the_recorded_game_and_mark() {
    // The 2 and the 3 change places, which is as small as a swap can be.
    let swapped = "9,3,14,5,1,20,7,11,16,2,25,8,13,4,18,31";
    let folder = Folder::new();
    for (weights, out) in [(WEIGHTS, "made"), (swapped, "swapped")] {
        let call = format!("generate --weights {weights} --out {out} --havana-mark O");
        run(folder.command(&call).env("RUSTC", "no-such-rustc"), b"").ok();
    }
    folder.write("made/submissions/kipa.rs", folder.read("swapped/submissions/kipa.rs"));
    let run =
        folder.kipagen("verify --out made").refused(&["of 10,165,779 positions (HAVANA plays O)"]);
    let count = run.stderr.split_once("made/submissions/kipa.rs is wrong on ").unwrap().1;
    let count: u32 = count.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    // Under another game or mark it would be wrong on millions.
    assert!(count < 500_000, "{count}");

    let output = run.stdout;
    let after =
        |label| output.lines().filter_map(move |line| Some(line.split_once(label)?.1.trim()));
    let answers: Vec<_> = after("expected:").zip(after("printed:")).collect();
    assert_eq!(answers.len(), 5, "{output}");
    assert!(answers.iter().all(|(expected, printed)| expected != printed), "{output}");
}

#[test]
fn a_submission_that_misbehaves_fails_clearly() {
    let folder = Folder::new();
    folder.write("game.txt", folder.kipagen(&format!("synth --weights {WEIGHTS}")).ok());
    folder.kipagen("verify game.txt").refused(&["no submission", "kipagen generate"]);
    folder.write("mine.rs", "fn main() { oops }");
    folder.kipagen("verify game.txt --submission mine.rs").refused(&["does not compile"]);
    let lines = |count| format!("yes KIPA WINS | head -n {count}");
    for (script, options, message) in [
        ("sleep 60", "--time-limit 0.2", "still running after 200ms"),
        ("echo on purpose >&2; exit 1", "", "on purpose"),
        ("yes", "", "printed more than"),
        (&lines(3), "", "expected 423,575 lines, one a board, but the program printed 3\n"),
        (&lines(423_576), "", "the program printed 423,576\n"),
    ] {
        let mut command = folder.command(&format!("verify game.txt {options} -- sh -c"));
        run(command.arg(script), b"").refused(&[message]);
    }
}

#[test]
fn a_program_in_another_language_needs_its_command() {
    let folder = Folder::new();
    folder.write("mine.js", "console.log('KIPA WINS')");
    folder.write("mine", "#!/bin/sh");
    folder.write("a.bin", b"\x7fELF\x02\x01\x01".repeat(20));
    for options in ["mine.js", "--submission mine.js", "--submission mine", "./mine", "./a.bin"] {
        let run = folder.kipagen(&format!("verify {options}"));
        assert!(run.code == Some(2) && run.stderr.contains("after `--`"), "{}", run.stderr);
    }
}

#[test]
fn python_and_cpp_are_taken_as_rust_is() {
    let folder = Folder::new();
    folder.write("mine.py", format!("print('KIPA WINS')\n#{}", "-".repeat(2005)));
    folder.write("mine.cpp", "#include <cstdio>\nint main() { puts(\"1\"); puts(\"2\"); }");
    folder.write("broken.py", "print(");
    folder.generate(&format!("--weights {WEIGHTS}")).ok();
    folder.kipagen("verify mine.py").refused(&["2025 bytes, 2 over", "the program printed 1\n"]);
    folder.kipagen("verify mine.cpp").refused(&["the program printed 2\n"]);
    assert!(folder.kipagen("judge kipa mine.py").refused(&["2 over"]).stdout.starts_with("WA"));
    assert!(folder.kipagen("judge runner broken.py").refused(&[]).stdout.contains("SyntaxError"));
}
