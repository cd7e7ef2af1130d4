//! Ending every process that a judged program starts, however the judging ends.

use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
    waitpid,
};

/// What a shell reports for Ctrl-C.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static FAMILIES: Mutex<usize> = Mutex::new(0);

/// Children that are none of our business, such as the `tee` of a shell's `> >(tee log)`.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(children);

/// Runs `job` with Ctrl-C turned into a request, so that it can end its processes and delete its
/// files before we exit. A second Ctrl-C exits at once.
pub fn supervise(job: impl FnOnce() -> Result<()>) -> Result<()> {
    LazyLock::force(&INHERITED);
    // Orphans become our children, so that even those who leave their process group are found.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let on_signal = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            let _no_new_families = FAMILIES.lock();
            end_children();
            process::exit(INTERRUPTED_CODE);
        }
    };
    ctrlc::set_handler(on_signal).context("cannot watch for Ctrl-C")?;
    let outcome = job();
    if is_interrupted() {
        process::exit(INTERRUPTED_CODE);
    }
    outcome
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A process and its descendants, which are all killed when this is dropped.
pub struct Family {
    pub head: Child,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Family> {
        let mut families = FAMILIES.lock().unwrap_or_else(PoisonError::into_inner);
        let head = command.process_group(0).spawn()?;
        *families += 1;
        Ok(Family { head })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only when there is nobody left to kill.
        let _ = kill_process_group(Pid::from_child(&self.head), Signal::KILL);
        let _ = self.head.kill();
        let _ = self.head.wait();
        let mut families = FAMILIES.lock().unwrap_or_else(PoisonError::into_inner);
        *families -= 1;
        // An orphan does not say whose it is, so it lives until no program is running.
        if *families == 0 {
            end_children();
        }
    }
}

/// Each child that dies hands us its own children.
fn end_children() {
    let kill = |&pid: &Pid| !INHERITED.contains(&pid) && kill_process(pid, Signal::KILL).is_ok();
    while let Some(pid) = children().into_iter().find(kill) {
        let _ = waitpid(Some(pid), WaitOptions::empty());
    }
}

/// Empty where there is no Linux `/proc`.
fn children() -> Vec<Pid> {
    let just_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if waitid(WaitId::All, just_look).is_err() {
        // There are none, which is usual, so the search is spared.
        return Vec::new();
    }
    let if_ours = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The line starts `pid (name) state parent`, and a name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (parent.parse() == Ok(process::id())).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_ours).collect()
}
