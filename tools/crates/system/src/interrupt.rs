//! Putting off Ctrl-C while there are processes to end or temporary files to delete.
//!
//! SIGTERM and SIGHUP count as Ctrl-C.

use std::io::{self, Write};
use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, Weak};

use anyhow::{Result, bail, ensure};

use crate::lock::lock;
use crate::platform;

/// What a shell reports for Ctrl-C.
const INTERRUPTED_CODE: i32 = 130;

type CleanUpJob = dyn Fn() + Send + Sync;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How many [`Delay`]s exist.
static DELAYS: Mutex<usize> = Mutex::new(0);
static CLEAN_UPS: Mutex<Vec<Weak<CleanUpJob>>> = Mutex::new(Vec::new());
static EXIT_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// While one exists, Ctrl-C is only a request, and the process exits when the last is dropped. So
/// it must be dropped after whatever it guards. A second Ctrl-C exits at once.
pub struct Delay(());

pub fn delay() -> Result<Delay> {
    watch()?;
    *lock(&DELAYS) += 1;
    Ok(Delay(()))
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = lock(&DELAYS);
        *delays -= 1;
        if *delays == 0 && INTERRUPTED.load(Relaxed) {
            exit();
        }
    }
}

/// Fails once Ctrl-C has been pressed, so that the work in hand unwinds.
pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
    Ok(())
}

/// Keeps a job of [`before_exit`] registered. Dropping it withdraws the job without running it.
#[must_use]
pub struct CleanUp {
    _job: Arc<CleanUpJob>,
}

/// Has `job` run if Ctrl-C ends the process, before the exit message is printed. The latest job
/// runs first. It may run on any thread, and must not call this module.
pub fn before_exit(job: impl Fn() + Send + Sync + 'static) -> Result<CleanUp> {
    let job: Arc<CleanUpJob> = Arc::new(job);
    let mut clean_ups = lock(&CLEAN_UPS);
    clean_ups.retain(|earlier| earlier.strong_count() > 0);
    clean_ups.push(Arc::downgrade(&job));
    watch()?;
    Ok(CleanUp { _job: job })
}

/// What Ctrl-C prints from now on, so that the user's work is not lost with the process.
pub fn set_exit_message(message: String) -> Result<()> {
    *lock(&EXIT_MESSAGE) = message;
    watch()
}

/// Ends the process as Ctrl-C does.
pub fn exit() -> ! {
    // The lock is never given back, so no other thread runs the jobs again.
    let clean_ups = lock(&CLEAN_UPS);
    for job in clean_ups.iter().rev().filter_map(Weak::upgrade) {
        job();
    }
    // With standard error gone there is nowhere left to say it.
    let _ = io::stderr().write_all(lock(&EXIT_MESSAGE).as_bytes());
    process::exit(INTERRUPTED_CODE)
}

fn watch() -> Result<()> {
    static WATCHING: LazyLock<io::Result<()>> = LazyLock::new(|| {
        platform::adopt_orphans();
        platform::on_termination(on_signal)
    });
    if let Err(error) = &*WATCHING {
        bail!("cannot watch for Ctrl-C: {error}");
    }
    Ok(())
}

fn on_signal() {
    let delays = lock(&DELAYS);
    let is_repeated = INTERRUPTED.swap(true, Relaxed);
    if is_repeated || *delays == 0 {
        platform::end_children();
        exit();
    }
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// The test starts itself again, since the jobs run only as a process ends.
    #[test]
    fn the_clean_ups_that_are_still_registered_run_before_the_message() {
        const IN_CHILD: &str = "KIPAGEN_TEST_EXITS";
        if env::var_os(IN_CHILD).is_some() {
            let _first = before_exit(|| eprint!("first ")).unwrap();
            drop(before_exit(|| eprint!("withdrawn ")).unwrap());
            let _second = before_exit(|| eprint!("second ")).unwrap();
            set_exit_message("message".to_owned()).unwrap();
            exit();
        }
        let mut child = Command::new(env::current_exe().unwrap());
        child.args(["--nocapture", "the_clean_ups"]).env(IN_CHILD, "1");
        let output = child.output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "second first message");
        assert_eq!(output.status.code(), Some(130));
    }
}
