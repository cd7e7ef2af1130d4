//! Tells, for each name in a program, what sort of thing it can mean.

pub mod alphabet;
pub mod format;
pub mod scopes;
pub mod std_names;
pub mod survey;

use std::mem::replace;

use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Ident, ImplItem, Item, Path, QSelf, TraitItem};

use self::survey::{Kind, Survey, opaque_names};
use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::tokens::{spelling, words};

/// Names in different spaces never mean the same thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Space {
    /// What a path finds without knowing types: items, variants, and what `Survey::owns`.
    Item,
    /// Methods and the other associated items.
    Member,
    Field,
    Macro,
    /// Lifetimes and labels.
    Lifetime,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LetterCase {
    Lower,
    Upper,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// With the case that the naming lints expect.
    Declared(LetterCase),
    Used,
    /// The spelling matters, or the space is a guess.
    Fixed,
}

const LOWER: Role = Role::Declared(LetterCase::Lower);
const UPPER: Role = Role::Declared(LetterCase::Upper);

/// A visitor that calls `found` with every name.
pub struct NameVisitor<'a> {
    survey: &'a Survey,
    found: Box<Found<'a>>,
    /// What `Self` is called, if it is a plain path.
    self_type: Option<String>,
}

type Found<'a> = dyn FnMut(Space, Role, &mut Ident) + 'a;

pub fn visitor<'a>(
    survey: &'a Survey,
    found: impl FnMut(Space, Role, &mut Ident) + 'a,
) -> NameVisitor<'a> {
    NameVisitor { survey, found: Box::new(found), self_type: None }
}

impl NameVisitor<'_> {
    fn name(&mut self, space: Space, role: Role, ident: &mut Ident) {
        if space == Space::Macro && (ident == "write" || ident == "writeln") {
            (self.found)(
                Space::Member,
                Role::Used,
                &mut Ident::new("write_fmt", Span::call_site()),
            );
        }
        (self.found)(space, role, ident);
    }

    fn unsure(&mut self, ident: &mut Ident) {
        for space in [Space::Item, Space::Member, Space::Field, Space::Macro, Space::Lifetime] {
            self.name(space, Role::Fixed, ident);
        }
    }

    /// `ident` as it follows `qualifier::`. `None` is a type that has no plain name.
    fn qualified(&mut self, qualifier: Option<&str>, ident: &mut Ident) {
        let survey = self.survey;
        let self_type = self.self_type.clone();
        let qualifier = if qualifier == Some("Self") { self_type.as_deref() } else { qualifier };
        let (before, name) = (qualifier.unwrap_or_default(), spelling(ident));
        // A module or a type of the program may hide behind another name.
        let disguised = survey.has(before, &[Kind::Alias]) || survey.opaque.contains(before);
        if survey.is_module(before) || survey.owns(before, &name) {
            self.name(Space::Item, Role::Used, ident);
        } else if survey.has(before, &[Kind::Module])
            || disguised && (!survey.kinds(&name).is_empty() || survey.is_owned(&name))
            || qualifier.is_none() && survey.is_owned(&name)
            || survey.has(&name, &[Kind::Variant]) && survey.has(before, &[Kind::Type])
        {
            self.unsure(ident);
        } else {
            self.name(Space::Member, Role::Used, ident);
        }
    }

    fn path(&mut self, qself: Option<&mut QSelf>, path: &mut Path) {
        let mut before: Option<String> = None;
        let in_std = std_names::is_crate(&spelling(&path.segments[0].ident));
        let has_head = qself.as_ref().is_none_or(|qself| qself.position > 0);
        if let Some(qself) = qself {
            self.visit_type_mut(&mut qself.ty);
        }
        for (index, segment) in path.segments.iter_mut().enumerate() {
            let name = spelling(&segment.ident);
            match index == 0 && has_head {
                true => self.name(Space::Item, Role::Used, &mut segment.ident),
                false => self.qualified(before.as_deref(), &mut segment.ident),
            }
            // What follows a type can be an associated type, and so any type at all.
            let is_plain = index == 0 && has_head
                || in_std
                || name.starts_with(char::is_lowercase)
                || before.is_some_and(|before| self.survey.is_module(&before));
            before = is_plain.then_some(name);
            self.visit_path_arguments_mut(&mut segment.arguments);
        }
    }

    fn fields(&mut self, fields: &mut syn::Fields, printed: bool) {
        for name in fields.iter_mut().filter_map(|field| field.ident.as_mut()) {
            self.name(Space::Field, if printed { Role::Fixed } else { LOWER }, name);
        }
    }

    fn import(&mut self, item: &mut syn::ItemUse) {
        let mut import = Import::of(item);
        let (is_own, last) = (self.survey.is_own(&import), import.path.len().saturating_sub(1));
        let mut before: Option<String> = None;
        for (index, ident) in import.path.iter_mut().enumerate() {
            let name = spelling(ident);
            if index == last && !import.glob && (!is_own || self.survey.macros.contains_key(&name))
            {
                self.name(Space::Macro, Role::Fixed, ident);
                self.name(Space::Item, Role::Fixed, ident);
            } else if index == 0 {
                self.name(Space::Item, Role::Used, ident);
            } else {
                self.qualified(before.as_deref(), ident);
            }
            before = Some(name);
        }
        if let Some(alias) = &mut import.alias {
            self.name(Space::Macro, Role::Fixed, alias);
            self.name(Space::Item, Role::Fixed, alias);
        }
        item.tree = import.tree();
    }

    /// The name that `item` declares, and those of its parts.
    fn declarations(&mut self, item: &mut Item) {
        let unless = |fixed: bool, role| if fixed { Role::Fixed } else { role };
        match item {
            Item::Const(item) => self.name(Space::Item, UPPER, &mut item.ident),
            Item::Type(item) => self.name(Space::Item, UPPER, &mut item.ident),
            Item::Mod(item) => self.name(Space::Item, LOWER, &mut item.ident),
            Item::Static(item) => {
                self.name(
                    Space::Item,
                    unless(items::is_exported(&item.attrs), UPPER),
                    &mut item.ident,
                );
            }
            Item::Fn(item) => {
                let role = unless(items::is_exported(&item.attrs), LOWER);
                self.name(Space::Item, role, &mut item.sig.ident);
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                self.name(Space::Macro, LOWER, name)
            }
            Item::Struct(item) => {
                let printed = derives_debug(self.survey, &item.attrs);
                self.name(Space::Item, unless(printed, UPPER), &mut item.ident);
                self.fields(&mut item.fields, printed);
            }
            Item::Enum(item) => {
                let (printed, owner) =
                    (derives_debug(self.survey, &item.attrs), spelling(&item.ident));
                self.name(Space::Item, UPPER, &mut item.ident);
                for variant in &mut item.variants {
                    match self.survey.owns(&owner, &spelling(&variant.ident)) && !printed {
                        true => self.name(Space::Item, UPPER, &mut variant.ident),
                        false => self.unsure(&mut variant.ident),
                    }
                    self.fields(&mut variant.fields, printed);
                }
            }
            Item::Trait(item) => {
                self.name(Space::Item, UPPER, &mut item.ident);
                for member in &mut item.items {
                    match member {
                        TraitItem::Const(member) => {
                            self.name(Space::Member, UPPER, &mut member.ident)
                        }
                        TraitItem::Type(member) => {
                            self.name(Space::Member, UPPER, &mut member.ident)
                        }
                        TraitItem::Fn(member) => {
                            self.name(Space::Member, LOWER, &mut member.sig.ident)
                        }
                        _ => {}
                    }
                }
            }
            Item::Impl(block) => self.members(block),
            Item::Union(item) => {
                self.name(Space::Item, UPPER, &mut item.ident);
                for name in item.fields.named.iter_mut().filter_map(|field| field.ident.as_mut()) {
                    self.name(Space::Field, LOWER, name);
                }
            }
            _ => {}
        }
    }

    fn members(&mut self, block: &mut syn::ItemImpl) {
        let of_trait = block.trait_.as_ref().map(|(path, _)| items::last_name(path));
        let foreign = of_trait.as_ref().is_some_and(|name| !self.survey.is_only(name, Kind::Trait));
        let owner = self.self_type.clone().filter(|_| of_trait.is_none()).unwrap_or_default();
        for member in &mut block.items {
            let (ident, role) = match member {
                ImplItem::Const(member) => (&mut member.ident, UPPER),
                ImplItem::Type(member) => (&mut member.ident, UPPER),
                ImplItem::Fn(member) if items::is_exported(&member.attrs) => {
                    (&mut member.sig.ident, Role::Fixed)
                }
                ImplItem::Fn(member) => (&mut member.sig.ident, LOWER),
                _ => continue,
            };
            let owned = self.survey.owns(&owner, &spelling(ident));
            let space = if owned { Space::Item } else { Space::Member };
            self.name(space, if foreign { Role::Fixed } else { role }, ident);
        }
    }
}

/// `derive(Debug)` prints names, and any alias may be `Debug`.
fn derives_debug(survey: &Survey, attrs: &[Attribute]) -> bool {
    let words = words(quote::quote!(#(#attrs)*));
    words.iter().any(|word| word == "Debug" || survey.has(word, &[Kind::Alias]))
        || words.contains("derive") && survey.opaque.contains("use")
}

impl VisitMut for NameVisitor<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let self_type = match &*item {
            Item::Impl(block) => items::type_name(&block.self_ty),
            _ => None,
        };
        let outer = replace(&mut self.self_type, self_type);
        self.declarations(item);
        match item {
            Item::Use(item) => self.import(item),
            Item::ExternCrate(_) | Item::ForeignMod(_) => {
                self.visit_token_stream_mut(&mut quote::quote!(#item));
            }
            _ => visit_mut::visit_item_mut(self, item),
        }
        self.self_type = outer;
    }

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        opaque_names(tokens.clone(), |name| {
            if let Ok(mut ident) = syn::parse::Parser::parse_str(Ident::parse_any, &name) {
                self.unsure(&mut ident);
            }
        });
    }

    fn visit_attribute_mut(&mut self, attr: &mut Attribute) {
        if let syn::Meta::List(list) = &mut attr.meta {
            self.visit_token_stream_mut(&mut list.tokens);
        }
    }

    fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
        let single = mac.path.segments.len() == 1;
        for segment in &mut mac.path.segments {
            match single {
                true => self.name(Space::Macro, Role::Used, &mut segment.ident),
                false => self.unsure(&mut segment.ident),
            }
        }
        self.visit_token_stream_mut(&mut mac.tokens);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.path(None, path);
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        self.path(expr.qself.as_mut(), &mut expr.path);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        self.path(ty.qself.as_mut(), &mut ty.path);
    }

    fn visit_generic_param_mut(&mut self, param: &mut syn::GenericParam) {
        match param {
            syn::GenericParam::Type(param) => self.name(Space::Item, UPPER, &mut param.ident),
            syn::GenericParam::Const(param) => self.name(Space::Item, UPPER, &mut param.ident),
            syn::GenericParam::Lifetime(_) => {}
        }
        visit_mut::visit_generic_param_mut(self, param);
    }

    fn visit_generic_argument_mut(&mut self, argument: &mut syn::GenericArgument) {
        match argument {
            syn::GenericArgument::AssocType(syn::AssocType { ident, .. })
            | syn::GenericArgument::Constraint(syn::Constraint { ident, .. }) => {
                self.name(Space::Member, Role::Used, ident);
            }
            _ => {}
        }
        visit_mut::visit_generic_argument_mut(self, argument);
    }

    fn visit_captured_param_mut(&mut self, param: &mut syn::CapturedParam) {
        self.visit_token_stream_mut(&mut quote::quote!(#param));
    }

    fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
        self.name(Space::Item, Role::Used, &mut pat.ident);
        visit_mut::visit_pat_ident_mut(self, pat);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        self.name(Space::Member, Role::Used, &mut call.method);
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_member_mut(&mut self, member: &mut syn::Member) {
        if let syn::Member::Named(name) = member {
            self.name(Space::Field, Role::Used, name);
        }
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        let role = if lifetime.ident == "static" { Role::Fixed } else { LOWER };
        self.name(Space::Lifetime, role, &mut lifetime.ident);
    }
}
