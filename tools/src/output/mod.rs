//! The output folder.

pub mod record;
pub mod submissions;
