//! A running program's pipes. Each has a thread of its own, so none can deadlock.
//!
//! A dialogue is tens of thousands of lines, and waking a thread takes longer than a line does. So
//! the thread that reads a line also answers it.

use std::io::{Read, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use process_wrap::std::ChildWrapper;

use crate::lock::lock;
use crate::platform;

/// How much is kept of the end of standard error.
const ERROR_BYTES: usize = 4096;
/// One read can empty a pipe of Linux's usual size.
const BUFFER_BYTES: usize = 64 << 10;
/// The threads only copy bytes, and small stacks fit under a cap on the address space.
const THREAD_STACK_BYTES: usize = 128 << 10;

/// What the other side of a dialogue does about a line from the program.
pub enum Reaction {
    Send(String),
    CloseInput,
    Stop,
}

type Listener = Box<dyn FnMut(&str) -> Reaction + Send>;

pub struct Dialogue {
    /// What the program is told first.
    pub opening: String,
    pub listener: Listener,
}

pub struct Pipes {
    printed: Arc<Mutex<Printed>>,
    /// Each reading thread holds a sender and sends nothing, so this disconnects when both end.
    readers: Receiver<()>,
}

#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// Whether the listener has had enough.
    pub is_stopped: bool,
    listener: Option<Listener>,
    /// How many bytes of the output the listener has heard.
    heard: usize,
    input: Option<InputPipe>,
}

impl Pipes {
    /// Output is read until it is over `most_bytes`.
    pub fn open(
        child: &mut dyn ChildWrapper,
        most_bytes: usize,
        dialogue: Option<Dialogue>,
    ) -> Result<Pipes> {
        let mut printed = Printed::default();
        if let Some(Dialogue { opening, listener }) = dialogue {
            let pipe = child.stdin().take().context("there is no pipe")?;
            printed.input.insert(InputPipe::new(pipe)?).send(opening);
            printed.listener = Some(listener);
        }
        let (reader, readers) = mpsc::channel();
        let pipes = Pipes { printed: Arc::new(Mutex::new(printed)), readers };
        pipes.drain(child.stdout().take(), reader.clone(), move |printed, bytes| {
            if printed.output.len() <= most_bytes {
                printed.output.extend(bytes);
                printed.tell_listener(false);
            }
        })?;
        pipes.drain(child.stderr().take(), reader, |Printed { errors, .. }, bytes| {
            errors.extend(bytes);
            errors.drain(..errors.len().saturating_sub(ERROR_BYTES));
        })?;
        Ok(pipes)
    }

    /// Waits up to `time` for both pipes to close, and says whether they did.
    pub fn close_within(&self, time: Duration) -> bool {
        self.readers.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    pub fn printed(&self) -> MutexGuard<'_, Printed> {
        lock(&self.printed)
    }

    fn drain(
        &self,
        pipe: Option<impl Read + Send + 'static>,
        reader: Sender<()>,
        keep: impl Fn(&mut Printed, &[u8]) + Send + 'static,
    ) -> Result<()> {
        let mut pipe = pipe.context("there is no pipe")?;
        let mut buffer = vec![0; BUFFER_BYTES];
        let printed = Arc::downgrade(&self.printed);
        detach(move || {
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && let Some(printed) = printed.upgrade()
            {
                keep(&mut lock(&printed), &buffer[..length]);
            }
            drop(reader);
        })
    }
}

impl Printed {
    /// Hands the listener each new line. Once the output `is_whole`, its last needs no line feed.
    pub fn tell_listener(&mut self, is_whole: bool) {
        if self.is_stopped {
            return;
        }
        let Some(listener) = &mut self.listener else { return };
        let lines = self.output[self.heard..].split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| is_whole || line.ends_with(b"\n")) {
            self.heard += line.len();
            match (listener(&String::from_utf8_lossy(line)), &mut self.input) {
                (Reaction::Send(reply), Some(input)) => input.send(reply),
                (Reaction::Send(_), None) => {}
                (Reaction::CloseInput, _) => self.input = None,
                (Reaction::Stop, _) => {
                    self.is_stopped = true;
                    return;
                }
            }
        }
    }
}

/// A program's standard input, which is closed once this is dropped and all of it is written.
struct InputPipe {
    pipe: Arc<ChildStdin>,
    queue: Sender<String>,
    /// Once a text has had to wait, all later ones do, so that they stay in order.
    is_queueing: bool,
}

impl InputPipe {
    fn new(pipe: ChildStdin) -> Result<InputPipe> {
        let pipe = Arc::new(pipe);
        let (queue, texts) = mpsc::channel::<String>();
        let end = Arc::clone(&pipe);
        detach(move || _ = texts.iter().try_for_each(|text| (&*end).write_all(text.as_bytes())))?;
        Ok(InputPipe { pipe, queue, is_queueing: false })
    }

    /// Neither waits nor fails, since a program is free not to read its input.
    fn send(&mut self, text: String) {
        self.is_queueing = self.is_queueing || !platform::has_room(&self.pipe, text.len());
        if self.is_queueing {
            _ = self.queue.send(text);
        } else {
            _ = (&*self.pipe).write_all(text.as_bytes());
        }
    }
}

/// The thread is never joined, since a process that can't be killed could hold its pipe for ever.
fn detach(job: impl FnOnce() + Send + 'static) -> Result<()> {
    let thread = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(job);
    thread.map(drop).context("cannot start a thread")
}
