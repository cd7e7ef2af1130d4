//! Splits `use` trees into single imports for the other passes, and merges them again.

use std::mem::take;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{File, Ident, Item, ItemUse, UseTree, parse_quote};

use crate::items::edit_lists;
use crate::tokens::spelling;

#[derive(Clone, PartialEq)]
pub struct Import {
    pub path: Vec<Ident>,
    pub alias: Option<Ident>,
    pub glob: bool,
}

impl Import {
    /// What a `use` imports, once `split` has run.
    pub fn of(item: &ItemUse) -> Import {
        leaves(&item.tree, &[]).swap_remove(0)
    }

    /// The last name of the path: what is imported, or where a glob imports from.
    pub fn target(&self) -> String {
        self.path.last().map(spelling).unwrap_or_default()
    }

    /// The name that it brings into scope.
    pub fn binding(&self) -> Option<String> {
        let name = spelling(self.alias.as_ref().or(self.path.last())?);
        if self.glob || name == "_" { None } else { Some(name) }
    }

    pub fn tree(&self) -> UseTree {
        let tree = merged(&[self], 0);
        parse_quote!(#tree)
    }
}

fn leaves(tree: &UseTree, prefix: &[Ident]) -> Vec<Import> {
    let extended = |name: &Ident| {
        let mut path = prefix.to_vec();
        // In `a::{self}`, the path ends at `a`.
        if name != "self" || prefix.is_empty() {
            path.push(name.clone());
        }
        path
    };
    let (path, alias, glob) = match tree {
        UseTree::Path(path) => return leaves(&path.tree, &extended(&path.ident)),
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| leaves(tree, prefix)).collect();
        }
        UseTree::Name(name) => (extended(&name.ident), None, false),
        UseTree::Rename(name) => (extended(&name.ident), Some(name.rename.clone()), false),
        UseTree::Glob(_) => (prefix.to_vec(), None, true),
    };
    vec![Import { path, alias, glob }]
}

pub fn split(file: &mut File) {
    edit_lists(file, |items| {
        for item in take(items) {
            let Item::Use(item) = item else {
                items.push(item);
                continue;
            };
            let single = |leaf: &Import| Item::Use(ItemUse { tree: leaf.tree(), ..item.clone() });
            items.extend(leaves(&item.tree, &[]).iter().map(single));
        }
    });
}

pub fn merge(file: &mut File) {
    edit_lists(file, |items| {
        let mut groups: Vec<(ItemUse, Vec<Import>)> = vec![];
        // `use name;` may import a macro, and then has to stay below it.
        let is_movable =
            |item: &mut Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(_), .. }));
        for item in items.extract_if(.., is_movable) {
            let Item::Use(item) = item else { continue };
            let import = Import::of(&item);
            let alike = |other: &ItemUse| {
                (&other.attrs, &other.vis, other.leading_colon)
                    == (&item.attrs, &item.vis, item.leading_colon)
            };
            match groups.iter_mut().find(|(other, _)| alike(other)) {
                Some((_, imports)) => imports.push(import),
                None => groups.push((item, vec![import])),
            }
        }
        let uses = groups.into_iter().map(|(item, imports)| {
            let tree = merged(&imports.iter().collect::<Vec<_>>(), 0);
            Item::Use(ItemUse { tree: parse_quote!(#tree), ..item })
        });
        items.splice(..0, uses);
    });
}

/// One tree for imports that share the first `depth` names of their paths.
pub fn merged(imports: &[&Import], depth: usize) -> TokenStream {
    let mut branches = vec![];
    let mut rest = imports.to_vec();
    while let Some(&first) = rest.first() {
        let leads_on = |import: &Import| import.path.len() + usize::from(import.glob) > depth + 1;
        let name = first.path.get(depth);
        if leads_on(first) {
            let below =
                rest.extract_if(.., |other| leads_on(other) && other.path.get(depth) == name);
            let tree = merged(&below.collect::<Vec<_>>(), depth + 1);
            branches.push(quote!(#name::#tree));
        } else {
            let alias = first.alias.iter();
            branches.push(if first.glob { quote!(*) } else { quote!(#name #(as #alias)*) });
            rest.remove(0);
        }
    }
    match &branches[..] {
        [only] => only.to_token_stream(),
        _ => quote!({#(#branches),*}),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::joined;

    #[test]
    fn imports_share_their_prefixes() {
        let source = "use std::io::Read;fn main(){}use std::{io::Write as _,cmp::*,fmt::{self}};";
        assert_eq!(
            joined(&[("main.rs", source)]).unwrap(),
            "use std::{io::{Read,Write as _},cmp::*,fmt};fn main(){}"
        );
    }

    #[test]
    fn a_macro_is_imported_after_its_definition() {
        let source = "macro_rules!m{()=>{}}use m as n;fn main(){}";
        assert_eq!(joined(&[("main.rs", source)]).unwrap(), source);
    }
}
