//! Running the built command as a user would.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Whoever holds most of the first three cells wins. Only its first sentence names the cell 11, and
/// no sentence names another row, so a listener is asked about its opening.
pub const MAJORITY: &str = "11X\n12XX\n13XX\nO\n12OO\n13XX\nO\n";

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Standard output, whatever the exit status.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }

    /// Asserts exit status 1 and that standard error holds each of `phrases`.
    #[track_caller]
    pub fn refused(self, phrases: &[&str]) -> Run {
        assert_eq!(self.code, Some(1), "{}{}", self.stdout, self.stderr);
        assert_has(&self.stderr, phrases);
        self
    }
}

/// Whatever the tester's locale, unless the test has chosen one. `LANGUAGE` outranks the others.
fn in_english(command: &mut Command) -> &mut Command {
    if command.get_envs().all(|(name, _)| name != "LANGUAGE") {
        command.env("LANGUAGE", "en");
    }
    command
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let piped =
        in_english(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program may well exit without reading all of it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A script's background job ignores Ctrl-C, and kipagen would inherit that. It does not inherit
/// a handler, so the tests install one that acts as the default does.
#[cfg(target_os = "linux")]
fn heed_ctrl_c() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
            .unwrap();
    });
}

/// An empty folder to run in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        #[cfg(target_os = "linux")]
        heed_ctrl_c();
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kipagen"));
        in_english(&mut command)
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn kipagen(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        run(&mut self.command(arguments), input.as_ref())
    }

    /// `generate` without a compiler, which takes longer than all the rest.
    pub fn generate(&self, arguments: &str) -> Run {
        run(self.command(&format!("generate {arguments}")).env("RUSTC", "no-such-rustc"), b"")
    }

    /// Compiles `source` with warnings denied, and gives the program's path.
    #[track_caller]
    pub fn compile(&self, source: &str, flags: &str) -> PathBuf {
        let program = self.path(source).with_extension("bin");
        let mut rustc = Command::new("rustc");
        rustc.args(["-Dwarnings", source]).args(flags.split_whitespace()).arg("-o").arg(&program);
        run(rustc.current_dir(&self.0), b"").ok();
        program
    }
}

/// A made-up transcript's lines, and its weights.
pub fn game(seed: u64) -> (Vec<String>, serde_json::Value) {
    synth(&format!("--seed {seed}"))
}

/// The same for a game that is shaped like the real one, and has its first rule.
pub fn look_alike() -> (Vec<String>, serde_json::Value) {
    synth("--seed 1 --order gain --first-rule")
}

fn synth(options: &str) -> (Vec<String>, serde_json::Value) {
    let run = Folder::new().kipagen(&format!("synth {options}"));
    let weights = format!("[{}]", run.stderr.split_whitespace().last().unwrap());
    (run.ok().lines().map(str::to_owned).collect(), serde_json::from_str(&weights).unwrap())
}

/// The words of a sentence that name its cell.
pub fn cell(sentence: &str) -> &str {
    &sentence[sentence.find('행').unwrap() - 1..sentence.find('열').unwrap() + '열'.len_utf8()]
}

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
