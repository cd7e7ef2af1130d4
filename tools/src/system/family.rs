//! Ending every process that a judged program starts, however the judging ends.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::platform;

static FAMILIES: Mutex<usize> = Mutex::new(0);

/// A process and its descendants, which are all killed when this is dropped.
pub struct Family {
    pub head: Box<dyn ChildWrapper>,
}

impl Family {
    pub fn start(command: Command) -> io::Result<Family> {
        let mut families = FAMILIES.lock().unwrap_or_else(PoisonError::into_inner);
        let head = CommandWrap::from(command).wrap(platform::process_group()).spawn()?;
        *families += 1;
        Ok(Family { head })
    }

    /// Of the head alone. The group's own `try_wait` can lose it while others are running.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.head.inner_mut().try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only when there is nobody left to kill. The head may have left the group.
        let _ = self.head.start_kill();
        let _ = self.head.inner_mut().kill();
        let mut families = FAMILIES.lock().unwrap_or_else(PoisonError::into_inner);
        *families -= 1;
        // An orphan does not say whose it is, so it lives until no program is running.
        if *families == 0 {
            platform::end_children();
        }
    }
}
