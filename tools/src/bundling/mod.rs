//! One minimal source file from a program and its modules.

mod breakdown;
mod forms;
mod items;
mod load;
mod names;
mod passes;
mod print;
mod refuse;
#[cfg(test)]
mod testing;
mod tokens;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, ensure};
pub use load::{MAX_SOURCE_BYTES, library_folder};
use quote::ToTokens;

use self::load::nesting;
use self::passes::Pass;

/// Gives a source file's text, or `None` if there is no such file.
pub type Read<'a> = &'a dyn Fn(&Path) -> Result<Option<String>>;

/// The program at `root` as one short line. `crates` holds the name and source of its libraries.
pub fn bundle(root: &Path, read: Read, crates: &[(&str, &str)]) -> Result<String> {
    assemble(root, read, crates, passes::ALL)
}

/// Like `bundle`, but with every item and name as the author wrote it.
pub fn join(root: &Path, read: Read, crates: &[(&str, &str)]) -> Result<String> {
    assemble(root, read, crates, &[])
}

/// The size of each item of one file, largest first.
pub fn breakdown(path: &Path, text: &str) -> Result<Vec<(String, usize)>> {
    on_deep_stack(&|_| Ok(None), |_| breakdown::parts(path, text))
}

fn assemble(root: &Path, read: Read, crates: &[(&str, &str)], passes: &[Pass]) -> Result<String> {
    on_deep_stack(read, |read| {
        let (mut file, sources) = load::program(root, read, crates)?;
        let located = |error: syn::Error| sources.error(error.span(), error);
        let has_main = tokens::mentions(file.to_token_stream(), &["main"]);
        ensure!(has_main, "{} has no `fn main`; name the program's root file", load::shown(root));
        forms::regular(&mut file);
        refuse::outside_crates(&mut file).map_err(located)?;
        passes.iter().for_each(|pass| pass(&mut file));
        forms::short(&mut file);
        refuse::line_numbers(&file).map_err(located)?;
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
