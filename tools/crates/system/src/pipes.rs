//! A running program's pipes. Each has a thread of its own, so none can deadlock.
//!
//! A dialogue is tens of thousands of lines, and waking a thread takes longer than a line does. So
//! the thread that reads a line also answers it.

use std::io::{Read, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use process_wrap::std::ChildWrapper;

use super::platform;

/// How much is kept of the end of standard error.
const ERROR_BYTES: usize = 4096;

/// What the other side of a dialogue does about a line from the program.
pub enum Response {
    Send(String),
    CloseInput,
    Stop,
}

type Listener = Box<dyn FnMut(&str) -> Response + Send>;

pub struct Dialogue {
    /// What the program is told first.
    pub opening: String,
    pub listener: Listener,
}

pub struct Pipes {
    printed: Arc<Mutex<Printed>>,
    /// Nothing is sent. It is cut off when both readers have ended.
    readers: Receiver<()>,
}

#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// By the listener.
    pub is_stopped: bool,
    listener: Option<Listener>,
    /// How many bytes of the output the listener has heard.
    heard: usize,
    input: Option<Input>,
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
            printed.input.insert(Input::new(pipe)?).send(opening);
            printed.listener = Some(listener);
        }
        let (printed, (reader, readers)) = (Arc::new(Mutex::new(printed)), mpsc::channel());
        let pipes = Pipes { printed, readers };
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

    pub fn close_within(&self, time: Duration) -> bool {
        self.readers.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    pub fn printed(&self) -> MutexGuard<'_, Printed> {
        self.printed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drain(
        &self,
        pipe: Option<impl Read + Send + 'static>,
        reader: Sender<()>,
        keep: impl Fn(&mut Printed, &[u8]) + Send + 'static,
    ) -> Result<()> {
        let (mut pipe, mut buffer) = (pipe.context("there is no pipe")?, vec![0; 1 << 16]);
        let printed = Arc::downgrade(&self.printed);
        detach(move || {
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && let Some(printed) = printed.upgrade()
            {
                keep(
                    &mut printed.lock().unwrap_or_else(PoisonError::into_inner),
                    &buffer[..length],
                );
            }
            drop(reader);
        })
    }
}

impl Printed {
    /// Hands the listener each new line. Once the output `is_whole`, its last needs no line feed.
    pub fn tell_listener(&mut self, is_whole: bool) {
        let Some(listener) = self.listener.as_mut().filter(|_| !self.is_stopped) else { return };
        let lines = self.output[self.heard..].split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| is_whole || line.ends_with(b"\n")) {
            self.heard += line.len();
            match (listener(&String::from_utf8_lossy(line)), &mut self.input) {
                (Response::Send(reply), Some(input)) => input.send(reply),
                (Response::Send(_), None) => {}
                (Response::CloseInput, _) => self.input = None,
                (Response::Stop, _) => return self.is_stopped = true,
            }
        }
    }
}

/// A program's standard input, which is closed once this is dropped and all of it is written.
struct Input {
    pipe: Arc<ChildStdin>,
    queue: Sender<String>,
    /// Once a text has had to wait, all later ones do, so that they stay in order.
    is_queueing: bool,
}

impl Input {
    fn new(pipe: ChildStdin) -> Result<Input> {
        let (pipe, (queue, texts)) = (Arc::new(pipe), mpsc::channel::<String>());
        let end = Arc::clone(&pipe);
        detach(move || _ = texts.iter().try_for_each(|text| (&*end).write_all(text.as_bytes())))?;
        Ok(Input { pipe, queue, is_queueing: false })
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

/// It is never joined, since a process that can't be killed could hold its pipe for ever.
fn detach(job: impl FnOnce() + Send + 'static) -> Result<()> {
    let thread = thread::Builder::new().stack_size(1 << 17).spawn(job);
    thread.map(drop).context("cannot start a thread")
}
