//! Running a program within limits.

use std::ffi::OsString;
use std::mem::take;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::family::Family;
use super::files;
use super::interrupt::{self, Delay};
use super::pipes::{Listener, Pipes};

/// How often a program is looked at, since no pipe tells for sure that it has ended.
const PATIENCE: Duration = Duration::from_millis(10);
/// Past the time limit, output is awaited no longer than this from a program that has ended.
const GRACE: Duration = Duration::from_secs(1);

pub struct Executable {
    command: Vec<OsString>,
    /// Where it was compiled to.
    _folder: Option<TempDir>,
    _delay: Delay,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    /// By the listener.
    Stopped,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    pub errors: String,
}

impl Executable {
    /// `command` is not empty.
    pub fn new(command: Vec<OsString>, folder: Option<TempDir>) -> Result<Executable> {
        Ok(Executable { command, _folder: folder, _delay: interrupt::delay()? })
    }

    /// Without a listener, the program's input is closed after `input`.
    pub fn run(&self, input: String, limits: Limits, listener: Option<Listener>) -> Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(command)
            .with_context(|| format!("cannot run {}", files::name(Path::new(&self.command[0]))))?;
        let start = Instant::now();
        let pipes = Pipes::open(family.head.as_mut(), input, limits.output_bytes, listener)?;

        let (mut family, mut exit) = (Some(family), None);
        let ending = loop {
            interrupt::check()?;
            let are_closed = pipes.close_within(PATIENCE);
            if let Some(status) = family.as_mut().map(Family::status).transpose()?.flatten() {
                // Its children may hold the pipes open.
                (exit, family) = (Some((status, start.elapsed())), None);
            }
            let is_drained = are_closed || start.elapsed() > limits.time + GRACE;
            let status = exit.filter(|_| is_drained).map(|(status, _)| status);

            // The listener hears every line before a crash is noticed, so its verdict comes first.
            let mut printed = pipes.printed();
            printed.tell_listener(status.is_some_and(|status| status.success()));
            match status {
                _ if printed.is_stopped => break Ending::Stopped,
                _ if printed.output.len() > limits.output_bytes => break Ending::Flooded,
                Some(status) => break Ending::Exited(status),
                None if exit.is_none() && start.elapsed() > limits.time => break Ending::TimedOut,
                None if are_closed => thread::sleep(PATIENCE / 20),
                None => {}
            }
        };
        let time = exit.map_or(start.elapsed(), |(_, time)| time);
        let mut printed = pipes.printed();
        let (output, errors) = (text(take(&mut printed.output)), text(take(&mut printed.errors)));
        // The output is gone, so the listener must hear no more of it.
        printed.is_stopped = true;
        Ok(Run { ending, time, output, errors })
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
