//! Ending every process that a judged program starts, however the judging ends.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::platform;

static RUNNING: Mutex<usize> = Mutex::new(0);

/// A process and its descendants, which are all killed when this is dropped.
pub struct ProcessTree {
    pub root: Box<dyn ChildWrapper>,
}

impl ProcessTree {
    pub fn start(command: Command) -> io::Result<ProcessTree> {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let root = CommandWrap::from(command).wrap(platform::process_group()).spawn()?;
        *running += 1;
        Ok(ProcessTree { root })
    }

    /// Of the root alone. The group's own `try_wait` can lose it while others are running.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.root.inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only when there is nobody left to kill. The root may have left the group.
        let _ = self.root.start_kill();
        let _ = self.root.inner_mut().kill();
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        *running -= 1;
        // An orphan does not say whose it is, so it lives until no program is running.
        if *running == 0 {
            platform::end_children();
        }
    }
}
