//! Processes that leave their group, pipes, and a cap on the address space.

use std::process::ChildStdin;
use std::sync::LazyLock;
use std::{fs, process};

use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, getrlimit, kill_process,
    set_child_subreaper, waitid, waitpid,
};

/// Children that are none of our business, such as the `tee` of a shell's `> >(tee log)`.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(children);

/// Orphans become our children, so that even those who leave their process group are found.
pub fn adopt_orphans() {
    LazyLock::force(&INHERITED);
    let _ = set_child_subreaper(Some(getpid()));
}

/// Kills all descendants. The children of each one that dies become ours, and are found next.
pub fn end_children() {
    let kill = |&pid: &Pid| !INHERITED.contains(&pid) && kill_process(pid, Signal::KILL).is_ok();
    while let Some(pid) = children().into_iter().find(kill) {
        let _ = waitpid(Some(pid), WaitOptions::empty());
    }
}

fn children() -> Vec<Pid> {
    let just_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if waitid(WaitId::All, just_look).is_err() {
        // Usually there are no children, and then /proc need not be searched.
        return Vec::new();
    }
    let if_ours = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The line starts `pid (name) state parent`, and a name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        if parent.parse() == Ok(process::id()) { Some(pid) } else { None }
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_ours).collect()
}

/// Whether so many bytes can be written without waiting.
pub fn has_room(pipe: &ChildStdin, bytes: usize) -> bool {
    // A pipe holds two pages at least, and one of them may be partly read.
    const PAGE_BYTES: u64 = 4096;
    rustix::io::ioctl_fionread(pipe).is_ok_and(|unread| unread + bytes as u64 <= PAGE_BYTES)
}

/// glibc reserves 64 MiB for each thread's heap, which under `ulimit -v` leaves none for the job.
pub fn spare_address_space() {
    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: it takes two integers, and is called before any other thread starts.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1)
        };
    }
}
