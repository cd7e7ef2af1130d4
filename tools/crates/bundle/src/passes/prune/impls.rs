//! When an `impl` can apply: only if the program's own types and traits in its header are in use.

use proc_macro2::TokenTree;

use super::scan::{ImplHeader, NamePath, NamesUsed};
use super::tree::{ItemId, ItemKind, ItemNode, ItemTree};
use crate::names::std_macros::StdMacros;
use crate::names::std_names;
use crate::tokens::{for_each_leaf, is_punct, is_word};

/// Met when each list has a node that is in use.
pub type Needs = Vec<Vec<ItemId>>;

/// Only aliases that refer to each other, which rustc refuses, go deeper.
const MAX_ALIAS_DEPTH: usize = 8;

/// What an `impl` somewhere in `node` needs.
pub fn needs(tree: &ItemTree, node: &ItemNode, header: &ImplHeader) -> Needs {
    let mut needs = of_header(tree, node.module, header, 0);
    if header.has_macro_variable() {
        let arguments = paths(node.mentions.arguments.clone());
        let arguments =
            Vec::from_iter(arguments.iter().map(|path| of_path(tree, node.module, path, 0)));
        // By the orphan rule, every `impl` is for some type or trait of the program's.
        if needs.is_empty() || arguments.iter().all(|needs| !needs.is_empty()) {
            let any_argument = arguments.concat().concat();
            if !any_argument.is_empty() {
                needs.push(any_argument);
            }
        }
    }
    needs
}

fn paths(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<NamePath> {
    let mut mentions = NamesUsed::default();
    mentions.add(tokens.into_iter().collect(), &StdMacros::default(), false);
    mentions.paths
}

fn of_header(tree: &ItemTree, module: ItemId, header: &ImplHeader, depth: usize) -> Needs {
    // `<A as B>::C` and `m!(A)` may stand for a type that has nothing to do with `A`.
    let mut is_indirect = false;
    for_each_leaf(header.tokens.iter().cloned().collect(), &mut |leaf| {
        is_indirect |= is_word(Some(&leaf), "as") || is_punct(Some(&leaf), '!');
    });
    let paths = paths(if is_indirect { header.outermost().tokens } else { header.tokens.clone() });
    let named = paths.iter().filter(|path| !header.parameters.contains(&path[0]));
    named.flat_map(|path| of_path(tree, module, path, depth)).collect()
}

fn of_path(tree: &ItemTree, module: ItemId, path: &[String], depth: usize) -> Needs {
    let Some((name, qualifier)) = path.split_last() else { return vec![] };
    // A path through a type needs nothing: an `impl` for `[u8; Grid::SIDE]` is not for `Grid`.
    if tree.modules(tree.resolve(module, qualifier, &mut vec![])).is_empty() {
        return vec![];
    }
    let mut passed = vec![];
    let mut types = vec![];
    let mut aliases = vec![];
    let mut calls = vec![];
    for id in tree.resolve(module, path, &mut passed) {
        match &tree.nodes[id].kind {
            ItemKind::Unparsed => calls.push(id),
            ItemKind::Type | ItemKind::Trait => types.push(id),
            ItemKind::Alias(header) => aliases.push((tree.nodes[id].module, header)),
            _ if tree.is_foreign_import(id) => return vec![],
            _ => {}
        }
    }
    // A macro's call is taken to declare all of its arguments, even `u8`, so a name that leads to
    // one may really be std's or an alias.
    let may_be_other = std_names::in_prelude(name)
        || std_names::is_item(name) && passed.iter().any(|&id| tree.is_foreign_import(id))
        || calls.iter().any(|&id| tree.nodes[id].may_declare(&["type", "use"]));
    match (&types[..], &aliases[..]) {
        ([_, ..], []) => vec![types],
        ([], &[(module, alias)]) if depth < MAX_ALIAS_DEPTH => {
            of_header(tree, module, alias, depth + 1)
        }
        ([], []) if !calls.is_empty() && !may_be_other => vec![calls],
        _ => vec![],
    }
}
