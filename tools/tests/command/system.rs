//! Files, signals and limits, as the operating system has them.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Resource, getrlimit};

use crate::common::{Folder, Run, run};

/// Runs a shell script in which `$0` is kipagen.
fn shell(folder: &Folder, script: &str) -> Run {
    let mut command = Command::new("sh");
    run(
        command.args(["-c", script, env!("CARGO_BIN_EXE_kipagen")]).current_dir(folder.path("")),
        b"",
    )
}

fn script(folder: &Folder, name: &str, body: &str) {
    // Written by another process, since a file that any of our threads holds open can't be run.
    shell(folder, &format!("printf '#!/bin/sh\\n%s' '{body}' > {name}; chmod +x {name}")).ok();
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_new_one_follows_the_umask() {
    let folder = Folder::new();
    folder.write("main.rs", "fn main() {}");
    folder.write("old.rs", "");
    fs::set_permissions(folder.path("old.rs"), Permissions::from_mode(0o664)).unwrap();
    shell(&folder, "umask 027; $0 bundle main.rs -o old.rs && $0 bundle main.rs -o new.rs").ok();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("old.rs"), mode("new.rs")], [0o664, 0o640]);
}

#[test]
fn ctrl_c_while_generating_leaves_nothing_behind() {
    let folder = Folder::with("game.txt", "12XX O");
    script(&folder, "interrupting-rustc", "kill -INT $PPID; sleep 1");
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command("generate game.txt");
    command.env("RUSTC", "./interrupting-rustc").env("TMPDIR", folder.path("tmp"));
    assert_eq!(command.stderr(Stdio::null()).status().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
    assert!(!folder.path("generated").exists());
}

/// Judges a shell script on a case whose answer is `expected`, after the shell has run `before`.
fn judge_script(before: &str, script: &str, expected: &str) -> Run {
    let folder = Folder::new();
    folder.write("a.in", "");
    folder.write("a.out", expected);
    shell(&folder, &format!("{before}; exec $0 judge --cases . -- sh -c '{script}'"))
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    judge_script("trap '' HUP TERM", "kill -HUP $PPID; kill -TERM $PPID; echo on", "on").ok();
    assert_eq!(judge_script("trap '' HUP", "kill -TERM $PPID; sleep 9", "").code, Some(130));
}

#[test]
fn a_program_gets_a_large_stack_within_the_hard_limit() {
    let in_kib = |limit: u64| (limit >> 10).to_string();
    let hard_limit = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    judge_script("ulimit -Ss 4096", "ulimit -s", &in_kib(hard_limit.min(1 << 30))).ok();
    judge_script("ulimit -Ss 4096; ulimit -Hs 6000", "ulimit -s", "6000").ok();
}

#[test]
fn a_relative_rustc_is_found() {
    let folder = Folder::with("game.txt", "12XX O");
    script(&folder, "my-rustc", "echo error: it ran >&2; exit 1");
    shell(&folder, "RUSTC=./my-rustc $0 generate game.txt").refused(&["it ran"]);
}

#[test]
fn ordinary_input_works_and_oversized_input_is_refused_in_512_mib_of_address_space() {
    let folder = Folder::new();
    let capped = |script: &str| shell(&folder, &format!("ulimit -v 524288; {script}"));
    capped("$0 synth --seed 2 --order gain --first-rule --mishear 0.01 | RAYON_NUM_THREADS=16 $0 generate -").ok();
    capped("head -c 70000000 /dev/zero | $0 derive -").refused(&["larger than the limit"]);
    folder.write("wide.csv", format!("start,text\n{}", ",".repeat(40_000_000)));
    capped("$0 derive wide.csv").refused(&["limit of 4000000 fields"]);
    folder.write("deep.rs", format!("fn main() {{ {}1; }}", "&".repeat(20_000)));
    capped("$0 bundle deep.rs").refused(&["chains more than"]);
}
