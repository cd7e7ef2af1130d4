//! A Rust program, its modules and its libraries to one short file.
//!
//! A [`Project`] names the program's crates, and [`cargo`] finds those of a Cargo package.
//! [`bundle`] gets their files through a [`ReadFile`], such as that of a [`Disk`]. It joins them,
//! prunes what is unused, shortens the names and gives a [`Bundle`]. [`checked`] also has rustc
//! confirm that the bundle compiles in the judge's edition, and keeps its meaning there.
//!
//! ```
//! use std::path::Path;
//!
//! use kipagen_bundle::{Project, bundle};
//!
//! let source = r#"fn unused() {} fn main() { let answer = 42; println!("{answer}"); }"#;
//! let read = |_: &Path| Ok(Some(source.to_owned()));
//! let short = bundle(&Project::of_file(Path::new("main.rs"), 2021), &read)?;
//!
//! assert_eq!(short.text, r#"fn main(){let a=42;println!("{a}");}"#);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

mod breakdown;
pub mod cargo;
mod check;
mod conditions;
mod disk;
mod items;
mod load;
mod names;
mod passes;
mod print;
mod program;
mod project;
mod refuse;
mod source_map;
#[cfg(test)]
mod tests;
mod tokens;
mod uses;

pub use self::breakdown::breakdown;
pub use self::check::checked;
pub use self::disk::{Disk, as_text};
pub use self::load::loader::MAX_SOURCE_BYTES;
pub use self::program::{Bundle, bundle, bundle_solver};
pub use self::project::{Project, ReadFile};
