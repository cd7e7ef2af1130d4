//! The built command and the library, as their users meet them. One program builds quicker than many.

mod answers;
mod bundle;
mod bundle_projects;
mod bundle_random;
mod common;
mod derive;
mod dialogue;
mod folder;
mod formats;
mod generate;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod korean;
mod library;
mod questions;
mod released;
mod settled;
mod show;
mod size;
mod snapshots;
#[cfg(target_os = "linux")]
mod system;
#[cfg(target_os = "linux")]
mod terminal;
mod tree;
mod verify;
