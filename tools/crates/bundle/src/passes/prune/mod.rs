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
use self::scan::Path;
use self::tree::{Id, Kind, Node, ROOT, Tree, member_key};
use crate::tokens::spelling;

pub fn run(file: &mut File) {
    let tree = Tree::of(file);
    let mut rules: Vec<Rule> = (0..tree.nodes.len()).flat_map(|id| rules(&tree, id)).collect();
    let mut search = Search::default();
    search.paths.push((ROOT, vec!["main".to_owned()]));
    loop {
        let count = rules.len();
        search.finish(&tree);
        rules.retain(|rule| !search.apply(&tree, rule));
        if rules.len() == count {
            return retain(&mut file.items, &tree, ROOT, &search.reached);
        }
    }
}

/// How a node is reached though no path leads to it.
struct Rule {
    node: Id,
    needs: Needs,
    /// What must have been used as the name of a method or an associated item.
    member: Option<String>,
    /// A glob is needed only where some name was looked for.
    is_glob: bool,
}

fn rules(tree: &Tree, id: Id) -> Vec<Rule> {
    let (node, rule) =
        (&tree.nodes[id], |needs| Rule { node: id, needs, member: None, is_glob: false });
    let Node { declarations, parent, .. } = node;
    let applying = declarations.headers.iter().map(|header| rule(impls::needs(tree, node, header)));
    let mut rules: Vec<Rule> = applying.collect();
    let is_unknown = declarations.keywords.is_empty() && rules.is_empty();
    match &node.kind {
        _ if declarations.is_exported => rules.push(rule(vec![])),
        Kind::Unparsed if is_unknown => rules.push(rule(vec![])),
        // An inherent `impl` is reached through its members.
        Kind::Impl if declarations.headers.iter().all(|it| it.trait_path().is_none()) => {
            rules.clear()
        }
        Kind::Import(import) if import.glob => {
            let sources = Some(tree.modules(node.targets.clone())).filter(|it| !it.is_empty());
            rules.push(Rule { is_glob: true, ..rule(Vec::from_iter(sources)) });
        }
        Kind::Member(name) => {
            let (outer, member) = (&tree.nodes[*parent], name.clone());
            let header =
                outer.declarations.headers.first().filter(|_| matches!(outer.kind, Kind::Impl));
            rules.push(match header.map(|header| (header, header.trait_path())) {
                Some((header, None)) => Rule { member, ..rule(impls::needs(tree, outer, header)) },
                // Std may call any member of its own traits.
                Some((_, Some(path))) if impls::needs(tree, outer, &path).is_empty() => {
                    rule(vec![vec![*parent]])
                }
                _ => Rule { member, ..rule(vec![vec![*parent]]) },
            });
        }
        _ => {}
    }
    rules
}

#[derive(Default)]
struct Search {
    reached: HashSet<Id>,
    members: HashSet<String>,
    searched_globs: HashSet<Id>,
    /// The modules that a path ends at, as in a function's `use module::*` or a macro's argument.
    /// Any name anywhere may mean one of their items.
    open_modules: HashSet<Id>,
    names: HashSet<String>,
    /// What is still to be followed.
    nodes: Vec<Id>,
    paths: Vec<(Id, Path)>,
    followed: HashSet<(Id, Path)>,
}

impl Search {
    /// Whether the rule's node is reached now.
    fn apply(&mut self, tree: &Tree, rule: &Rule) -> bool {
        let holds = rule.needs.iter().all(|any| any.iter().any(|id| self.reached.contains(id)))
            && rule.member.as_ref().is_none_or(|name| self.members.contains(name))
            && (!rule.is_glob || self.searched_globs.contains(&rule.node));
        if holds {
            self.nodes.push(rule.node);
            self.finish(tree);
        }
        holds
    }

    fn finish(&mut self, tree: &Tree) {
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

    fn reach(&mut self, tree: &Tree, id: Id) {
        if !self.reached.insert(id) {
            return;
        }
        let Node { kind, parent, module, mentions, .. } = &tree.nodes[id];
        self.nodes.push(*parent);
        let definitions =
            |name: &str| Vec::from_iter(tree.macro_definitions(name, id).map(|it| it.0));
        self.nodes.extend(mentions.macros.iter().flat_map(|name| definitions(name)));
        self.paths.extend(mentions.paths.iter().map(|path| (*module, path.clone())));
        // A call needs the trait to be in scope.
        self.paths.extend(mentions.members.iter().map(|name| (*module, vec![member_key(name)])));
        self.members.extend(mentions.members.iter().cloned());
        if let Kind::Import(import) = kind {
            let (path, mut passed) = (Vec::from_iter(import.path.iter().map(spelling)), vec![]);
            tree.resolve_import(*module, &path, &mut passed);
            self.pass(tree, passed);
            self.nodes.extend(definitions(&import.target()));
        }
    }

    fn follow(&mut self, tree: &Tree, module: Id, path: Path) {
        if !self.followed.insert((module, path.clone())) {
            return;
        }
        let mut passed = vec![];
        let found = tree.resolve(module, &path, &mut passed);
        self.pass(tree, passed);
        for open in tree.modules(found).into_iter().filter(|&it| self.open_modules.insert(it)) {
            self.paths.extend(self.names.iter().map(|name| (open, vec![name.clone()])));
        }
        let is_name = |name: &String| !["crate", "self", "super"].contains(&name.as_str());
        for name in path.into_iter().filter(|it| is_name(it) && self.names.insert(it.clone())) {
            self.paths.extend(self.open_modules.iter().map(|&open| (open, vec![name.clone()])));
        }
    }

    fn pass(&mut self, tree: &Tree, passed: Vec<Id>) {
        for id in passed {
            match &tree.nodes[id].kind {
                Kind::Import(import) if import.glob => _ = self.searched_globs.insert(id),
                _ => self.nodes.push(id),
            }
        }
    }
}

fn retain(items: &mut Vec<Item>, tree: &Tree, module: Id, reached: &HashSet<Id>) {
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

fn retain_children<T>(code: &mut Vec<T>, parent: &Node, reached: &HashSet<Id>) {
    let mut children = parent.children.iter();
    code.retain(|_| children.next().is_some_and(|child| reached.contains(child)));
}
