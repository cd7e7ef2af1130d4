//! One minimal source file from a program and its modules.

mod builtins;
mod load;
mod nesting;
mod print;
mod strip;
mod tokens;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use quote::ToTokens;

/// Gives a source file's text, or `None` if there is no such file.
pub type Read<'a> = &'a dyn Fn(&Path) -> Result<Option<String>>;

/// The program at `root` as one short line. `crates` holds the name and source of its libraries.
pub fn bundle(root: &Path, read: Read, crates: &[(&str, &str)]) -> Result<String> {
    on_deep_stack(read, |read| {
        let (file, _) = load::program(root, read, crates)?;
        Ok(print::compact(file.to_token_stream()))
    })
}

/// Runs `job` with stack enough for any source within `nesting`'s limits. `read` cannot cross
/// threads, so this one serves the job's requests.
fn on_deep_stack<T: Send>(read: Read, job: impl FnOnce(Read) -> Result<T> + Send) -> Result<T> {
    let (ask, requests) = mpsc::channel::<PathBuf>();
    let (answer, answers) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(nesting::STACK_BYTES)
            .spawn_scoped(scope, move || {
                job(&|path| {
                    ask.send(path.to_owned())?;
                    answers.recv()?
                })
            })
            .context("cannot start a thread")?;
        for path in requests {
            // A worker that has gone is reported by `join`.
            let _ = answer.send(read(&path));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
