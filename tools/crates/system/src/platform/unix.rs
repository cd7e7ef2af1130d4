//! Signals, process groups, the stack's limit and the terminal's modes on Unix.

use std::ffi::c_int;
use std::fs::File;
use std::{io, mem, ptr, thread};

use process_wrap::std::{CommandWrapper, ProcessGroup};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// On the judge only the memory limit bounds the stack, and runner's is this much. With no limit
/// at all, an endless recursion would take all of the user's memory.
const STACK_BYTES: u64 = 1 << 30;
/// glibc reserves the stack's limit for each thread. Under a cap on the address space, this many
/// stacks must fit.
const STACKS_UNDER_A_CAP: u64 = 8;

/// Calls `handler` on a thread of its own for each signal that asks the process to end. A signal
/// that the process was told to ignore, as by `nohup`, stays ignored.
pub fn on_termination(handler: fn()) -> io::Result<()> {
    let watched = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(watched)?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// What lets a process be killed together with those that it starts.
pub fn process_group() -> impl CommandWrapper {
    ProcessGroup::leader()
}

/// A process that `spawn` starts inherits a stack as large as the judge's, as far as the hard
/// limits allow. Calls must not overlap.
pub fn with_large_stack<T>(spawn: impl FnOnce() -> T) -> T {
    let usual = getrlimit(Resource::Stack);
    let hard_limit = usual.maximum.unwrap_or(u64::MAX);
    let address_space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    let wanted = STACK_BYTES.min(hard_limit).min(address_space / STACKS_UNDER_A_CAP);
    let large = Rlimit { current: usual.current.map(|bytes| bytes.max(wanted)), ..usual };
    // If the system refuses, most programs still run on the usual stack.
    let _ = setrlimit(Resource::Stack, large);
    let spawned = spawn();
    let _ = setrlimit(Resource::Stack, usual);
    spawned
}

/// What puts the terminal's modes back to those that it has now.
pub fn restorer(keyboard: File) -> io::Result<impl Fn() + Send + Sync> {
    let modes = tcgetattr(&keyboard)?;
    // A terminal that has hung up needs nothing restored.
    Ok(move || _ = tcsetattr(&keyboard, OptionalActions::Now, &modes))
}
