//! Files, compilers and processes.

pub mod compiler;
pub mod executable;
pub mod family;
pub mod files;
