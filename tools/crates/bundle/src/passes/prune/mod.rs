//! Drops what `main` cannot reach.
//!
//! An item is reached when a path in reached code leads to it. Without types, a method is reached
//! when its type or trait is, and reached code uses its name for any method.

mod impls;
mod scan;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::HashSet;

use syn::{File, Item};

use self::impls::Needs;
use self::scan::NamePath;
use self::tree::{ItemId, ItemKind, ItemNode, ItemTree, ROOT, member_key};
use crate::tokens::spelling;

pub fn run(file: &mut File) {
    let tree = ItemTree::of(file);
    let mut triggers: Vec<Trigger> =
        (0..tree.nodes.len()).flat_map(|id| triggers(&tree, id)).collect();
    let mut reach = Reach::default();
    reach.paths.push((ROOT, vec!["main".to_owned()]));
    loop {
        let count = triggers.len();
        reach.finish(&tree);
        triggers.retain(|trigger| !reach.apply(&tree, trigger));
        if triggers.len() == count {
            return retain(&mut file.items, &tree, ROOT, &reach.reached);
        }
    }
}

/// How a node is reached though no path leads to it.
struct Trigger {
    node: ItemId,
    needs: Needs,
    /// What must have been used as the name of a method or an associated item.
    member: Option<String>,
    /// A glob is needed only where some name was looked for.
    is_glob: bool,
}

fn triggers(tree: &ItemTree, id: ItemId) -> Vec<Trigger> {
    let node = &tree.nodes[id];
    let trigger = |needs| Trigger { node: id, needs, member: None, is_glob: false };
    let ItemNode { declarations, parent, .. } = node;
    let applying =
        declarations.headers.iter().map(|header| trigger(impls::needs(tree, node, header)));
    let mut triggers: Vec<Trigger> = applying.collect();
    let is_unknown = declarations.keywords.is_empty() && triggers.is_empty();
    match &node.kind {
        _ if declarations.is_exported => triggers.push(trigger(vec![])),
        ItemKind::Unparsed if is_unknown => triggers.push(trigger(vec![])),
        // An inherent `impl` is reached through its members.
        ItemKind::Impl
            if declarations.headers.iter().all(|header| header.trait_path().is_none()) =>
        {
            triggers.clear()
        }
        ItemKind::Import(import) if import.glob => {
            let sources = tree.modules(node.targets.clone());
            let needs = if sources.is_empty() { vec![] } else { vec![sources] };
            triggers.push(Trigger { is_glob: true, ..trigger(needs) });
        }
        ItemKind::Member(name) => {
            let outer = &tree.nodes[*parent];
            let member = name.clone();
            let header = match outer.kind {
                ItemKind::Impl => outer.declarations.headers.first(),
                _ => None,
            };
            triggers.push(match header.map(|header| (header, header.trait_path())) {
                Some((header, None)) => {
                    Trigger { member, ..trigger(impls::needs(tree, outer, header)) }
                }
                // Std may call any member of its own traits.
                Some((_, Some(path))) if impls::needs(tree, outer, &path).is_empty() => {
                    trigger(vec![vec![*parent]])
                }
                _ => Trigger { member, ..trigger(vec![vec![*parent]]) },
            });
        }
        _ => {}
    }
    triggers
}

#[derive(Default)]
struct Reach {
    reached: HashSet<ItemId>,
    members: HashSet<String>,
    searched_globs: HashSet<ItemId>,
    /// The modules that a path ends at, as in a function's `use module::*` or a macro's argument.
    /// Any name anywhere may mean one of their items.
    open_modules: HashSet<ItemId>,
    names: HashSet<String>,
    /// What is still to be followed.
    nodes: Vec<ItemId>,
    paths: Vec<(ItemId, NamePath)>,
    followed: HashSet<(ItemId, NamePath)>,
}

impl Reach {
    /// Whether the trigger's node is reached now.
    fn apply(&mut self, tree: &ItemTree, trigger: &Trigger) -> bool {
        let holds = trigger.needs.iter().all(|any| any.iter().any(|id| self.reached.contains(id)))
            && trigger.member.as_ref().is_none_or(|name| self.members.contains(name))
            && (!trigger.is_glob || self.searched_globs.contains(&trigger.node));
        if holds {
            self.nodes.push(trigger.node);
            self.finish(tree);
        }
        holds
    }

    fn finish(&mut self, tree: &ItemTree) {
        loop {
            if let Some(id) = self.nodes.pop() {
                self.reach(tree, id);
            } else if let Some((module, path)) = self.paths.pop() {
                self.follow(tree, module, path);
            } else {
                return;
            }
        }
    }

    fn reach(&mut self, tree: &ItemTree, id: ItemId) {
        if !self.reached.insert(id) {
            return;
        }
        let ItemNode { kind, parent, module, mentions, .. } = &tree.nodes[id];
        self.nodes.push(*parent);
        let definitions = |name: &str| {
            Vec::from_iter(tree.macro_definitions(name, id).map(|&(definition, _)| definition))
        };
        self.nodes.extend(mentions.macros.iter().flat_map(|name| definitions(name)));
        self.paths.extend(mentions.paths.iter().map(|path| (*module, path.clone())));
        // A call needs the trait to be in scope.
        self.paths.extend(mentions.members.iter().map(|name| (*module, vec![member_key(name)])));
        self.members.extend(mentions.members.iter().cloned());
        if let ItemKind::Import(import) = kind {
            let path = Vec::from_iter(import.path.iter().map(spelling));
            let mut passed = vec![];
            tree.resolve_import(*module, &path, &mut passed);
            self.pass(tree, passed);
            self.nodes.extend(definitions(&import.target()));
        }
    }

    fn follow(&mut self, tree: &ItemTree, module: ItemId, path: NamePath) {
        if !self.followed.insert((module, path.clone())) {
            return;
        }
        let mut passed = vec![];
        let found = tree.resolve(module, &path, &mut passed);
        self.pass(tree, passed);
        for open in tree.modules(found) {
            if self.open_modules.insert(open) {
                self.paths.extend(self.names.iter().map(|name| (open, vec![name.clone()])));
            }
        }
        let is_name = |name: &String| !["crate", "self", "super"].contains(&name.as_str());
        for name in path.into_iter().filter(is_name) {
            if self.names.insert(name.clone()) {
                self.paths.extend(self.open_modules.iter().map(|&open| (open, vec![name.clone()])));
            }
        }
    }

    fn pass(&mut self, tree: &ItemTree, passed: Vec<ItemId>) {
        for id in passed {
            match &tree.nodes[id].kind {
                ItemKind::Import(import) if import.glob => _ = self.searched_globs.insert(id),
                _ => self.nodes.push(id),
            }
        }
    }
}

fn retain(items: &mut Vec<Item>, tree: &ItemTree, module: ItemId, reached: &HashSet<ItemId>) {
    for (item, &id) in items.iter_mut().zip(&tree.nodes[module].children) {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                retain(items, tree, id, reached)
            }
            Item::Impl(block) => retain_children(&mut block.items, &tree.nodes[id], reached),
            Item::Trait(block) => retain_children(&mut block.items, &tree.nodes[id], reached),
            _ => {}
        }
    }
    retain_children(items, &tree.nodes[module], reached);
}

fn retain_children<T>(code: &mut Vec<T>, parent: &ItemNode, reached: &HashSet<ItemId>) {
    let mut children = parent.children.iter();
    code.retain(|_| children.next().is_some_and(|child| reached.contains(child)));
}
