//! Ending every process that a judged program starts, however the judging ends.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::Mutex;

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::lock::lock;
use crate::platform;

/// How many trees exist. The lock also keeps two from starting at once.
static RUNNING: Mutex<usize> = Mutex::new(0);

/// A process and its descendants, which are all killed when this is dropped.
pub struct ProcessTree {
    pub root: Box<dyn ChildWrapper>,
}

impl ProcessTree {
    pub fn start(command: Command) -> io::Result<ProcessTree> {
        let mut command = CommandWrap::from(command);
        command.wrap(platform::process_group());
        let mut running = lock(&RUNNING);
        let root = platform::with_large_stack(|| command.spawn())?;
        *running += 1;
        Ok(ProcessTree { root })
    }

    /// The root's exit status. The group's own `try_wait` can lose that while other members run.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.root.inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only when there is nobody left to kill. The root may have left the group.
        let _ = self.root.start_kill();
        let _ = self.root.inner_mut().kill();
        let mut running = lock(&RUNNING);
        *running -= 1;
        // An orphan does not say whose it is, so it lives until no program is running.
        if *running == 0 {
            platform::end_children();
        }
    }
}
