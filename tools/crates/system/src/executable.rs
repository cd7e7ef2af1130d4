//! Running a program within limits.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::mem::take;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;
use crate::interrupt::{self, Delay};
use crate::pipes::{Dialogue, Pipes};
use crate::process_tree::ProcessTree;

/// How often a program is looked at, since no pipe tells for sure that it has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Once its pipes have closed a program is about to end, and a long wait would add to its time.
const LAST_POLL_INTERVAL: Duration = Duration::from_micros(500);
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
    /// The listener had heard enough.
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

    /// Standard input is a file, as on the judge, since fast readers ask for its size or map it.
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
        let written = file.write_all(input.as_bytes()).and_then(|()| file.rewind());
        written.context("cannot write a temporary file")?;
        self.watch(file.into(), None, limits)
    }

    pub fn converse(&self, dialogue: Dialogue, limits: Limits) -> Result<Run> {
        self.watch(Stdio::piped(), Some(dialogue), limits)
    }

    fn watch(&self, input: Stdio, dialogue: Option<Dialogue>, limits: Limits) -> Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut processes = ProcessTree::start(command)
            .with_context(|| format!("cannot run {}", files::name(Path::new(&self.command[0]))))?;
        let start = Instant::now();
        let pipes = Pipes::open(processes.root.as_mut(), limits.output_bytes, dialogue)?;

        let mut running = Some(processes);
        let mut exit = None;
        let ending = loop {
            interrupt::check()?;
            let are_closed = pipes.close_within(POLL_INTERVAL);
            if let Some(processes) = &mut running
                && let Some(status) = processes.status()?
            {
                exit = Some((status, start.elapsed()));
                // This kills its children, which may hold the pipes open.
                running = None;
            }
            let is_drained = are_closed || start.elapsed() > limits.time + GRACE;
            let status = if is_drained { exit.map(|(status, _)| status) } else { None };

            // The listener hears every line before a crash is noticed, so its verdict comes first.
            let mut printed = pipes.printed();
            printed.tell_listener(status.is_some_and(|status| status.success()));
            match status {
                _ if printed.is_stopped => break Ending::Stopped,
                _ if printed.output.len() > limits.output_bytes => break Ending::Flooded,
                Some(status) => break Ending::Exited(status),
                None if exit.is_none() && start.elapsed() > limits.time => break Ending::TimedOut,
                None if are_closed => thread::sleep(LAST_POLL_INTERVAL),
                None => {}
            }
        };
        let time = exit.map_or(start.elapsed(), |(_, time)| time);
        let mut printed = pipes.printed();
        let output = text(take(&mut printed.output));
        let errors = text(take(&mut printed.errors));
        // The output is gone, so the listener must hear no more of it.
        printed.is_stopped = true;
        Ok(Run { ending, time, output, errors })
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
