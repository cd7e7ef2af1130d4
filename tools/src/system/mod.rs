//! Files, compilers and processes, which all three tools need.

pub mod compiler;
pub mod executable;
pub mod files;
pub mod interrupt;
pub mod pipes;
pub mod platform;
mod process_tree;
