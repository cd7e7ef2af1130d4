use std::io::Write;
use std::process::{Command, Stdio};

use generated::Rule;

/// The exit code, standard output and standard error.
fn solver(args: &[&str], input: &str) -> (i32, String, String) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(input.as_bytes()).unwrap();
    drop(writer);
    let mut command = Command::new(env!("CARGO_BIN_EXE_boj-solver"));
    let output = command.args(args).stdin(Stdio::from(reader)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_mark_decides_who_is_called_havana() {
    let Rule::Weights(weights) = generated::RULE else {
        // A tree's verdicts are tested where one is generated.
        return;
    };
    for rows in ["XXOO\nOXOX\nXXXO\nOOOX", "OOXX\nXOXO\nOOOX\nXXXO"] {
        let cells = || rows.chars().filter(|&cell| cell != '\n').zip(weights);
        let score = |mark| -> u64 {
            cells().filter(|&(cell, _)| cell == mark).map(|(_, weight)| u64::from(weight)).sum()
        };
        for (flag, havana, kipa) in [("--havana-mark=X", 'X', 'O'), ("--havana-mark=o", 'O', 'X')] {
            let winner = if score(havana) > score(kipa) { "HAVANA" } else { "KIPA" };
            assert_eq!(
                solver(&["kipa", flag], &format!("1\n{rows}\n")).1,
                format!("{winner} WINS\n")
            );
        }
    }
}

#[test]
fn runner_prints_the_final_state() {
    let stage = "5 5\n*****\n*pmg*\n*...*\n*...*\n*****\n1\n1\n1\n7\n2\nar d\n";
    let expected = "1 7\n4\n*****\n*..g*\n*p..*\n*...*\n*****\n";
    assert_eq!(solver(&["runner"], stage), (0, expected.to_owned(), String::new()));
}

#[test]
fn refused_input_exits_with_1_and_prints_no_verdict() {
    let (code, output, error) = solver(&["kipa"], "2\n....\n....\n....\n....\n");
    assert_eq!((code, output.as_str()), (1, ""));
    assert_eq!(error, "error: line 5: board 2 of 2: the input ends before row 1\n");
}

#[test]
fn a_wrong_call_exits_with_2() {
    for args in [&[][..], &["chess"], &["runner", "stage.txt"], &["kipa", "--havana-mark", "Z"]] {
        let (code, _, error) = solver(args, "");
        assert_eq!(code, 2, "{args:?}");
        assert!(error.contains("Usage:"), "{error}");
    }
    assert!(solver(&["kipa", "--help"], "").1.contains("Examples:"));
}
