//! The passes that shorten a program. Each leaves alone what it cannot be sure of.

mod constants;
mod flatten;
mod imports;
pub mod literals;
mod locals;
mod mergeable;
mod prune;
mod punctuation;
mod receiver;
mod rename;
mod visibility;

pub type Pass = fn(&mut syn::File);

/// From `locals::tag` to `locals::shorten`, variables have names that no item can have.
/// Beside each pass is the condition under which it changes anything.
pub const ALL: &[Pass] = &[
    // A binding's name is no constant's, no macro's token and under no `#[cfg]`.
    locals::tag,
    // No reached code says the item's name or, for an `impl`, that of a type or trait in its head.
    prune::run,
    // In one scope, no name and no method call could find anything else.
    flatten::run,
    // What loses its `pub` is at the root, where private means visible everywhere.
    visibility::run,
    // The value is made of literals that can carry the constant's type.
    constants::run,
    // The name can't be std's, is no macro's token, and can't be printed or linked to.
    rename::run,
    // `self` is a reference, which has nothing to drop, and no macro says it.
    receiver::run,
    // The glob hides no name, and brings no trait with a rival to a method that is called.
    imports::run,
    // No use of another name lies in the variable's scope.
    locals::shorten,
    // The syntax tree stays the same, but for `vec![]` where `Vec` is std's.
    punctuation::run,
    // The value and the type stay the same.
    literals::run,
];
