//! Putting off Ctrl-C while there are processes to end or temporary files to delete.

use std::io::{self, Write};
use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, ensure};

use super::platform;

/// What a shell reports for Ctrl-C.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static HANDLER: LazyLock<Result<(), ctrlc::Error>> = LazyLock::new(|| {
    platform::adopt_orphans();
    ctrlc::set_handler(on_signal)
});

static EXIT_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// While one exists, Ctrl-C is only a request, and the process exits when the last is dropped. So
/// it must be dropped after whatever it guards. A second Ctrl-C exits at once.
pub struct Delay(());

fn delays() -> MutexGuard<'static, usize> {
    static COUNT: Mutex<usize> = Mutex::new(0);
    COUNT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_signal() {
    let delays = delays();
    if INTERRUPTED.swap(true, Relaxed) || *delays == 0 {
        platform::end_children();
        exit();
    }
}

/// Ends the process as Ctrl-C does.
pub fn exit() -> ! {
    let message = EXIT_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner);
    // With standard error gone there is nowhere left to say it.
    let _ = io::stderr().write_all(message.as_bytes());
    process::exit(INTERRUPTED_CODE)
}

/// What Ctrl-C prints from now on, so that the user's work is not lost with the process.
pub fn set_exit_message(message: String) -> Result<()> {
    *EXIT_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner) = message;
    watch()
}

fn watch() -> Result<()> {
    HANDLER.as_ref().copied().map_err(|error| anyhow!("cannot watch for Ctrl-C: {error}"))
}

pub fn delay() -> Result<Delay> {
    watch()?;
    *delays() += 1;
    Ok(Delay(()))
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = delays();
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
