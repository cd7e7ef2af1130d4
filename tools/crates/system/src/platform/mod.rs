//! All that differs between operating systems.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(target_os = "linux")]
pub use linux::{adopt_orphans, end_children, has_room, spare_address_space};
#[cfg(unix)]
pub use unix::{on_termination, process_group, restorer, with_large_stack};
#[cfg(windows)]
pub use windows::{on_termination, process_group, restorer, with_large_stack};

/// The terminal's keyboard, whatever standard input is.
pub const KEYBOARD: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A handle whose lock stands for the whole folder. Windows can lock only a file.
pub fn open_for_locking(folder: &Path) -> io::Result<File> {
    if cfg!(windows) { File::create(folder.join(".kipagen.lock")) } else { File::open(folder) }
}

// Only Linux can find a process that has left its group. None can leave a job on Windows.
#[cfg(not(target_os = "linux"))]
pub use {nothing as adopt_orphans, nothing as end_children, nothing as spare_address_space};

#[cfg(not(target_os = "linux"))]
pub fn nothing() {}

/// Elsewhere a pipe is not asked, and all input is written by a thread that may wait.
#[cfg(not(target_os = "linux"))]
pub fn has_room(_: &std::process::ChildStdin, _: usize) -> bool {
    false
}
