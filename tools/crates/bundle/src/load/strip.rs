//! Drops tests, documentation and the attributes that only speak to lints.

use std::mem::take;

use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, File, Meta, Token, parse_quote};

use crate::tokens::{is_punct, macro_name, with_tokens};

const INERT: &[&str] = &["doc", "warn", "deny", "forbid", "must_use", "deprecated"];
/// The conditions that hold only under a tool which no judge runs.
pub const NEVER_SET: &[&str] = &["test", "doc", "doctest", "clippy", "miri"];
const TOOLS: &[&str] = &["rustfmt", "clippy", "diagnostic"];

/// Lints whose names start like these only warn. An `allow` of any other stays, since the program
/// may not compile without it.
const WARNINGS: &[&str] = &[
    "clippy",
    "dead_code",
    "deprecated",
    "missing_",
    "non_",
    "rustdoc",
    "unreachable_",
    "unused",
    "warnings",
];

pub fn run(file: &mut File) {
    if file.attrs.iter().any(is_off) {
        file.attrs.clear();
        file.items.clear();
    }
    Strip.visit_file_mut(file);
}

/// The attributes of the outermost node that `visit` reaches.
pub fn attributes(visit: impl FnOnce(&mut Outermost)) -> Vec<Attribute> {
    let mut outermost = Outermost(None);
    visit(&mut outermost);
    outermost.0.unwrap_or_default()
}

pub struct Outermost(Option<Vec<Attribute>>);

impl VisitMut for Outermost {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        self.0.get_or_insert_with(|| attrs.clone());
    }

    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        if self.0.is_none() {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    let parsed = meta.require_list().and_then(|list| list.parse_args_with(parser));
    parsed.into_iter().flatten().collect()
}

/// A condition's value on the judge, unless that depends on its target or its flags.
fn holds(condition: &Meta) -> Option<bool> {
    let values: Vec<_> = arguments(condition).iter().map(holds).collect();
    // Arguments that could not be parsed must not pass for an empty list.
    let is_read =
        !values.is_empty() || condition.require_list().is_ok_and(|list| list.tokens.is_empty());
    let settled_by = |value: bool| {
        if values.contains(&Some(value)) {
            Some(value)
        } else if is_read && !values.contains(&None) {
            Some(!value)
        } else {
            None
        }
    };
    match condition.path().get_ident()?.to_string().as_str() {
        name if NEVER_SET.contains(&name) => Some(false),
        "not" => values.first()?.map(|value| !value),
        "all" | "cfg" => settled_by(false),
        "any" => settled_by(true),
        _ => None,
    }
}

/// Whether the attributes leave it to the compiler's target or flags if their node exists.
pub fn is_conditional(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| attr.path().is_ident("cfg"))
}

fn is_off(attr: &Attribute) -> bool {
    let path = attr.path();
    path.is_ident("test") || path.is_ident("cfg") && holds(&attr.meta) == Some(false)
}

fn is_on(visit: impl FnOnce(&mut Outermost)) -> bool {
    !attributes(visit).iter().any(is_off)
}

/// What is left of one attribute.
fn needed(meta: Meta) -> Vec<Meta> {
    let name = meta.path().segments[0].ident.to_string();
    let mut arguments = arguments(&meta);
    match name.as_str() {
        name if INERT.contains(&name) || TOOLS.contains(&name) => vec![],
        "cfg" if holds(&meta) == Some(true) => vec![],
        "allow" | "expect" => {
            let only_warns = |lint: &Meta| {
                let name = lint.path().segments[0].ident.to_string();
                name == "reason" || WARNINGS.iter().any(|start| name.starts_with(start))
            };
            arguments.retain(|lint| !only_warns(lint));
            if arguments.is_empty() { vec![] } else { vec![parse_quote!(allow(#(#arguments),*))] }
        }
        "cfg_attr" if !arguments.is_empty() => {
            let condition = arguments.remove(0);
            let inner: Vec<Meta> = arguments.into_iter().flat_map(needed).collect();
            match holds(&condition) {
                Some(false) => vec![],
                None if !inner.is_empty() => vec![parse_quote!(cfg_attr(#condition, #(#inner),*))],
                _ => inner,
            }
        }
        _ => vec![meta],
    }
}

/// A macro's rules without doc comments. In a matcher rustc ignores them, but not the `#[doc]`
/// that they would be printed as. Those handed to another macro may be matched, and stay.
fn undocumented(tokens: TokenStream) -> TokenStream {
    let mut out: Vec<TokenTree> = vec![];
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            out.push(token);
            continue;
        };
        let hash = out.len().saturating_sub(if is_punct(out.last(), '!') { 2 } else { 1 });
        // All the tokens made from a comment share its span.
        if is_punct(out.get(hash), '#') && out[hash].span().start() == group.span().start() {
            out.truncate(hash);
        } else if macro_name(&out).is_some_and(|name| name != "macro_rules") {
            out.push(token);
        } else {
            out.push(with_tokens(group, undocumented(group.stream())));
        }
    }
    out.into_iter().collect()
}

fn retain<T, P: Default>(list: &mut Punctuated<T, P>, attrs: fn(&T) -> &Vec<Attribute>) {
    *list = take(list).into_iter().filter(|node| !attrs(node).iter().any(is_off)).collect();
}

struct Strip;

impl VisitMut for Strip {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        for attr in take(attrs) {
            let metas = needed(attr.meta.clone()).into_iter();
            attrs.extend(metas.map(|meta| Attribute { meta, ..attr.clone() }));
        }
    }

    fn visit_file_mut(&mut self, file: &mut File) {
        file.items.retain_mut(|item| is_on(|probe| probe.visit_item_mut(item)));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                items.retain_mut(|item| is_on(|probe| probe.visit_item_mut(item)));
            }
            syn::Item::Impl(block) => {
                block.items.retain_mut(|item| is_on(|probe| probe.visit_impl_item_mut(item)));
            }
            syn::Item::Trait(block) => {
                block.items.retain_mut(|item| is_on(|probe| probe.visit_trait_item_mut(item)));
            }
            syn::Item::Enum(item) => retain(&mut item.variants, |variant| &variant.attrs),
            syn::Item::Macro(item) if item.ident.is_some() => {
                item.mac.tokens = undocumented(take(&mut item.mac.tokens));
            }
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|stmt| is_on(|probe| probe.visit_stmt_mut(stmt)));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        retain(&mut fields.named, |field| &field.attrs);
        visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        match expr {
            syn::Expr::Match(expr) => expr.arms.retain(|arm| !arm.attrs.iter().any(is_off)),
            syn::Expr::Struct(expr) if expr.fields.iter().any(|field| !field.attrs.is_empty()) => {
                retain(&mut expr.fields, |field| &field.attrs);
                if expr.dot2_token.is_some() && !expr.fields.empty_or_trailing() {
                    expr.fields.push_punct(Default::default());
                }
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::joined;

    #[test]
    fn tests_docs_and_lints_go() {
        assert_eq!(joined(&[("main.rs", "#![deny(warnings)]/** Doc. */#[allow(dead_code)]fn main(){#[cfg(test)]f();}#[test]fn t(){}")]).unwrap(), "fn main(){}");
        assert_eq!(
            joined(&[(
                "main.rs",
                "#[cfg(all(unix,test))]mod t;#[cfg(not(test))]#[cfg_attr(test,inline)]fn main(){}"
            )])
            .unwrap(),
            "fn main(){}"
        );
    }

    #[test]
    fn attributes_with_an_effect_stay() {
        assert_eq!(
            joined(&[(
                "main.rs",
                "#[allow(unused,overflowing_literals)]#[cfg(any(unix,test))]fn main(){}"
            )])
            .unwrap(),
            "#[allow(overflowing_literals)]#[cfg(any(unix,test))]fn main(){}"
        );
    }
}
