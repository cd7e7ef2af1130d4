//! Running a program within limits. No pipe is ever waited on alone, so none can deadlock.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::family::{self, Family};
use crate::system::compiler::{self, Built, Compilation, SourceFile};
use crate::system::files;

/// How much is kept of the end of standard error.
const ERROR_BYTES: usize = 4096;

pub struct Executable {
    command: Vec<OsString>,
    _built: Option<Built>,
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

impl Executable {
    /// `command` is not empty.
    pub fn of_command(command: Vec<OsString>) -> Executable {
        Executable { command, _built: None }
    }

    /// The inner error is the compiler's messages.
    pub fn compile(source: &SourceFile) -> Result<Result<Executable, String>> {
        Ok(match compiler::compile(source.language, &source.bytes)? {
            Compilation::Built(built) => {
                Ok(Executable { command: built.command.clone(), _built: Some(built) })
            }
            Compilation::Rejected(messages) => Err(messages),
            Compilation::NoCompiler => bail!(source.language.missing()),
        })
    }

    /// Without a listener, the program's input is closed after `input`.
    pub fn run(&self, input: &str, limits: Limits, mut listener: Option<Listener>) -> Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command)
            .with_context(|| format!("cannot run {}", files::name(Path::new(&self.command[0]))))?;
        let start = Instant::now();
        let child = &mut family.head;
        let mut stdin = Pipe::new(child.stdin.take(), input.into())?;
        let mut stdout = Pipe::new(child.stdout.take(), Vec::new())?;
        let mut stderr = Pipe::new(child.stderr.take(), Vec::new())?;
        let mut has_more_input = listener.is_some();

        let ending = loop {
            ensure!(!family::is_interrupted(), "interrupted");
            stdin.send(has_more_input);
            let status = child.try_wait()?;
            if status.is_none() {
                let sending =
                    stdin.watch(PollFlags::OUT).filter(|_| stdin.done < stdin.bytes.len());
                wait_for([sending, stdout.watch(PollFlags::IN), stderr.watch(PollFlags::IN)])?;
            }
            let is_quiet = stdout.receive()? + stderr.receive()? == 0;
            stderr.bytes.drain(..stderr.bytes.len().saturating_sub(ERROR_BYTES));
            let status = status.filter(|_| is_quiet);

            // The listener hears every line before a crash is noticed, so its verdict comes first.
            let is_whole = status.is_some_and(|status| status.success());
            let mut is_stopped = false;
            while let (Some(listener), false) = (&mut listener, is_stopped) {
                match stdout
                    .next_line(is_whole)
                    .map(|line| listener(&String::from_utf8_lossy(line)))
                {
                    Some(Response::Send(reply)) => stdin.bytes.extend(reply.as_bytes()),
                    Some(Response::CloseInput) => has_more_input = false,
                    Some(Response::Stop) => is_stopped = true,
                    None => break,
                }
            }
            match status {
                _ if is_stopped => break Ending::Stopped,
                _ if stdout.bytes.len() > limits.output_bytes => break Ending::Flooded,
                Some(status) => break Ending::Exited(status),
                None if start.elapsed() > limits.time => break Ending::TimedOut,
                None => {}
            }
        };
        let time = start.elapsed();
        Ok(Run { ending, time, output: text(stdout.bytes), errors: text(stderr.bytes) })
    }
}

/// Our end of a pipe, and the bytes that go through it.
struct Pipe<End> {
    /// `None` once closed.
    end: Option<End>,
    bytes: Vec<u8>,
    /// How many of the bytes have been sent, or handed out as lines.
    done: usize,
}

impl<End: AsFd> Pipe<End> {
    fn new(end: Option<End>, bytes: Vec<u8>) -> io::Result<Self> {
        end.iter().try_for_each(|end| ioctl_fionbio(end, true))?;
        Ok(Pipe { end, bytes, done: 0 })
    }

    fn watch(&self, event: PollFlags) -> Option<PollFd<'_>> {
        self.end.as_ref().map(|end| PollFd::new(end, event))
    }
}

impl<End: Write> Pipe<End> {
    fn send(&mut self, stay_open: bool) {
        let Some(end) = &mut self.end else { return };
        match end.write(&self.bytes[self.done..]) {
            Ok(count) => self.done += count,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // A program is free not to read its input.
            Err(_) => self.end = None,
        }
        if self.done == self.bytes.len() && !stay_open {
            self.end = None;
        }
    }
}

impl<End: Read> Pipe<End> {
    /// Takes what is waiting, up to a pipeful, and gives its length.
    fn receive(&mut self) -> io::Result<usize> {
        let Some(end) = &mut self.end else { return Ok(0) };
        let before = self.bytes.len();
        match end.take(1 << 16).read_to_end(&mut self.bytes) {
            Ok(0) => self.end = None,
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        Ok(self.bytes.len() - before)
    }

    /// Once the output `is_whole`, its last line needs no line feed.
    fn next_line(&mut self, is_whole: bool) -> Option<&[u8]> {
        let line = self.bytes[self.done..].split_inclusive(|&byte| byte == b'\n').next();
        let line = line.filter(|line| is_whole || line.ends_with(b"\n"))?;
        self.done += line.len();
        Some(line)
    }
}

/// Returns soon even if nothing happens, since no pipe tells for sure that the program has ended.
fn wait_for(events: [Option<PollFd>; 3]) -> io::Result<()> {
    let mut events: Vec<_> = events.into_iter().flatten().collect();
    let millis = if events.is_empty() { 1 } else { 20 };
    match poll(&mut events, Some(&Timespec { tv_sec: 0, tv_nsec: millis * 1_000_000 })) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
