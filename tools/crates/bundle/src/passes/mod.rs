//! The passes that shorten a program. docs/bundle.md has a table of what each one saves.

mod prune;
mod rename;
mod solvers;
#[cfg(test)]
mod tests;

pub type Pass = fn(&mut syn::File);

/// These leave alone whatever they cannot be sure of.
pub const FOR_ANY_PROGRAM: &[Pass] = &[prune::run, rename::run];

pub const WITHOUT_RENAMING: &[Pass] = &[prune::run];

pub const FOR_SOLVERS: &[Pass] =
    &[prune::run, solvers::flatten, solvers::inline_constants, rename::run, solvers::import_all_io];
