//! The passes that shorten a program. Each leaves alone what it cannot be sure of.

mod constants;
mod flatten;
mod imports;
mod lets;
pub mod literals;
mod locals;
mod mergeable;
mod prune;
mod punctuation;
mod receiver;
mod rename;
mod semicolons;
mod visibility;

pub type Pass = fn(&mut syn::File);

/// From `locals::tag` to `locals::shorten`, variables have names that no item can have.
pub const ALL: &[Pass] = &[
    locals::tag,
    prune::run,
    flatten::run,
    visibility::run,
    constants::run,
    lets::run,
    rename::run,
    receiver::run,
    imports::run,
    semicolons::run,
    locals::shorten,
    punctuation::run,
    literals::run,
];
