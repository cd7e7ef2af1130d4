//! A Rust program, its modules and its libraries to one short file.
//!
//! A [`Project`] names the program's crates, and [`cargo`] finds those of a Cargo package. [`bundle`]
//! gets their files through a [`Read`], such as that of a [`Disk`]. It joins them, prunes what is
//! unused, shortens the names and gives a [`Bundle`]. [`checked`] also has rustc confirm it.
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
mod disk;
mod items;
mod load;
mod names;
mod passes;
mod print;
mod project;
mod refuse;
#[cfg(test)]
mod tests;
mod tokens;
mod uses;

use std::path::Path;

use anyhow::{Result, bail};
use quote::ToTokens;

pub use self::breakdown::breakdown;
pub use self::check::checked;
pub use self::disk::{Disk, as_text};
pub use self::load::MAX_SOURCE_BYTES;
use self::load::{Loaded, nesting, settings};
use self::names::symbols::Symbols;
use self::passes::Pass;
pub use self::project::Project;

/// Gives a source file's text, or `None` if there is no such file.
pub type Read<'a> = &'a (dyn Fn(&Path) -> Result<Option<String>> + Sync);

pub struct Bundle {
    pub text: String,
    /// Those in it, by name and by their place in the project.
    libraries: Vec<(String, usize)>,
}

/// The program as one short line.
pub fn bundle(project: &Project, read: Read) -> Result<Bundle> {
    assemble(project, 0, read, passes::FOR_ANY_PROGRAM)
}

/// The same for one of kipagen's own solvers, which are written to allow more passes.
pub fn bundle_solver(project: &Project, read: Read) -> Result<Bundle> {
    assemble(project, 0, read, passes::FOR_SOLVERS)
}

/// With no `passes`, every item and name stays as the author wrote it.
fn assemble(project: &Project, root: usize, read: Read, passes: &[Pass]) -> Result<Bundle> {
    if let Some(failure) = &project.failure {
        bail!("{failure}");
    }
    let has_cargo = project.crates[root].settings.is_some();
    nesting::on_stack(|depth| {
        let Loaded { mut file, names, libraries } = load::program(project, root, read, depth)?;
        let located = |error: syn::Error| names.error(error.span(), error);
        uses::split(&mut file);
        passes.iter().for_each(|pass| pass(&mut file));
        // Only now, since what has been pruned need not be refused.
        let symbols = Symbols::of(&file);
        refuse::outside_crates(&mut file, &symbols, project).map_err(located)?;
        refuse::places(&file, &symbols, has_cargo || !libraries.is_empty()).map_err(located)?;
        if has_cargo {
            settings::refuse_the_rest(file.to_token_stream(), false).map_err(located)?;
        }
        uses::merge(&mut file);
        Ok(Bundle { text: print::compact(file.to_token_stream()), libraries })
    })
}
