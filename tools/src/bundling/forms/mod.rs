//! Syntax that has a regular form while the passes run, and a short one afterwards.

pub mod macros;
mod shorthand;
pub mod uses;

use syn::File;

pub fn regular(file: &mut File) {
    macros::open(file);
    uses::split(file);
    shorthand::expand(file);
}

pub fn short(file: &mut File) {
    shorthand::restore(file);
    macros::close(file);
    uses::merge(file);
}
