//! Shortens `self` and `Self`.

use std::mem::replace;

use proc_macro2::{Span, TokenStream};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Ident, Item, ReceiverKind, Stmt, parse_quote};

use crate::bundling::items;
use crate::bundling::names::scopes;
use crate::bundling::names::survey::{Kind, Survey, opaque_names};
use crate::bundling::tokens::spelling;

/// `let a=self;` takes eleven bytes, and each `a` saves three.
const MIN_USES: usize = 4;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    Methods { survey: &survey, self_type: None }.visit_file_mut(file);
}

struct Methods<'a> {
    survey: &'a Survey,
    /// A name that can stand for `Self`, and is shorter.
    self_type: Option<Ident>,
}

impl VisitMut for Methods<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let name = match &*item {
            Item::Impl(block) => match &*block.self_ty {
                syn::Type::Path(ty) if ty.qself.is_none() && block.generics.params.is_empty() => {
                    ty.path.get_ident()
                }
                _ => None,
            },
            _ => None,
        };
        let is_better = |name: &&Ident| {
            let name = spelling(name);
            name.len() < "Self".len()
                && self.survey.is_only(&name, Kind::Type)
                && !self.survey.opaque.contains(&name)
        };
        let self_type = name.filter(is_better).cloned();
        let outer = replace(&mut self.self_type, self_type);
        visit_mut::visit_item_mut(self, item);
        self.self_type = outer;
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if let Some(name) = self.self_type.as_ref().filter(|_| path.segments[0].ident == "Self") {
            // An associated type can be reached only through `Self`.
            let is_owned = path.segments.len() == 2
                && self.survey.owns(&spelling(name), &items::last_name(path));
            if path.segments.len() == 1 || is_owned {
                path.segments[0].ident = name.clone();
            }
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        visit_mut::visit_impl_item_fn_mut(self, method);
        // Moving an owned `self` into a variable would change when it is dropped.
        if !method.sig.receiver().is_some_and(|own| matches!(own.kind, ReceiverKind::Reference(..)))
        {
            return;
        }
        let mut uses = SelfUses::default();
        uses.visit_block_mut(&mut method.block);
        // A temporary in the last expression outlives the variable, so it must not borrow it.
        let mut last = SelfUses::default();
        if let Some(Stmt::Expr(tail, None)) = method.block.stmts.last_mut()
            && !matches!(tail, Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_))
        {
            last.visit_expr_mut(tail);
        }
        if uses.count >= MIN_USES && !uses.in_macro && !last.borrowed {
            let alias = Ident::new(&scopes::tag(usize::MAX, false), Span::call_site());
            SelfUses { alias: Some(alias.clone()), ..SelfUses::default() }
                .visit_block_mut(&mut method.block);
            method.block.stmts.insert(0, parse_quote!(let #alias = self;));
        }
    }
}

#[derive(Default)]
struct SelfUses {
    alias: Option<Ident>,
    count: usize,
    in_macro: bool,
    /// In a closure, or behind `&`.
    borrowed: bool,
}

impl VisitMut for SelfUses {
    fn visit_item_mut(&mut self, item: &mut Item) {
        if matches!(item, Item::Macro(_)) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        opaque_names(tokens.clone(), |name| self.in_macro |= name == "self");
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let before = self.count;
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Path(path) if path.path.is_ident("self") => {
                self.count += 1;
                self.alias.iter().for_each(|alias| path.path = alias.clone().into());
            }
            Expr::Closure(_) | Expr::Async(_) => self.borrowed |= self.count > before,
            Expr::Reference(inner) if matches!(*inner.expr, Expr::Path(_)) => {
                self.borrowed |= self.count > before;
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::{Pass, locals};
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run, locals::shorten];

    #[test]
    fn a_much_used_self_gets_a_name() {
        check(
            PASSES,
            "impl S{fn f(&self){self.x+self.x+self.x+self.x}}",
            "impl S{fn f(&self){let a=self;a.x+a.x+a.x+a.x}}",
        );
        unchanged(PASSES, "impl S{fn f(self){self.x+self.x+self.x+self.x}}");
        unchanged(PASSES, "impl S{fn f(&self){self.x+self.x+self.x+self.x+m!(self)}}");
    }

    #[test]
    fn a_short_type_replaces_self() {
        check(
            PASSES,
            "struct S;impl T for S{fn f()->Self::U{Self}}",
            "struct S;impl T for S{fn f()->Self::U{S}}",
        );
    }
}
