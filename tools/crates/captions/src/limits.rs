//! The largest input that is read, so that no file takes unbounded time or memory.

use crate::error::Error;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_LINES: usize = 2_000_000;
/// How deeply JSON values and XML elements may nest.
pub const MAX_DEPTH: usize = 64;

/// `stage` ends the message, for a text that has grown since it was a file.
pub fn check_size(bytes: usize, stage: &str) -> Result<(), Error> {
    if bytes > MAX_BYTES {
        return Err(too_large(format!("{} MiB{stage}", MAX_BYTES >> 20)));
    }
    Ok(())
}

pub fn check_lines(lines: usize) -> Result<(), Error> {
    if lines > MAX_LINES {
        return Err(too_large(format!("{MAX_LINES} lines")));
    }
    Ok(())
}

pub fn too_deep(format: &str, line: u32) -> Error {
    Error::broken(format, line, &format!("it nests deeper than the limit of {MAX_DEPTH}"))
}

pub fn too_large(limit: String) -> Error {
    Error::new(format!("the file is over the limit of {limit}"))
        .help("an hour of captions takes under 1 MiB: check that this is the right file")
}
