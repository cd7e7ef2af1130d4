//! The names that a program declares, and those whose spelling matters.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{Attribute, File, Ident, Item};

use super::std_macros::StdMacros;
use super::{format, std_names};
use crate::items;
use crate::tokens::{for_each_leaf, is_attribute, is_punct, macro_name, spelling, words};
use crate::uses::Import;

/// With one of these, a macro can print the names that it is given, or hand them to the linker.
const EXPOSING: &[&str] = &["Debug", "asm", "cfg", "dbg", "extern", "no_mangle", "stringify"];

#[derive(Default)]
pub struct Symbols {
    /// Items, variants, generic parameters, aliases, and associated types and constants.
    pub items: HashSet<String>,
    pub methods: HashSet<String>,
    pub macros: HashSet<String>,
    /// The names that several functions may share: fields, variables outside any function, and the
    /// `$names` of macros.
    pub fields: HashSet<String>,
    /// What the patterns in functions bind.
    pub variables: HashSet<String>,
    /// Every name in the rules or the arguments of a macro, but for those that `StdMacros` has.
    pub in_macros: HashSet<String>,
    /// Those in the arguments, where not even their place tells what they are.
    pub in_arguments: HashSet<String>,
    /// The names that the program can print, and those that the compiler or the linker looks for.
    pub fixed: HashSet<String>,
    pub imports: Vec<Import>,
    /// Whether a glob may bring names into a function, where they hide its variables.
    pub has_inner_glob: bool,
    pub std_macros: StdMacros,
    /// For each type, the words of its attributes and the names that `derive(Debug)` would print.
    derived: Vec<(HashSet<String>, Vec<String>)>,
    function_depth: usize,
}

impl Symbols {
    pub fn of(file: &File) -> Symbols {
        let tokens = file.to_token_stream();
        let mut symbols =
            Symbols { std_macros: StdMacros::of(tokens.clone()), ..Symbols::default() };
        symbols.visit_file(file);
        symbols.has_inner_glob |= symbols.in_macros.contains("use");

        let mut exposing: Vec<String> = EXPOSING.iter().map(|word| word.to_string()).collect();
        let aliases = symbols.imports.iter().filter(|import| EXPOSING.contains(&&*import.target()));
        exposing.extend(aliases.filter_map(Import::binding));
        let exposes = |words: &HashSet<String>| exposing.iter().any(|word| words.contains(word));
        if exposes(&symbols.in_macros) || !symbols.std_macros.contains("assert") {
            symbols.fixed.extend(symbols.in_macros.iter().cloned());
        }
        let printed = symbols.derived.iter().filter(|(attributes, _)| exposes(attributes));
        symbols.fixed.extend(printed.flat_map(|(_, names)| names).cloned());
        if prints_paths(tokens) {
            symbols.fixed.extend(symbols.items.iter().chain(&symbols.methods).cloned());
        }
        symbols
    }

    /// Whether `name` may mean something of std's where it stands alone.
    pub fn may_be_std(&self, name: &str) -> bool {
        let is_foreign = |glob: &Import| glob.glob && std_names::is_item(&glob.target());
        let has_glob = || self.in_macros.contains("use") || self.imports.iter().any(is_foreign);
        std_names::in_prelude(name) || std_names::is_item(name) && has_glob()
    }

    /// Notes an item that a pattern can name. If it is spelt like a variable it keeps its name,
    /// since a variable that got the same new name would turn into a pattern for it.
    fn constant(&mut self, name: &Ident) {
        self.items.insert(spelling(name));
        if !spelling(name).starts_with(char::is_uppercase) {
            self.fixed.insert(spelling(name));
        }
    }

    fn data(&mut self, attrs: &[Attribute], name: &Ident, fields: &syn::Fields) {
        self.constant(name);
        let names = fields.iter().filter_map(|field| field.ident.as_ref()).chain([name]);
        self.derived.push((words(quote!(#(#attrs)*)), names.map(spelling).collect()));
    }

    fn fix_if_exported(&mut self, attrs: &[Attribute], name: &Ident) {
        if items::is_exported(quote!(#(#attrs)*)) {
            self.fixed.insert(spelling(name));
        }
    }

    fn function(&mut self, attrs: &[Attribute], name: &Ident, visit: impl FnOnce(&mut Symbols)) {
        self.fix_if_exported(attrs, name);
        self.function_depth += 1;
        visit(self);
        self.function_depth -= 1;
    }

    fn macro_tokens(&mut self, tokens: TokenStream, are_arguments: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            match token {
                TokenTree::Group(group) => {
                    if is_attribute(before, group) {
                        self.fixed.extend(words(group.stream()));
                    }
                    let is_call = macro_name(before)
                        .is_some_and(|name| !self.std_macros.contains(&spelling(name)));
                    self.macro_tokens(group.stream(), are_arguments || is_call);
                }
                TokenTree::Ident(name) => {
                    if is_punct(before.last(), '$') {
                        self.fields.insert(spelling(name));
                    } else if are_arguments {
                        self.in_arguments.insert(spelling(name));
                    }
                    self.in_macros.insert(spelling(name));
                }
                // Whether it is a format string can't be told, so it must stay as it is.
                TokenTree::Literal(text) => self.fixed.extend(format::captures(text)),
                TokenTree::Punct(_) => {}
            }
        }
    }
}

/// Whether the program can print the paths of its own items.
fn prints_paths(program: TokenStream) -> bool {
    let words = words(program.clone());
    let mut debugs = false;
    for_each_leaf(program, &mut |leaf| debugs |= leaf.to_string().contains("?}"));
    let says = |word: &str| words.contains(word);
    ["type_name", "type_name_of_val", "module_path"].into_iter().any(says)
        // Printed with `{:?}`, these show the path of their type parameter.
        || (says("PhantomData") || says("MaybeUninit")) && (says("Debug") || debugs)
}

impl Visit<'_> for Symbols {
    fn visit_item(&mut self, item: &Item) {
        self.items.extend(items::name(item).map(spelling));
        match item {
            Item::Const(item) => self.constant(&item.ident),
            Item::Static(syn::ItemStatic { attrs, ident, .. }) => {
                self.constant(ident);
                self.fix_if_exported(attrs, ident);
            }
            Item::Struct(item) => self.data(&item.attrs, &item.ident, &item.fields),
            Item::Enum(item) => {
                for variant in &item.variants {
                    self.data(&item.attrs, &variant.ident, &variant.fields);
                }
            }
            Item::Macro(item) => self.macros.extend(item.ident.as_ref().map(spelling)),
            Item::Use(item) => {
                let import = Import::of(item);
                self.has_inner_glob |= import.glob && self.function_depth > 0;
                self.items.extend(import.alias.as_ref().map(spelling));
                self.imports.push(import);
            }
            Item::ExternCrate(item) => {
                self.items.extend(item.rename.as_ref().map(|(_, alias)| spelling(alias)));
                self.fixed.insert(spelling(&item.ident));
            }
            Item::ForeignMod(_) | Item::Verbatim(_) => {
                self.fixed.extend(words(item.to_token_stream()));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(&item.attrs, &item.sig.ident, |this| visit::visit_item_fn(this, item));
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        match member {
            syn::ImplItem::Fn(syn::ImplItemFn { attrs, sig, .. }) => {
                self.methods.insert(spelling(&sig.ident));
                return self
                    .function(attrs, &sig.ident, |this| visit::visit_impl_item(this, member));
            }
            syn::ImplItem::Const(member) => self.constant(&member.ident),
            syn::ImplItem::Type(member) => self.constant(&member.ident),
            _ => {}
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_trait_item_fn(&mut self, member: &syn::TraitItemFn) {
        self.methods.insert(spelling(&member.sig.ident));
        self.function(&[], &member.sig.ident, |this| visit::visit_trait_item_fn(this, member));
    }

    fn visit_generic_param(&mut self, param: &syn::GenericParam) {
        match param {
            syn::GenericParam::Type(param) => self.constant(&param.ident),
            syn::GenericParam::Const(param) => self.constant(&param.ident),
            syn::GenericParam::Lifetime(_) => {}
        }
        visit::visit_generic_param(self, param);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.as_ref().map(spelling));
        visit::visit_field(self, field);
    }

    fn visit_member(&mut self, member: &syn::Member) {
        if let syn::Member::Named(name) = member
            && std_names::is_field(&spelling(name))
        {
            self.fixed.insert(spelling(name));
        }
    }

    fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
        let names = if self.function_depth > 0 { &mut self.variables } else { &mut self.fields };
        names.insert(spelling(&pat.ident));
        visit::visit_pat_ident(self, pat);
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        self.fixed.extend(words(attr.to_token_stream()));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Some(arguments) = self.std_macros.arguments(call) {
            return self.visit_expr(&arguments);
        }
        let name = items::last_name(&call.path);
        self.macro_tokens(call.tokens.clone(), name != "macro_rules");
        if std_names::is_item(&name) {
            self.fixed.extend(words(call.tokens.clone()));
        } else {
            self.in_macros.insert(name);
        }
    }
}
