//! Ctrl-C and job objects on Windows.

use std::fs::File;
use std::io;

use process_wrap::std::{CommandWrapper, JobObject};

/// Calls `handler` on a thread of its own for each Ctrl-C.
pub fn on_termination(handler: fn()) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// What lets a process be killed together with those that it starts.
pub fn process_group() -> impl CommandWrapper {
    JobObject
}

/// Here the size of a program's stack is written in its own file, so its parent has no say.
pub fn with_large_stack<T>(spawn: impl FnOnce() -> T) -> T {
    spawn()
}

/// Ctrl-C reaches the line editor as a key here, so the editor restores the console itself.
pub fn restorer(_keyboard: File) -> io::Result<impl Fn() + Send + Sync> {
    Ok(|| {})
}
