//! The prompt on a terminal, and the recording through a real ffplay.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};
use serde_json::{Value, json};

use crate::common::{Folder, MAJORITY, assert_has, run};

/// kipagen with a terminal of its own, and its standard output in a pipe.
struct Session {
    child: Child,
    keyboard: File,
    terminal: File,
    _folder: Folder,
}

impl Session {
    /// `redirection` is that of a shell.
    fn start(term: &str, arguments: &str, redirection: &str) -> Session {
        let keyboard =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let name = ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let terminal =
            File::from(rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap());
        let folder = Folder::with("game.txt", MAJORITY);
        let script = format!("exec $0 derive {arguments} --ask --json --lang en {redirection}");
        let mut command = Command::new("setsid");
        command.args(["--ctty", "sh", "-c", &script, env!("CARGO_BIN_EXE_kipagen")]);
        command.env("TERM", term).current_dir(folder.path("")).stdout(Stdio::piped());
        command.stdin(terminal.try_clone().unwrap()).stderr(terminal.try_clone().unwrap());
        Session {
            child: command.spawn().unwrap(),
            keyboard: keyboard.into(),
            terminal,
            _folder: folder,
        }
    }

    fn wait_for(&mut self, text: &str) {
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            let mut byte = [0];
            self.keyboard.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
    }

    fn type_at_prompt(&mut self, keys: &[u8]) {
        self.wait_for("> ");
        self.keyboard.write_all(keys).unwrap();
    }

    fn answers(self) -> Value {
        let printed = self.child.wait_with_output().unwrap().stdout;
        serde_json::from_slice::<Value>(&printed).unwrap()["answers"].take()
    }
}

#[test]
fn lines_that_arrive_together_are_all_read_on_any_terminal() {
    for (term, transcript, redirection) in [
        ("xterm", "game.txt", ""),
        ("xterm", "-", "< game.txt"),
        ("dumb", "game.txt", ""),
        ("dumb", "-", "< game.txt"),
    ] {
        let mut session = Session::start(term, transcript, redirection);
        session.type_at_prompt(b"1\nundo\n11X 12XX\nquit\n");
        assert_eq!(session.answers(), json!(["1-4=11X 12XX"]), "{term} {transcript}");
    }
}

#[test]
fn bytes_that_are_not_utf_8_do_not_end_the_run() {
    let mut session = Session::start("xterm", "game.txt", "");
    session.type_at_prompt(b"\xb8\xb8\n");
    session.wait_for("not UTF-8");
    session.type_at_prompt(b"1\nquit\n");
    assert_eq!(session.answers(), json!(["1-4=11X"]));
}

#[test]
fn sigterm_at_the_prompt_leaves_the_terminal_as_it_was() {
    let mut session = Session::start("xterm", "game.txt", "");
    let echoes =
        |terminal: &File| tcgetattr(terminal).unwrap().local_modes.contains(LocalModes::ECHO);
    session.wait_for("> ");
    assert!(!echoes(&session.terminal));
    kill_process(Pid::from_child(&session.child), Signal::TERM).unwrap();
    session.child.wait().unwrap();
    assert!(echoes(&session.terminal));
}

const SAMPLES_A_SECOND: usize = 8000;

/// Each second of the recording holds one value, which is a hundred times its number counted from 1.
fn with_recording() -> Folder {
    let timed = |(index, line): (usize, &str)| format!("0:{:02}\n{line}\n", 10 + 2 * index);
    let folder =
        Folder::with("game.txt", MAJORITY.lines().enumerate().map(timed).collect::<String>());
    let second = |number: i16| (100 * number).to_le_bytes().repeat(SAMPLES_A_SECOND);
    folder.write("samples", (1..=30).flat_map(second).collect::<Vec<u8>>());
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args("-f s16le -ar 8000 -i samples ./-rule:1.wav".split(' '))
        .current_dir(folder.path(""));
    run(&mut ffmpeg, b"").ok();
    folder
}

#[test]
fn the_passage_is_played_and_again_replays_it() {
    let folder = with_recording();
    let question = folder.kipagen("derive game.txt --json").json()["questions"][0].take();
    let [start, end] = ["start", "end"].map(|key| question[key].as_i64().unwrap() as i16);
    // Each run of ffplay writes the file anew, so it is kept under another name in between.
    let wrapper =
        "#!/bin/sh\nSDL_DISKAUDIOFILE=$(mktemp ./sound.XXXX) PATH=${PATH#*:} exec ffplay \"$@\"";
    let mut shell = Command::new("sh");
    shell.args(["-c", "mkdir bin; printf %s \"$0\" > bin/ffplay; chmod +x bin/ffplay", wrapper]);
    run(shell.current_dir(folder.path("")), b"").ok();
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = folder.command("derive game.txt --ask --video=-rule:1.wav");
    command.env("PATH", path).env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIODELAY", "20");
    let remarks = run(&mut command, b"again\nquit\n").stderr;
    assert!(!remarks.contains("ffplay"), "{remarks}");

    let entries = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap());
    let sounds = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("sound."));
    let seconds = sounds.map(|sound| {
        let bytes = fs::read(sound.path()).unwrap();
        let samples = bytes.chunks(2).map(|sample| i16::from_le_bytes([sample[0], sample[1]]));
        let mut heard: Vec<i16> =
            samples.filter(|&sample| sample != 0).map(|sample| sample / 100 - 1).collect();
        heard.dedup();
        heard
    });
    let passage: Vec<i16> = (start..end).collect();
    assert_eq!(seconds.collect::<Vec<_>>(), [passage.clone(), passage]);
}

#[test]
fn without_a_player_the_questions_go_on() {
    let folder = Folder::with("game.txt", "0:00\n12XX\n0:04\nO");
    folder.write("rule.mp4", "");
    let mut command = folder.command("derive game.txt --ask --json --video rule.mp4");
    let run = run(command.env("PATH", ""), b"12XX\n");
    assert_has(&run.stderr, &["neither ffplay nor mpv"]);
    assert_eq!(run.json()["answers"].as_array().unwrap().len(), 1);
}
