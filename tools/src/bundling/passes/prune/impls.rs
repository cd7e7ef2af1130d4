//! When an `impl` can apply: only if the program's own types and traits in its header are in use.

use proc_macro2::TokenStream;

use super::scan::{Header, Mentions};
use super::tree::{Id, Kind, Node, Tree};
use crate::bundling::names::std_macros::StdMacros;
use crate::bundling::names::std_names;
use crate::bundling::tokens::words;

/// Met when each list has a node that is in use.
pub type Needs = Vec<Vec<Id>>;

/// Only aliases that refer to each other, which rustc refuses, go deeper.
const MAX_ALIAS_DEPTH: usize = 8;

/// What an `impl` somewhere in `node` needs.
pub fn needs(tree: &Tree, node: &Node, header: &Header) -> Needs {
    let of = |header: &Header| by_path(tree, node.module, header, 0);
    let mut needs = of(header).or_else(|| of(&header.outermost())).unwrap_or_default().concat();
    let tokens = Vec::from_iter(node.mentions.arguments.clone());
    if header.has_macro_variable()
        && let Some(arguments) = of(&Header { tokens, ..Header::default() })
    {
        // By the orphan rule, every `impl` is for some type or trait of the program's.
        if needs.is_empty() || arguments.iter().all(|needs| !needs.is_empty()) {
            needs.extend(Some(arguments.concat().concat()).filter(|any| !any.is_empty()));
        }
    }
    needs
}

/// What each path in `header` needs. `None` if that can't be told.
fn by_path(tree: &Tree, module: Id, header: &Header, depth: usize) -> Option<Vec<Needs>> {
    let (tokens, mut mentions) =
        (TokenStream::from_iter(header.tokens.clone()), Mentions::default());
    mentions.add(tokens.clone(), &StdMacros::default(), false);
    // `<A as B>::C` and `m!(A)` may stand for a type that has nothing to do with `A`.
    if words(tokens).contains("as") || !mentions.arguments.is_empty() || depth > MAX_ALIAS_DEPTH {
        return None;
    }
    let paths = mentions.paths.iter().filter(|path| !header.parameters.contains(&path[0]));
    paths.map(|path| of_path(tree, module, path, depth)).collect()
}

fn of_path(tree: &Tree, module: Id, path: &[String], depth: usize) -> Option<Needs> {
    // In `[u8; Grid::SIDE]` the type gives only a number.
    let (name, qualifier) = path.split_last()?;
    if tree.modules(tree.resolve(module, qualifier, &mut vec![])).is_empty() {
        return Some(vec![]);
    }
    let is_std = std_names::in_prelude(name) || std_names::is_item(name);
    let (mut any, mut aliases) = (vec![], vec![]);
    for id in tree.resolve(module, path, &mut vec![]) {
        let node = &tree.nodes[id];
        match &node.kind {
            _ if tree.is_foreign_import(id) => return Some(vec![]),
            Kind::Type | Kind::Trait => any.push(id),
            Kind::Unparsed if node.may_declare(&["type"]) => return None,
            // A macro is taken to declare all of its arguments, even `u8`.
            Kind::Unparsed if is_std => return Some(vec![]),
            Kind::Unparsed => any.push(id),
            Kind::Alias(header) => aliases.push(by_path(tree, node.module, header, depth + 1)?),
            _ => {}
        }
    }
    Some(match (any.is_empty(), &aliases[..]) {
        (false, []) => vec![any],
        (true, [alias]) => alias.concat(),
        _ => vec![],
    })
}
