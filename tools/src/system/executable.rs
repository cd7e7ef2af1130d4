//! Running a program within limits. Each pipe has a thread of its own, so none can deadlock.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::family::Family;
use super::files;
use super::interrupt::{self, Delay};

/// How much is kept of the end of standard error.
const ERROR_BYTES: usize = 4096;

/// How often a silent program is looked at, since no pipe tells for sure that it has ended.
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

/// What the other side of a dialogue does about a line from the program.
pub enum Response {
    Send(String),
    CloseInput,
    Stop,
}

pub type Listener<'a> = &'a mut dyn FnMut(&str) -> Response;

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

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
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
        let (sender, chunks) = mpsc::sync_channel(4);
        drain(family.head.stdout().take(), Chunk::Output, sender.clone())?;
        drain(family.head.stderr().take(), Chunk::Errors, sender)?;
        let stdin = feed(family.head.stdin().take(), input)?;
        let mut dialogue =
            listener.map(|listener| Dialogue { listener, stdin: Some(stdin), heard: 0 });

        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let (mut family, mut exit) = (Some(family), None);
        let ending = loop {
            interrupt::check()?;
            let mut is_drained = start.elapsed() > limits.time + GRACE;
            match chunks.recv_timeout(PATIENCE) {
                Ok(Chunk::Output(bytes)) => output.extend(bytes),
                Ok(Chunk::Errors(bytes)) => errors.extend(bytes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if exit.is_some() => is_drained = true,
                Err(RecvTimeoutError::Disconnected) => thread::sleep(PATIENCE / 20),
            }
            errors.drain(..errors.len().saturating_sub(ERROR_BYTES));
            if let Some(status) = family.as_mut().map(Family::status).transpose()?.flatten() {
                // Its children may hold the pipes open.
                (exit, family) = (Some((status, start.elapsed())), None);
            }
            let status = exit.filter(|_| is_drained).map(|(status, _)| status);

            // The listener hears every line before a crash is noticed, so its verdict comes first.
            let is_whole = status.is_some_and(|status| status.success());
            let is_stopped = dialogue.as_mut().is_some_and(|it| !it.goes_on(&output, is_whole));
            match status {
                _ if is_stopped => break Ending::Stopped,
                _ if output.len() > limits.output_bytes => break Ending::Flooded,
                Some(status) => break Ending::Exited(status),
                None if exit.is_none() && start.elapsed() > limits.time => break Ending::TimedOut,
                None => {}
            }
        };
        let time = exit.map_or(start.elapsed(), |(_, time)| time);
        Ok(Run { ending, time, output: text(output), errors: text(errors) })
    }
}

struct Dialogue<'a> {
    listener: Listener<'a>,
    stdin: Option<Sender<String>>,
    /// How many bytes of the output the listener has heard.
    heard: usize,
}

impl Dialogue<'_> {
    /// Hands the listener each new line. Once the output `is_whole`, its last needs no line feed.
    fn goes_on(&mut self, output: &[u8], is_whole: bool) -> bool {
        let lines = output[self.heard..].split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| is_whole || line.ends_with(b"\n")) {
            self.heard += line.len();
            match (self.listener)(&String::from_utf8_lossy(line)) {
                // A program is free not to read its input.
                Response::Send(reply) => _ = self.stdin.as_ref().map(|stdin| stdin.send(reply)),
                Response::CloseInput => self.stdin = None,
                Response::Stop => return false,
            }
        }
        true
    }
}

/// Writes `first` and then whatever is sent, and closes the pipe when the sender is dropped.
fn feed(pipe: Option<impl Write + Send + 'static>, first: String) -> Result<Sender<String>> {
    let (mut pipe, (sender, rest)) = (pipe.context("there is no pipe")?, mpsc::channel());
    let mut texts = [first].into_iter().chain(rest);
    detach(move || _ = texts.try_for_each(|text| pipe.write_all(text.as_bytes())))?;
    Ok(sender)
}

fn drain(
    pipe: Option<impl Read + Send + 'static>,
    kind: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> Result<()> {
    let (mut pipe, mut buffer) = (pipe.context("there is no pipe")?, vec![0; 1 << 16]);
    detach(move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(kind(buffer[..length].to_vec())).is_ok()
        {}
    })
}

/// It is never joined, since a process that can't be killed could hold its pipe for ever.
fn detach(job: impl FnOnce() + Send + 'static) -> Result<()> {
    let thread = thread::Builder::new().stack_size(1 << 16).spawn(job);
    thread.map(drop).context("cannot start a thread")
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
