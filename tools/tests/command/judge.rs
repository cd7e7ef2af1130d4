use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::common::{Folder, run};

/// Judges a shell script, checks the verdict on the first case, and gives the report.
#[track_caller]
fn check(folder: &Folder, options: &str, script: &str, verdict: &str) -> String {
    let run = run(folder.command(&format!("judge {options} -- sh -c")).arg(script), b"");
    assert_eq!(run.stdout.split(' ').next(), Some(verdict), "{}{}", run.stdout, run.stderr);
    assert_eq!(run.code, Some(i32::from(verdict != "AC")));
    run.stdout
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, content)| folder.write(name, content));
    folder
}

fn echo_case() -> Folder {
    folder(&[("a.in", "1 2\n3\n"), ("a.out", "1 2\n3\n")])
}

/// A game whose answer is Y.
fn bracket_case() -> Folder {
    folder(&[("a.in", "2 1\nRPSR\n")])
}

const BATCH: &str = "--cases .";
const DIALOGUE: &str = "bracket --cases .";

/// A submission that `generate` has written, as a test of it confirms.
fn submission(problem: &str) -> String {
    format!("{}/../generated/submissions/{problem}.rs", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_runner_submission_is_accepted() {
    let text = run(Folder::new().command("judge runner").arg(submission("runner")), b"").ok();
    assert!(text.contains("AC: 40 of 40 cases passed"), "{text}");
}

#[test]
fn the_kipa_submission_is_accepted_and_the_wrong_mark_is_named() {
    const HINT: &str = "once X and O are exchanged";
    let folder = Folder::new();
    folder.write("stand-in.txt", include_str!("../../stand-in.txt"));
    folder.generate("stand-in.txt").ok();
    folder.compile("generated/submissions/kipa.rs", "--edition 2021 -O");
    let judge = |options: &str| {
        folder.kipagen(&format!("judge kipa {options} -- generated/submissions/kipa.bin"))
    };
    let run = judge("");
    assert!(run.stderr.contains("made-up stand-in"), "{}", run.stderr);
    assert!(run.ok().contains("AC: 35 of 35 cases passed"));
    judge("--havana-mark O --count 0 --save sample").refused(&[HINT, "--havana-mark X"]);
    let other_game = judge("--count 0 --weights 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2");
    assert!(!other_game.refused(&[]).stderr.contains(HINT));
    let on_sample = folder.kipagen("judge kipa generated/submissions/kipa.rs --cases sample");
    on_sample.refused(&[HINT, "--sample", "made-up stand-in"]);
}

#[test]
fn the_bracket_submission_is_accepted_and_gives_up_on_a_broken_judge() {
    let folder = Folder::new();
    folder.write("Main.rs", std::fs::read(submission("bracket")).unwrap());
    let program = folder.compile("Main.rs", "--edition 2021 -O");
    let text = folder.kipagen("judge bracket --case m16-weak1-no-late -- ./Main.bin").ok();
    assert!(text.contains("at most 32768 queries"), "{text}");
    for judge in ["", "2 1\n\n", "2 1\n-1\n", "2 1\n1 1 1 1\n"] {
        let run = run(&mut Command::new(&program), judge.as_bytes());
        assert!(run.code == Some(101) && !run.stdout.contains('!'), "{judge:?}");
    }
}

#[test]
fn a_transcript_picks_the_kipa_game() {
    let folder = Folder::new();
    for (winner, loser, name) in [('X', 'O', "HAVANA"), ('O', 'X', "KIPA")] {
        let rules =
            format!("만일 1행 1열이 X라면 {winner}가 이겼습니다. 아니라면 {loser}가 이겼습니다.");
        folder.write("game.txt", rules);
        let text = check(&folder, "kipa --case first-moves --transcript game.txt", "true", "WA");
        assert!(text.contains("board 1:\n  X...\n"), "{text}");
        assert!(text.contains(&format!("@@ line 1\n  - {name} DECLARES A WIN\n")), "{text}");
    }
}

#[test]
fn line_ends_and_trailing_spaces_are_forgiven() {
    check(&echo_case(), BATCH, r"printf '1 2 \r\n3\t\r\n\r\n'", "AC");
    let windows = folder(&[("a.in", "\u{feff}7\r\n"), ("a.ans", "\u{feff}8 \r\n")]);
    check(&windows, BATCH, "read n; printf $((n + 1))", "AC");
    check(&bracket_case(), DIALOGUE, r"printf '? 1 2 3 4 \r\n\r\n! Y'", "AC");
}

#[test]
fn judging_stops_at_the_first_failure_unless_asked_to_go_on() {
    let folder = folder(&[("t2.in", "a"), ("t2.out", "b"), ("t10.in", "c"), ("t10.out", "c")]);
    let text = check(&folder, BATCH, "cat", "WA");
    assert!(text.contains("  - b\n  + a\n") && text.contains("0 of 2 cases passed, 1 not run"));
    let text = check(&folder, "runner --cases . --keep-going", "cat", "WA");
    assert!(text.contains("WA: 1 of 2 cases passed;"), "{text}");
}

#[test]
fn a_failed_case_can_be_rerun_and_saved() {
    let folder = Folder::new();
    let script = "echo 'no idea'";
    let text = check(&folder, "bracket --seed 5 -k --save failed", script, "WA");
    let rerun = text.lines().filter_map(|line| line.strip_prefix("rerun: ")).next_back().unwrap();
    let again =
        run(Command::new("sh").current_dir(folder.path("")).args(["-c", rerun]), b"").stdout;
    assert!(again.contains("random-30\n") && again.contains("WA: 0 of 1 cases"), "{again}");
    let saved = check(&folder, "bracket --cases failed --case random-30", script, "WA");
    let game = |text: &str| text.rsplit("game:").next().unwrap()[..80].to_owned();
    assert_eq!([game(&again), game(&saved)], [game(&text), game(&text)]);
}

#[test]
fn a_crash_shows_the_end_of_standard_error() {
    let text = check(&echo_case(), BATCH, "cat; seq 100000 >&2; exit 3", "RE");
    assert!(text.contains("exit status: 3") && text.contains("  100000\n") && text.len() < 1000);
    assert!(check(&echo_case(), BATCH, "kill -KILL $$", "RE").contains("SIGKILL"));
}

#[test]
fn large_input_and_output_do_not_deadlock() {
    let lines = "1234567\n".repeat(200_000);
    let folder = folder(&[("a.in", &lines), ("a.out", &lines)]);
    check(&folder, "kipa --cases .", "cat", "AC");
    check(&folder, "kipa --cases .", "cat a.out", "AC");
}

#[test]
fn floods_are_cut_short() {
    check(&echo_case(), BATCH, "yes", "OLE");
    check(&bracket_case(), DIALOGUE, "cat /dev/zero", "OLE");
    // It reads no replies either.
    let text = check(&bracket_case(), DIALOGUE, "yes '? 1 2 3 4'", "WA");
    assert!(text.contains("more than 44444 queries"), "{text}");
}

#[test]
fn a_program_that_never_flushes_runs_out_of_time() {
    // `sort` holds the query back, as a buffer does.
    let script = "read game; (echo '? 1 2 3 4'; read reply) | sort";
    let text = check(&bracket_case(), "bracket --cases . --time-limit 0.3", script, "TLE");
    assert!(text.contains("flush"), "{text}");
}

#[test]
fn a_rejection_outranks_the_crash_that_follows_it() {
    let text = check(&bracket_case(), DIALOGUE, "echo '? 1 1 2 3'; exit 1", "WA");
    assert!(text.contains("names 1 twice") && text.contains("program: ? 1 1 2 3"), "{text}");
    check(&bracket_case(), DIALOGUE, "echo '! N'; kill -KILL $$", "WA");
    check(&bracket_case(), DIALOGUE, "echo '! Y'; exit 1", "RE");
    check(&bracket_case(), DIALOGUE, "printf '? 1 2'; exit 1", "RE");
}

#[test]
fn a_dialogue_ends_with_one_answer_and_then_the_input_closes() {
    let script = "read game; echo '? 1 2 3 4'; read reply; [ \"$game,$reply\" = '2 1,2 4 1 3' ]";
    let text = check(&bracket_case(), DIALOGUE, &format!("{script} && echo '! Y'; cat"), "AC");
    assert!(text.contains(" 1 queries"), "{text}");
    assert!(check(&bracket_case(), DIALOGUE, script, "WA").contains("without an answer"));
    check(&bracket_case(), DIALOGUE, "echo '! Y'; echo '! N'", "WA");
}

/// Starts a child and, on Linux, another that leaves the process group; and lists them in `pids`.
const CHILDREN: &str = "sleep 60 & echo $! > list
    if [ $(uname) = Linux ]; then setsid sleep 60 & echo $! >> list; fi
    sleep 0.1; mv list pids";

fn assert_children_are_gone(folder: &Folder) {
    for pid in folder.read("pids").lines() {
        let pid = Pid::from_raw(pid.parse().unwrap()).unwrap();
        wait_until(|| test_kill_process(pid).is_err());
    }
}

fn wait_until(is_done: impl Fn() -> bool) {
    let nap = || std::thread::sleep(Duration::from_millis(10));
    assert!(std::iter::repeat_with(nap).take(1000).any(|()| is_done()));
}

#[test]
fn children_outlive_neither_an_exit_nor_a_time_out() {
    for (ending, verdict) in [("cat", "AC"), ("wait", "TLE")] {
        let folder = echo_case();
        check(&folder, "runner --cases .", &format!("{CHILDREN}; {ending}"), verdict);
        assert_children_are_gone(&folder);
    }
}

#[test]
fn children_do_not_outlive_ctrl_c() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = echo_case();
        let mut command = folder.command("judge runner --cases . --time-limit 30 -- sh -c");
        let mut judge =
            command.arg(format!("{CHILDREN}; wait")).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| folder.path("pids").exists());
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(130));
        assert_children_are_gone(&folder);
    }
}

#[test]
fn what_cannot_be_judged_is_explained() {
    let folder = folder(&[("bad.rs", "fn main() { oops }"), ("lone.in", "1")]);
    for (options, code, message) in [
        ("runner bad.rs", 1, "CE: no case was run"),
        ("runner absent.rs", 1, "cannot open absent.rs"),
        ("runner -- ./absent", 1, "cannot run ./absent"),
        ("runner --cases . -- cat", 1, "lone.in has no .out or .ans"),
        ("bracket --cases . -- cat", 1, "lone.in: expected `m K`"),
        ("runner --case absent -- cat", 1, "no case called `absent`"),
        ("runner mine.java", 2, "after `--`"),
        ("runner --time-limit 0 -- cat", 2, "expected seconds"),
        ("runner", 2, "Usage:"),
        ("--cases . mine.java", 2, "after `--`"),
        ("--cases . bad.rs -- cat", 2, "one source file"),
        ("bad.rs", 2, "or give --cases"),
        ("runer bad.rs", 2, "'runner'"),
    ] {
        let run = folder.kipagen(&format!("judge {options}"));
        let text = run.stdout + &run.stderr;
        assert!(run.code == Some(code) && text.contains(message), "{options}: {text}");
    }
    let mut command = folder.command("judge runner bad.rs");
    run(command.env("PATH", folder.path("")).env_remove("RUSTC"), b"")
        .refused(&["rustc was not found"]);
}

#[test]
fn standard_input_is_a_file_and_cpp_is_built_as_the_judge_builds_it() {
    let source = r#"#include <stdio.h>
        #include <sys/stat.h>
        #include <mine.h>
        int main() {
            struct stat about;
            fstat(0, &about);
            printf("%ld %d %ld", (long) about.st_size, ONLINE_JUDGE + BOJ + MINE, __cplusplus);
        }"#;
    let folder = folder(&[("a.in", "12345"), ("a.cpp", source), ("my include/mine.h", "")]);
    for (flags, printed) in [("-DMINE=1", "5 3 201703"), ("-DMINE=2 -std=c++14", "5 4 201402")] {
        folder.write("a.out", printed);
        let mut command = folder.command("judge --cases . a.cpp");
        run(command.env("CXX", format!("g++ -I 'my include' {flags}")), b"").ok();
    }
}

#[test]
fn a_binary_of_a_cargo_project_is_bundled() {
    let folder = folder(&[
        ("Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n[workspace]"),
        ("src/lib.rs", "pub fn answer() -> u8 { 42 }"),
        ("src/main.rs", "fn main() { println!(\"{}\", mine::answer()) }"),
        ("a.in", ""),
        ("a.out", "42"),
    ]);
    folder.kipagen("judge --cases . src/main.rs").ok();
    let verify = "verify src/main.rs --weights 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1";
    folder.kipagen(verify).refused(&["the bundle of src/main.rs", "printed 1\n"]);
    folder.write("src/main.rs", "fn main() {\noops }");
    let run = folder.kipagen("judge --cases . src/main.rs").refused(&["compiled alone"]);
    assert!(run.stdout.contains("Main.rs:2:1") && run.stdout.contains("CE"), "{}", run.stdout);
}
