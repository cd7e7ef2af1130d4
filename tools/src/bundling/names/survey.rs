//! What a program declares, by name. The passes know no types, so this is all they go by.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{File, Ident, ImplItem, Item, TraitItem};
use unicode_normalization::UnicodeNormalization;

use super::{format, std_names};
use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::tokens::{for_each_leaf, is_punct, spelling};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait,
    /// Made by `type` or by `use … as`.
    Alias,
    Generic,
    Function,
    Constant,
    Variant,
    /// Imported from what may be std.
    Import,
}

#[derive(Default)]
pub struct Survey {
    kinds: HashMap<String, Vec<Kind>>,
    /// The rules of all the macros that have each name.
    pub macros: HashMap<String, TokenStream>,
    /// The traits with members that a macro declares.
    pub open_traits: HashSet<String>,
    /// Whether some string has a `{:?}`.
    formats_debug: bool,
    /// Every name among tokens that are not parsed, where it could mean anything.
    pub opaque: HashSet<String>,
    /// Every name at all.
    pub words: HashSet<String>,
    /// The names that stand alone as patterns.
    pub patterns: HashSet<String>,
    /// The names that blocks declare or import.
    pub nested: HashSet<String>,
    pub imports: Vec<Import>,
    /// The globs inside blocks.
    pub nested_globs: Vec<Import>,
    /// Whether a glob may import from std.
    pub std_glob: bool,
    pub traits: HashMap<String, Vec<String>>,
    /// The names of methods and associated items, once for each trait or type that declares one.
    pub members: Vec<String>,
    /// The types that declare a variant, or an associated item without `self`, by its name.
    owners: HashMap<String, Vec<String>>,
    /// The names of each path that has several.
    paths: Vec<Vec<String>>,
    blocks: usize,
}

impl Survey {
    pub fn of(file: &File) -> Survey {
        let mut survey = Survey::default();
        survey.visit_file(file);
        survey.words.extend(survey.opaque.iter().cloned());
        survey.note_namesakes();
        // Imports from std come first, as they can make a module's name ambiguous.
        let mut imports = survey.imports.clone();
        imports.sort_by_key(|import| !is_from_std(import));
        for import in imports {
            let is_own = survey.is_own(&import);
            match (import.binding(), &import.alias) {
                (Some(name), Some(_)) => survey.kinds.entry(name).or_default().push(Kind::Alias),
                (Some(name), None) if !is_own => {
                    survey.kinds.entry(name).or_default().push(Kind::Import);
                }
                _ => survey.std_glob |= import.glob && !is_own,
            }
        }
        survey.note_namesakes();
        // `Type::name` may mean a trait's item, where the type's own does not apply.
        let of_traits: HashSet<&String> = survey.traits.values().flatten().collect();
        survey
            .owners
            .retain(|name, _| !of_traits.contains(name) && !std_names::is_trait_member(name));
        survey
    }

    /// Beside `std::cell::Cell`, a `Cell` of the program is not the only one.
    fn note_namesakes(&mut self) {
        let is_foreign =
            |head: &str| std_names::is_crate(head) || self.has(head, &[Kind::Import, Kind::Alias]);
        let foreign =
            self.paths.iter().filter(|path| is_foreign(&path[0])).flat_map(|path| &path[1..]);
        let namesakes =
            foreign.filter(|name| self.has(name, &[Kind::Module, Kind::Type, Kind::Trait]));
        for name in namesakes.cloned().collect::<HashSet<_>>() {
            self.kinds.entry(name).or_default().push(Kind::Import);
        }
    }

    pub fn kinds(&self, name: &str) -> &[Kind] {
        self.kinds.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, name: &str, kinds: &[Kind]) -> bool {
        self.kinds(name).iter().any(|kind| kinds.contains(kind))
    }

    pub fn has_modules(&self) -> bool {
        self.kinds.values().flatten().any(|&kind| kind == Kind::Module)
            || self.opaque.contains("mod")
    }

    /// Whether `name` may mean something of std's without an import that names it.
    pub fn may_be_std(&self, name: &str) -> bool {
        std_names::in_prelude(name) || self.std_glob && std_names::is_item(name)
    }

    /// Whether `name` has one declaration, of this kind, and can mean nothing else.
    pub fn is_only(&self, name: &str, kind: Kind) -> bool {
        self.kinds(name) == [kind] && !self.may_be_std(name)
    }

    /// Whether `name` is a type or a trait of the program's wherever it stands, and no alias.
    pub fn is_own_type(&self, name: &str) -> bool {
        let is_nominal = |kind: &Kind| matches!(kind, Kind::Type | Kind::Trait | Kind::Variant);
        self.has(name, &[Kind::Type, Kind::Trait])
            && self.kinds(name).iter().all(is_nominal)
            && !self.may_be_std(name)
    }

    /// Whether `name`, before `::`, is surely a module of the program.
    pub fn is_module(&self, name: &str) -> bool {
        let rivals = [Kind::Type, Kind::Trait, Kind::Alias, Kind::Generic, Kind::Import];
        matches!(name, "crate" | "super" | "self")
            || self.has(name, &[Kind::Module]) && !self.has(name, &rivals) && !self.may_be_std(name)
    }

    /// Whether the import surely names something of the program's.
    pub fn is_own(&self, import: &Import) -> bool {
        let names = &import.path[..import.path.len() - usize::from(!import.glob)];
        let is_own = |name: &str| self.is_module(name) || self.is_only(name, Kind::Type);
        !is_from_std(import) && names.iter().all(|name| is_own(&spelling(name)))
    }

    /// Whether `owner::name` is surely a variant or an inherent item without `self`.
    pub fn owns(&self, owner: &str, name: &str) -> bool {
        let declares = self.owners.get(name).is_some_and(|all| all.iter().any(|one| one == owner));
        declares && self.is_only(owner, Kind::Type)
    }

    pub fn is_owned(&self, name: &str) -> bool {
        self.owners.contains_key(name)
    }

    /// The members that importing the trait `name` makes callable.
    pub fn trait_members(&self, name: &str) -> Vec<String> {
        let own = self.traits.get(name).into_iter().flatten().cloned();
        own.chain(std_names::trait_members(name).map(String::from)).collect()
    }

    /// Whether the program can print the paths of its own items.
    pub fn reflects(&self) -> bool {
        let says = |word: &str| self.words.contains(word);
        ["type_name", "type_name_of_val", "module_path"].into_iter().any(says)
            // These show the path of their parameter.
            || (says("PhantomData") || says("MaybeUninit")) && (says("Debug") || self.formats_debug)
    }

    fn declare(&mut self, ident: &Ident, kind: Kind) {
        self.kinds.entry(spelling(ident)).or_default().push(kind);
        self.nested.extend((self.blocks > 0 && kind != Kind::Generic).then(|| spelling(ident)));
    }
}

fn is_from_std(import: &Import) -> bool {
    import.path.first().is_none_or(|first| std_names::is_crate(&spelling(first)))
}

/// The names in unparsed tokens, with those that their strings may capture.
pub fn opaque_names(tokens: TokenStream, mut found: impl FnMut(String)) {
    let mut last = None;
    for_each_leaf(tokens, &mut |leaf| {
        match &leaf {
            TokenTree::Ident(name) if !is_punct(last.as_ref(), '$') => found(spelling(name)),
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                    let text = text.value();
                    format::names(&text)
                        .into_iter()
                        .for_each(|name| found(text[name].nfc().collect()));
                }
            }
            _ => {}
        }
        last = Some(leaf);
    });
}

impl Visit<'_> for Survey {
    fn visit_ident(&mut self, ident: &Ident) {
        self.words.insert(spelling(ident));
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        opaque_names(tokens.clone(), |name| self.opaque.extend([name]));
        for_each_leaf(tokens.clone(), &mut |leaf| {
            self.formats_debug |= leaf.to_string().contains("?}")
        });
    }

    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        self.formats_debug |= text.value().contains("?}");
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.blocks += 1;
        visit::visit_block(self, block);
        self.blocks -= 1;
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| spelling(&segment.ident)).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
        self.patterns.insert(spelling(&pat.ident));
        visit::visit_pat_ident(self, pat);
    }

    fn visit_generic_param(&mut self, param: &syn::GenericParam) {
        match param {
            syn::GenericParam::Type(param) => self.declare(&param.ident, Kind::Generic),
            syn::GenericParam::Const(param) => self.declare(&param.ident, Kind::Constant),
            syn::GenericParam::Lifetime(_) => {}
        }
        visit::visit_generic_param(self, param);
    }

    fn visit_foreign_item(&mut self, item: &syn::ForeignItem) {
        // The linker knows these by name.
        self.visit_token_stream(&quote::quote!(#item));
        match item {
            syn::ForeignItem::Fn(item) => self.declare(&item.sig.ident, Kind::Function),
            syn::ForeignItem::Static(item) => self.declare(&item.ident, Kind::Constant),
            _ => {}
        }
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Const(item) => self.declare(&item.ident, Kind::Constant),
            Item::Static(item) => self.declare(&item.ident, Kind::Constant),
            Item::Fn(item) => self.declare(&item.sig.ident, Kind::Function),
            Item::Mod(item) => self.declare(&item.ident, Kind::Module),
            Item::Struct(item) => self.declare(&item.ident, Kind::Type),
            Item::Union(item) => self.declare(&item.ident, Kind::Type),
            Item::Type(item) => self.declare(&item.ident, Kind::Alias),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                self.macros.entry(spelling(name)).or_default().extend(mac.tokens.clone());
            }
            Item::ExternCrate(item) => {
                self.declare(item.rename.as_ref().map_or(&item.ident, |(_, to)| to), Kind::Alias);
            }
            Item::Enum(item) => {
                self.declare(&item.ident, Kind::Type);
                for variant in &item.variants {
                    self.declare(&variant.ident, Kind::Variant);
                    let owners = self.owners.entry(spelling(&variant.ident)).or_default();
                    owners.push(spelling(&item.ident));
                }
            }
            Item::Trait(item) => {
                self.declare(&item.ident, Kind::Trait);
                if item.items.iter().any(|member| matches!(member, TraitItem::Macro(_))) {
                    self.open_traits.insert(spelling(&item.ident));
                }
                let members = item.items.iter().filter_map(|member| match member {
                    TraitItem::Const(member) => Some(spelling(&member.ident)),
                    TraitItem::Fn(member) => Some(spelling(&member.sig.ident)),
                    _ => None,
                });
                self.members.extend(members.clone());
                self.traits.entry(spelling(&item.ident)).or_default().extend(members);
            }
            Item::Impl(block) if block.trait_.is_none() => {
                for member in &block.items {
                    let Some(name) = items::member_name(member).map(spelling) else { continue };
                    if !matches!(member, ImplItem::Fn(method) if method.sig.receiver().is_some()) {
                        let owners = self.owners.entry(name.clone()).or_default();
                        owners.extend(items::type_name(&block.self_ty));
                    }
                    self.members.push(name);
                }
            }
            Item::Use(item) => {
                let import = Import::of(item);
                if self.blocks > 0 {
                    self.nested.extend(import.binding());
                    self.nested.extend((import.path.len() == 1).then(|| import.target()));
                    self.nested_globs.extend(import.glob.then(|| import.clone()));
                }
                self.paths.extend(
                    (import.path.len() > 1).then(|| import.path.iter().map(spelling).collect()),
                );
                self.imports.push(import);
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
