//! Gives a much used `self` a short name.

use proc_macro2::{Span, TokenStream};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Ident, Item, ReceiverKind, Stmt, parse_quote};

use crate::bundling::names::scopes;
use crate::bundling::names::survey::opaque_names;

/// `let a=self;` takes eleven bytes, and each `a` saves three.
const MIN_USES: usize = 4;

pub fn run(file: &mut File) {
    Methods.visit_file_mut(file);
}

struct Methods;

impl VisitMut for Methods {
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
}
