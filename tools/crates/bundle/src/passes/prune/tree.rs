//! The program as a tree of items, in which a path can be looked up.
//!
//! A lookup finds all that a path may mean. It doesn't tell types from values, and lets no name
//! hide another.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{File, ImplItem, Item, TraitItem};

use super::scan::{Declarations, ImplHeader, NamesUsed};
use crate::items;
use crate::names::std_macros::StdMacros;
use crate::names::std_names;
use crate::tokens::{is_word, spelling, words};
use crate::uses::Import;

/// A node's place in `ItemTree::nodes`, which are in the order of the source.
pub type ItemId = usize;
pub const ROOT: ItemId = 0;

#[derive(Default)]
pub enum ItemKind {
    Module,
    Import(Import),
    /// A struct, an enum or a union.
    Type,
    Trait,
    Alias(ImplHeader),
    Impl,
    /// A function or a constant of a trait or an `impl`, by its name. Other members have none.
    Member(Option<String>),
    /// A macro's call or an `extern` block, of which only the tokens tell what it declares.
    Unparsed,
    #[default]
    Other,
}

#[derive(Default)]
pub struct ItemNode {
    pub kind: ItemKind,
    pub parent: ItemId,
    pub children: Vec<ItemId>,
    /// The module that it stands in.
    pub module: ItemId,
    is_private: bool,
    /// Its own code, without that of its children.
    tokens: TokenStream,
    pub mentions: NamesUsed,
    pub declarations: Declarations,
    /// What an import leads to, with the other imports on the way.
    pub targets: BTreeSet<ItemId>,
}

#[derive(Default)]
pub struct ItemTree {
    pub nodes: Vec<ItemNode>,
    /// What each module calls its nodes. A trait in scope is listed under `.name` for each member.
    names: HashMap<ItemId, HashMap<String, Vec<ItemId>>>,
    /// The nodes of each module that may bring any name into it.
    globs: HashMap<ItemId, Vec<ItemId>>,
    /// A macro is in scope below its definition, even in other modules, so these have one table.
    macros: HashMap<String, Vec<(ItemId, TokenStream)>>,
    std_macros: StdMacros,
}

pub fn member_key(name: &str) -> String {
    format!(".{name}")
}

impl ItemTree {
    pub fn of(file: &File) -> ItemTree {
        let mut tree =
            ItemTree { std_macros: StdMacros::of(file.to_token_stream()), ..ItemTree::default() };
        tree.nodes.push(ItemNode { kind: ItemKind::Module, ..ItemNode::default() });
        file.items.iter().for_each(|item| tree.add_item(item, ROOT));
        // The macro calls are scanned first, since they may define more macros.
        let (unparsed, parsed): (Vec<ItemId>, Vec<ItemId>) = (0..tree.nodes.len())
            .partition(|&id| matches!(tree.nodes[id].kind, ItemKind::Unparsed));
        unparsed.into_iter().chain(parsed).for_each(|id| tree.scan(id));
        while tree.resolve_imports() {}
        (0..tree.nodes.len()).for_each(|id| tree.bring_members_into_scope(id));
        tree
    }

    fn add_node(&mut self, kind: ItemKind, tokens: TokenStream, parent: ItemId) -> ItemId {
        let id = self.nodes.len();
        let outer = &mut self.nodes[parent];
        outer.children.push(id);
        let module = if matches!(outer.kind, ItemKind::Module) { parent } else { outer.module };
        let is_private = !matches!(kind, ItemKind::Unparsed)
            && !tokens.clone().into_iter().any(|token| is_word(Some(&token), "pub"));
        self.nodes.push(ItemNode {
            kind,
            parent,
            module,
            is_private,
            tokens,
            ..ItemNode::default()
        });
        id
    }

    fn add_item(&mut self, item: &Item, module: ItemId) {
        let (kind, tokens) = match item {
            Item::Mod(item) => (ItemKind::Module, item.vis.to_token_stream()),
            Item::Use(item) => (ItemKind::Import(Import::of(item)), item.vis.to_token_stream()),
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) => (ItemKind::Type, quote!(#item)),
            Item::Trait(block) => (
                ItemKind::Trait,
                syn::ItemTrait { items: vec![], ..block.clone() }.to_token_stream(),
            ),
            Item::Impl(block) => {
                (ItemKind::Impl, syn::ItemImpl { items: vec![], ..block.clone() }.to_token_stream())
            }
            Item::Type(syn::ItemType { generics, ty, .. }) => {
                let right_side = Vec::from_iter(quote!(#generics = #ty));
                (ItemKind::Alias(ImplHeader::new(&right_side)), quote!(#item))
            }
            Item::Macro(item) if item.ident.is_some() => (ItemKind::Other, quote!()),
            Item::Const(_) | Item::Fn(_) | Item::Static(_) => (ItemKind::Other, quote!(#item)),
            _ => (ItemKind::Unparsed, quote!(#item)),
        };
        let id = self.add_node(kind, tokens, module);
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                items.iter().for_each(|item| self.add_item(item, id));
            }
            Item::Impl(block) => block.items.iter().for_each(|member| match member {
                ImplItem::Const(constant) => self.add_member(Some(&constant.ident), member, id),
                ImplItem::Fn(method) => self.add_member(Some(&method.sig.ident), member, id),
                _ => self.add_member(None, member, id),
            }),
            Item::Trait(block) => block.items.iter().for_each(|member| match member {
                TraitItem::Const(constant) => self.add_member(Some(&constant.ident), member, id),
                TraitItem::Fn(method) => self.add_member(Some(&method.sig.ident), member, id),
                _ => self.add_member(None, member, id),
            }),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                return self.define_macro(spelling(name), id, mac.tokens.clone());
            }
            Item::Use(item) => self.add_import(&Import::of(item), id),
            _ => {}
        }
        self.declare(items::name(item).map(spelling), id);
    }

    fn add_member(&mut self, name: Option<&syn::Ident>, code: &dyn ToTokens, parent: ItemId) {
        self.add_node(ItemKind::Member(name.map(spelling)), code.to_token_stream(), parent);
    }

    fn add_import(&mut self, import: &Import, id: ItemId) {
        self.declare(import.binding(), id);
        if import.glob {
            self.add_glob(id);
        } else if let (Some(alias), Some(target)) = (&import.alias, import.path.last()) {
            self.define_macro(spelling(alias), id, quote!(#target!()));
        }
    }

    fn add_glob(&mut self, id: ItemId) {
        self.globs.entry(self.nodes[id].module).or_default().push(id);
    }

    fn declare(&mut self, names: impl IntoIterator<Item = String>, id: ItemId) {
        let table = self.names.entry(self.nodes[id].module).or_default();
        names.into_iter().for_each(|name| table.entry(name).or_default().push(id));
    }

    fn define_macro(&mut self, name: String, id: ItemId, rules: TokenStream) {
        self.macros.entry(name).or_default().push((id, rules));
    }

    /// The definitions that the macro `name` may have where the node `user` stands.
    pub fn macro_definitions(
        &self,
        name: &str,
        user: ItemId,
    ) -> impl Iterator<Item = &(ItemId, TokenStream)> {
        let all = self.macros.get(name).map_or(&[][..], Vec::as_slice);
        // The last one above hides the others, unless its module has ended.
        let above = all.iter().map(|&(id, _)| id).filter(|&id| id < user).max();
        let home = match above.map(|id| self.nodes[id].module) {
            Some(home) if self.is_within(self.nodes[user].module, home) => Some(home),
            _ => None,
        };
        all.iter().filter(move |(id, _)| home.is_none_or(|home| self.nodes[*id].module == home))
    }

    fn scan(&mut self, id: ItemId) {
        let mut mentions = NamesUsed::default();
        let mut declarations = Declarations::default();
        let mut pending = vec![self.nodes[id].tokens.clone()];
        let mut seen = HashSet::new();
        while let Some(tokens) = pending.pop() {
            declarations.add(tokens.clone(), &[], false);
            mentions.add(tokens, &self.std_macros, false);
            let called = mentions.macros.iter().filter(|&name| seen.insert(name.clone()));
            let definitions = called.flat_map(|name| self.macro_definitions(name, id));
            pending.extend(definitions.map(|(_, rules)| rules.clone()));
        }
        if matches!(self.nodes[id].kind, ItemKind::Unparsed) {
            let mut names = declarations.names.clone();
            if declarations.has_name_from_argument {
                names.extend(words(mentions.arguments.clone()));
            }
            if declarations.keywords.contains("use") {
                names.extend(mentions.paths.iter().flatten().cloned());
                self.add_glob(id);
            }
            if declarations.keywords.contains("macro_rules") {
                for name in &names {
                    self.define_macro(name.clone(), id, self.nodes[id].tokens.clone());
                }
            }
            self.declare(names, id);
        }
        self.nodes[id].mentions = mentions;
        self.nodes[id].declarations = declarations;
    }

    /// Follows every import one step further. False once none has moved.
    fn resolve_imports(&mut self) -> bool {
        let mut has_moved = false;
        for id in 0..self.nodes.len() {
            let ItemNode { kind: ItemKind::Import(import), module, .. } = &self.nodes[id] else {
                continue;
            };
            let path = Vec::from_iter(import.path.iter().map(spelling));
            for target in self.resolve_import(*module, &path, &mut vec![]) {
                has_moved |= self.nodes[id].targets.insert(target);
            }
        }
        has_moved
    }

    fn bring_members_into_scope(&mut self, id: ItemId) {
        let leads_to = self.nodes[id].targets.iter().chain([&id]);
        let members = Vec::from_iter(leads_to.flat_map(|&target| self.trait_members(target)));
        self.declare(members.iter().map(|name| member_key(name)), id);
        // What is neither the program's nor std's may be a trait with any members.
        if let ItemKind::Import(import) = &self.nodes[id].kind
            && self.is_foreign_import(id)
            && import.target().starts_with(char::is_uppercase)
            && !std_names::is_item(&import.target())
        {
            self.add_glob(id);
        }
    }

    fn trait_members(&self, id: ItemId) -> Vec<String> {
        let node = &self.nodes[id];
        let of_child = |&child: &ItemId| match &self.nodes[child].kind {
            ItemKind::Member(Some(name)) => vec![name.clone()],
            _ => Vec::from_iter(self.nodes[child].mentions.members.iter().cloned()),
        };
        match &node.kind {
            ItemKind::Trait => node.children.iter().flat_map(of_child).collect(),
            ItemKind::Import(import) => {
                std_names::trait_members(&import.target()).map(String::from).collect()
            }
            ItemKind::Unparsed if node.may_declare(&["trait", "mod"]) => {
                node.mentions.members.iter().cloned().collect()
            }
            _ => vec![],
        }
    }

    /// Whether this is an import that leads to nothing that the program is known to declare.
    pub fn is_foreign_import(&self, id: ItemId) -> bool {
        let is_import = |&id: &ItemId| match self.nodes[id].kind {
            ItemKind::Unparsed => self.nodes[id].may_declare(&["use"]),
            ref kind => matches!(kind, ItemKind::Import(_)),
        };
        is_import(&id) && self.nodes[id].targets.iter().all(is_import)
    }

    /// In edition 2015, an import's path starts at the root.
    pub fn resolve_import(
        &self,
        module: ItemId,
        path: &[String],
        passed: &mut Vec<ItemId>,
    ) -> Vec<ItemId> {
        let found = self.resolve(module, path, passed);
        if found.is_empty() { self.resolve(ROOT, path, passed) } else { found }
    }

    /// What `path` may mean in `module`. It stops at the first thing that is no module. `passed` is
    /// given every node on the way, and every glob that was searched.
    pub fn resolve(
        &self,
        module: ItemId,
        path: &[String],
        passed: &mut Vec<ItemId>,
    ) -> Vec<ItemId> {
        let mut found = vec![module];
        for name in path {
            let modules = self.modules(found.iter().copied());
            found = match name.as_str() {
                _ if modules.is_empty() => break,
                "crate" => vec![ROOT],
                "self" => modules,
                // The code may stand in a module that a macro or a function declares. This tree
                // lacks such modules, so `super` may also mean the module itself.
                "super" => modules
                    .into_iter()
                    .flat_map(|inner| [inner, self.nodes[inner].module])
                    .collect(),
                _ => modules
                    .iter()
                    .flat_map(|&scope| self.look_up(name, scope, module, passed))
                    .collect(),
            };
            passed.extend(&found);
            found.extend(Vec::from_iter(
                found.iter().flat_map(|&id| self.nodes[id].targets.clone()),
            ));
            found.sort();
            found.dedup();
        }
        found
    }

    pub fn modules(&self, nodes: impl IntoIterator<Item = ItemId>) -> Vec<ItemId> {
        nodes.into_iter().filter(|&id| matches!(self.nodes[id].kind, ItemKind::Module)).collect()
    }

    /// The nodes called `name` that the module `viewer` sees in `module`, also through its globs.
    fn look_up(
        &self,
        name: &str,
        module: ItemId,
        viewer: ItemId,
        passed: &mut Vec<ItemId>,
    ) -> Vec<ItemId> {
        let mut found = vec![];
        let mut pending = vec![(module, viewer)];
        let mut seen = HashSet::new();
        while let Some((module, viewer)) = pending.pop() {
            let sees_private = self.is_within(viewer, module);
            let is_visible = |&&id: &&ItemId| sees_private || !self.nodes[id].is_private;
            if seen.insert((module, sees_private)) {
                let named = self.names.get(&module).and_then(|table| table.get(name));
                found.extend(named.into_iter().flatten().filter(is_visible));
                for &glob in self.globs.get(&module).into_iter().flatten().filter(is_visible) {
                    passed.push(glob);
                    let sources = self.modules(self.nodes[glob].targets.iter().copied());
                    pending.extend(sources.into_iter().map(|source| (source, module)));
                }
            }
        }
        found
    }

    fn is_within(&self, inner: ItemId, outer: ItemId) -> bool {
        inner == outer || inner != ROOT && self.is_within(self.nodes[inner].module, outer)
    }
}

impl ItemNode {
    pub fn may_declare(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|&keyword| self.declarations.keywords.contains(keyword))
    }
}
