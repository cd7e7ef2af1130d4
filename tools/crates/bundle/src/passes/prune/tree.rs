//! The program as a tree of items, in which a path can be looked up.
//!
//! A lookup finds all that a path may mean. It doesn't tell types from values, and lets no name
//! hide another.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{File, ImplItem, Item, TraitItem};

use super::scan::{Declarations, Header, Mentions};
use crate::items;
use crate::names::std_macros::StdMacros;
use crate::names::std_names;
use crate::tokens::{is_word, spelling, words};
use crate::uses::Import;

/// A node's place in `Tree::nodes`, which are in the order of the source.
pub type Id = usize;
pub const ROOT: Id = 0;

#[derive(Default)]
pub enum Kind {
    Module,
    Import(Import),
    /// A struct, an enum or a union.
    Type,
    Trait,
    Alias(Header),
    Impl,
    /// A function or a constant of a trait or an `impl`, by its name. Other members have none.
    Member(Option<String>),
    /// A macro's call or an `extern` block, of which only the tokens tell what it declares.
    Unparsed,
    #[default]
    Other,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module that it stands in.
    pub module: Id,
    is_private: bool,
    /// Its own code, without that of its children.
    tokens: TokenStream,
    pub mentions: Mentions,
    pub declarations: Declarations,
    /// What an import leads to, with the other imports on the way.
    pub targets: BTreeSet<Id>,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// What each module calls its nodes. A trait in scope is listed under `.name` for each member.
    names: HashMap<Id, HashMap<String, Vec<Id>>>,
    /// The nodes of each module that may bring any name into it.
    globs: HashMap<Id, Vec<Id>>,
    /// A macro is in scope below its definition, even in other modules, so these have one table.
    macros: HashMap<String, Vec<(Id, TokenStream)>>,
    std_macros: StdMacros,
}

pub fn member_key(name: &str) -> String {
    format!(".{name}")
}

impl Tree {
    pub fn of(file: &File) -> Tree {
        let mut tree =
            Tree { std_macros: StdMacros::of(file.to_token_stream()), ..Tree::default() };
        tree.nodes.push(Node { kind: Kind::Module, ..Node::default() });
        file.items.iter().for_each(|item| tree.add_item(item, ROOT));
        // These first, as they may define more macros.
        let (unparsed, parsed): (Vec<Id>, Vec<Id>) =
            (0..tree.nodes.len()).partition(|&id| matches!(tree.nodes[id].kind, Kind::Unparsed));
        unparsed.into_iter().chain(parsed).for_each(|id| tree.scan(id));
        while tree.resolve_imports() {}
        (0..tree.nodes.len()).for_each(|id| tree.bring_members_into_scope(id));
        tree
    }

    fn add_node(&mut self, kind: Kind, tokens: TokenStream, parent: Id) -> Id {
        let (id, outer) = (self.nodes.len(), &mut self.nodes[parent]);
        outer.children.push(id);
        let module = if matches!(outer.kind, Kind::Module) { parent } else { outer.module };
        let is_private = !matches!(kind, Kind::Unparsed)
            && !tokens.clone().into_iter().any(|token| is_word(Some(&token), "pub"));
        self.nodes.push(Node { kind, parent, module, is_private, tokens, ..Node::default() });
        id
    }

    fn add_item(&mut self, item: &Item, module: Id) {
        let (kind, tokens) = match item {
            Item::Mod(item) => (Kind::Module, item.vis.to_token_stream()),
            Item::Use(item) => (Kind::Import(Import::of(item)), item.vis.to_token_stream()),
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) => (Kind::Type, quote!(#item)),
            Item::Trait(it) => {
                (Kind::Trait, syn::ItemTrait { items: vec![], ..it.clone() }.to_token_stream())
            }
            Item::Impl(it) => {
                (Kind::Impl, syn::ItemImpl { items: vec![], ..it.clone() }.to_token_stream())
            }
            Item::Type(syn::ItemType { generics, ty, .. }) => {
                let right_side = Vec::from_iter(quote!(#generics = #ty));
                (Kind::Alias(Header::new(&right_side)), quote!(#item))
            }
            Item::Macro(item) if item.ident.is_some() => (Kind::Other, quote!()),
            Item::Const(_) | Item::Fn(_) | Item::Static(_) => (Kind::Other, quote!(#item)),
            _ => (Kind::Unparsed, quote!(#item)),
        };
        let id = self.add_node(kind, tokens, module);
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                items.iter().for_each(|item| self.add_item(item, id));
            }
            Item::Impl(block) => block.items.iter().for_each(|member| match member {
                ImplItem::Const(it) => self.add_member(Some(&it.ident), member, id),
                ImplItem::Fn(it) => self.add_member(Some(&it.sig.ident), member, id),
                _ => self.add_member(None, member, id),
            }),
            Item::Trait(block) => block.items.iter().for_each(|member| match member {
                TraitItem::Const(it) => self.add_member(Some(&it.ident), member, id),
                TraitItem::Fn(it) => self.add_member(Some(&it.sig.ident), member, id),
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

    fn add_member(&mut self, name: Option<&syn::Ident>, code: &dyn ToTokens, parent: Id) {
        self.add_node(Kind::Member(name.map(spelling)), code.to_token_stream(), parent);
    }

    fn add_import(&mut self, import: &Import, id: Id) {
        self.declare(import.binding(), id);
        if import.glob {
            self.add_glob(id);
        } else if let (Some(alias), Some(target)) = (&import.alias, import.path.last()) {
            self.define_macro(spelling(alias), id, quote!(#target!()));
        }
    }

    fn add_glob(&mut self, id: Id) {
        self.globs.entry(self.nodes[id].module).or_default().push(id);
    }

    fn declare(&mut self, names: impl IntoIterator<Item = String>, id: Id) {
        let table = self.names.entry(self.nodes[id].module).or_default();
        names.into_iter().for_each(|name| table.entry(name).or_default().push(id));
    }

    fn define_macro(&mut self, name: String, id: Id, rules: TokenStream) {
        self.macros.entry(name).or_default().push((id, rules));
    }

    /// The definitions that the macro `name` may have where the node `user` stands.
    pub fn macro_definitions(
        &self,
        name: &str,
        user: Id,
    ) -> impl Iterator<Item = &(Id, TokenStream)> {
        let all = self.macros.get(name).map_or(&[][..], Vec::as_slice);
        // The last one above hides the others, unless its module has ended.
        let above = all.iter().map(|it| it.0).filter(|&id| id < user).max();
        let home = above.map(|id| self.nodes[id].module);
        let home = home.filter(|&home| self.is_within(self.nodes[user].module, home));
        all.iter().filter(move |it| home.is_none_or(|home| self.nodes[it.0].module == home))
    }

    fn scan(&mut self, id: Id) {
        let (mut mentions, mut declarations) = (Mentions::default(), Declarations::default());
        let (mut pending, mut seen) = (vec![self.nodes[id].tokens.clone()], HashSet::new());
        while let Some(tokens) = pending.pop() {
            declarations.add(tokens.clone(), &[], false);
            mentions.add(tokens, &self.std_macros, false);
            let called = mentions.macros.iter().filter(|&name| seen.insert(name.clone()));
            let definitions = called.flat_map(|name| self.macro_definitions(name, id));
            pending.extend(definitions.map(|definition| definition.1.clone()));
        }
        if matches!(self.nodes[id].kind, Kind::Unparsed) {
            let mut names = declarations.names.clone();
            if declarations.has_name_from_argument {
                names.extend(words(mentions.arguments.clone()));
            }
            if declarations.keywords.contains("use") {
                names.extend(mentions.paths.iter().flatten().cloned());
                self.add_glob(id);
            }
            for name in names.iter().filter(|_| declarations.keywords.contains("macro_rules")) {
                self.define_macro(name.clone(), id, self.nodes[id].tokens.clone());
            }
            self.declare(names, id);
        }
        (self.nodes[id].mentions, self.nodes[id].declarations) = (mentions, declarations);
    }

    /// Follows every import one step further. False once none has moved.
    fn resolve_imports(&mut self) -> bool {
        let mut has_moved = false;
        for id in 0..self.nodes.len() {
            let Node { kind: Kind::Import(import), module, .. } = &self.nodes[id] else { continue };
            let path = Vec::from_iter(import.path.iter().map(spelling));
            let found = self.resolve_import(*module, &path, &mut vec![]);
            found.into_iter().for_each(|target| has_moved |= self.nodes[id].targets.insert(target));
        }
        has_moved
    }

    fn bring_members_into_scope(&mut self, id: Id) {
        let leads_to = self.nodes[id].targets.iter().chain([&id]);
        let members = Vec::from_iter(leads_to.flat_map(|&it| self.trait_members(it)));
        self.declare(members.iter().map(|name| member_key(name)), id);
        // What is neither the program's nor std's may be a trait with any members.
        if let Kind::Import(import) = &self.nodes[id].kind
            && self.is_foreign_import(id)
            && import.target().starts_with(char::is_uppercase)
            && !std_names::is_item(&import.target())
        {
            self.add_glob(id);
        }
    }

    fn trait_members(&self, id: Id) -> Vec<String> {
        let node = &self.nodes[id];
        let of_child = |&child: &Id| match &self.nodes[child].kind {
            Kind::Member(Some(name)) => vec![name.clone()],
            _ => Vec::from_iter(self.nodes[child].mentions.members.iter().cloned()),
        };
        match &node.kind {
            Kind::Trait => node.children.iter().flat_map(of_child).collect(),
            Kind::Import(import) => {
                std_names::trait_members(&import.target()).map(String::from).collect()
            }
            Kind::Unparsed if node.may_declare(&["trait", "mod"]) => {
                node.mentions.members.iter().cloned().collect()
            }
            _ => vec![],
        }
    }

    /// Whether this is an import that leads to nothing that the program is known to declare.
    pub fn is_foreign_import(&self, id: Id) -> bool {
        let is_import = |&id: &Id| match self.nodes[id].kind {
            Kind::Unparsed => self.nodes[id].may_declare(&["use"]),
            ref kind => matches!(kind, Kind::Import(_)),
        };
        is_import(&id) && self.nodes[id].targets.iter().all(is_import)
    }

    /// In edition 2015, an import's path starts at the root.
    pub fn resolve_import(&self, module: Id, path: &[String], passed: &mut Vec<Id>) -> Vec<Id> {
        let found = self.resolve(module, path, passed);
        if found.is_empty() { self.resolve(ROOT, path, passed) } else { found }
    }

    /// What `path` may mean in `module`. It stops at the first thing that is no module. `passed` is
    /// given every node on the way, and every glob that was searched.
    pub fn resolve(&self, module: Id, path: &[String], passed: &mut Vec<Id>) -> Vec<Id> {
        let mut found = vec![module];
        for name in path {
            let modules = self.modules(found.iter().copied());
            found = match name.as_str() {
                _ if modules.is_empty() => break,
                "crate" => vec![ROOT],
                "self" => modules,
                // The code may stand in a module that a macro or a function declares.
                "super" => modules.into_iter().flat_map(|it| [it, self.nodes[it].module]).collect(),
                _ => {
                    modules.iter().flat_map(|&it| self.look_up(name, it, module, passed)).collect()
                }
            };
            passed.extend(&found);
            found.extend(Vec::from_iter(
                found.iter().flat_map(|&it| self.nodes[it].targets.clone()),
            ));
            found.sort();
            found.dedup();
        }
        found
    }

    pub fn modules(&self, nodes: impl IntoIterator<Item = Id>) -> Vec<Id> {
        nodes.into_iter().filter(|&id| matches!(self.nodes[id].kind, Kind::Module)).collect()
    }

    /// The nodes called `name` that the module `viewer` sees in `module`, also through its globs.
    fn look_up(&self, name: &str, module: Id, viewer: Id, passed: &mut Vec<Id>) -> Vec<Id> {
        let (mut found, mut pending, mut seen) = (vec![], vec![(module, viewer)], HashSet::new());
        while let Some((module, viewer)) = pending.pop() {
            let sees_private = self.is_within(viewer, module);
            let is_visible = |&&id: &&Id| sees_private || !self.nodes[id].is_private;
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

    fn is_within(&self, inner: Id, outer: Id) -> bool {
        inner == outer || inner != ROOT && self.is_within(self.nodes[inner].module, outer)
    }
}

impl Node {
    pub fn may_declare(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|&keyword| self.declarations.keywords.contains(keyword))
    }
}
