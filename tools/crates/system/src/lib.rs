//! Files, compilers, processes and Ctrl-C, for the bundler, the judge and the command.
//!
//! [`files`] reads within a limit, and replaces files whole or not at all. A
//! [`SourceFile`](compiler::SourceFile) builds into an [`Executable`](executable::Executable), which
//! runs within [`Limits`](executable::Limits). [`rustc`] describes the judge's Rust compiler.
//! [`interrupt`] puts off Ctrl-C until processes and temporary files are gone. All that depends on
//! the operating system is in [`platform`].
//!
//! ```
//! use kipagen_system::files;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("answer.txt");
//! files::replace(&[(path.clone(), "42".to_owned())])?;
//!
//! assert_eq!(files::read(&path, 2)?, b"42");
//! assert!(files::read(&path, 1).is_err());
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

pub mod compiler;
pub mod executable;
pub mod files;
pub mod interrupt;
mod lock;
pub mod pipes;
pub mod platform;
mod process_tree;
pub mod rustc;
mod tool;
