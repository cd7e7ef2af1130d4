//! Putting off Ctrl-C while there are processes to end or temporary files to delete.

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
        process::exit(INTERRUPTED_CODE);
    }
}

pub fn delay() -> Result<Delay> {
    HANDLER.as_ref().map_err(|error| anyhow!("cannot watch for Ctrl-C: {error}"))?;
    *delays() += 1;
    Ok(Delay(()))
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = delays();
        *delays -= 1;
        if *delays == 0 && INTERRUPTED.load(Relaxed) {
            process::exit(INTERRUPTED_CODE);
        }
    }
}

/// Fails once Ctrl-C has been pressed, so that the work in hand unwinds.
pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
    Ok(())
}
