//! Drops the brackets, commas and words that the grammar doesn't need.

use std::mem::replace;

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Pat, ReturnType, Stmt, Type, parse_quote};

use crate::bundling::forms::macros;
use crate::bundling::names::survey::Survey;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    let std_vec = survey.kinds("Vec").is_empty()
        && !survey.words.contains("no_implicit_prelude")
        && !survey.macros.contains_key("vec")
        && survey.kinds("vec").is_empty()
        // A macro may declare another.
        && !(survey.opaque.contains("Vec") && ["struct", "enum", "type", "use"].iter().any(|it| survey.opaque.contains(*it)));
    Punctuation { std_vec }.visit_file_mut(file);
}

struct Punctuation {
    /// Whether `Vec` and `vec!` are std's.
    std_vec: bool,
}

/// Replaces `{ value }` with `value`, if `wanted` agrees.
fn unwrap_block(expr: &mut Expr, wanted: fn(&Expr) -> bool) {
    if let Expr::Block(block) = expr
        && block.label.is_none()
        && block.attrs.is_empty()
        && let [Stmt::Expr(value, None)] = &mut block.block.stmts[..]
        && wanted(value)
        && crate::bundling::load::strip::attributes(|probe| probe.visit_expr_mut(value)).is_empty()
    {
        *expr = replace(value, Expr::PLACEHOLDER);
    }
}

/// A macro that is a block's last statement may expand to several statements.
fn is_one_expression(expr: &Expr) -> bool {
    !matches!(expr, Expr::Macro(_))
}

impl VisitMut for Punctuation {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            // syn prints the brackets that precedence calls for.
            Expr::Paren(paren)
                if paren.attrs.is_empty()
                    && !matches!(*paren.expr, Expr::Assign(_) | Expr::Macro(_)) =>
            {
                *expr = replace(&mut paren.expr, Expr::PLACEHOLDER);
            }
            Expr::Call(call)
                if self.std_vec
                    && macros::name(call).is_none()
                    && call.args.is_empty()
                    && *call.func == parse_quote!(Vec::new)
                    && call.attrs.is_empty() =>
            {
                *expr = parse_quote!(vec![]);
            }
            Expr::Call(call) => _ = call.args.pop_punct(),
            Expr::MethodCall(call) => _ = call.args.pop_punct(),
            Expr::Array(array) => _ = array.elems.pop_punct(),
            Expr::Tuple(tuple) => _ = tuple.elems.pop_punct(),
            Expr::Struct(value) if value.dot2_token.is_none() => _ = value.fields.pop_punct(),
            Expr::Closure(closure) => {
                closure.inputs.pop_punct();
                if closure.output == ReturnType::Default {
                    unwrap_block(&mut closure.body, is_one_expression);
                }
            }
            Expr::If(syn::ExprIf { else_branch: Some((_, branch)), .. }) => {
                unwrap_block(branch, |value| matches!(value, Expr::If(_)));
            }
            _ => {}
        }
    }

    /// Before `else`, neither `&&` nor `||` may stand bare, and syn doesn't know that.
    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        match (&mut *init.expr, &mut init.diverge) {
            (Expr::Paren(paren), Some((_, otherwise))) => {
                self.visit_expr_mut(&mut paren.expr);
                self.visit_expr_mut(otherwise);
            }
            _ => visit_mut::visit_local_init_mut(self, init),
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        unwrap_block(&mut arm.body, is_one_expression);
        // syn prints the commas that are needed.
        arm.comma = None;
    }

    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        visit_mut::visit_pat_mut(self, pat);
        match pat {
            Pat::Or(pat) => pat.leading_vert = None,
            Pat::Slice(pat) => _ = pat.elems.pop_punct(),
            Pat::Tuple(pat) if pat.elems.len() > 1 => _ = pat.elems.pop_punct(),
            Pat::TupleStruct(pat) => _ = pat.elems.pop_punct(),
            Pat::Struct(pat) if pat.rest.is_none() => _ = pat.fields.pop_punct(),
            _ => {}
        }
    }

    fn visit_signature_mut(&mut self, sig: &mut syn::Signature) {
        visit_mut::visit_signature_mut(self, sig);
        sig.inputs.pop_punct();
        if matches!(&sig.output, ReturnType::Type(_, ty) if matches!(&**ty, Type::Tuple(ty) if ty.elems.is_empty()))
        {
            sig.output = ReturnType::Default;
        }
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        visit_mut::visit_generics_mut(self, generics);
        generics.params.pop_punct();
        if let Some(clause) = &mut generics.where_clause {
            clause.predicates.pop_punct();
        }
    }

    fn visit_angle_bracketed_generic_arguments_mut(
        &mut self,
        list: &mut syn::AngleBracketedGenericArguments,
    ) {
        visit_mut::visit_angle_bracketed_generic_arguments_mut(self, list);
        list.args.pop_punct();
    }

    fn visit_type_tuple_mut(&mut self, ty: &mut syn::TypeTuple) {
        visit_mut::visit_type_tuple_mut(self, ty);
        ty.elems.pop_punct();
    }

    fn visit_fields_mut(&mut self, fields: &mut syn::Fields) {
        visit_mut::visit_fields_mut(self, fields);
        match fields {
            syn::Fields::Named(fields) => _ = fields.named.pop_punct(),
            syn::Fields::Unnamed(fields) => _ = fields.unnamed.pop_punct(),
            syn::Fields::Unit => {}
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        visit_mut::visit_item_mut(self, item);
        match item {
            syn::Item::Enum(item) => _ = item.variants.pop_punct(),
            // There, a reference is `'static` unless it says otherwise.
            syn::Item::Const(syn::ItemConst { ty, .. })
            | syn::Item::Static(syn::ItemStatic { ty, .. }) => {
                if let Type::Reference(reference) = &mut **ty {
                    reference.lifetime = None;
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn needless_punctuation_goes() {
        check(PASSES, "fn f(a:u8,)->(){g((a),[1,],(2,3,),)}", "fn f(a:u8){g(a,[1],(2,3))}");
        check(PASSES, "fn f(){match a{A=>{1},|B=>{},C=>2,}}", "fn f(){match a{A=>1,B=>{}C=>2}}");
        check(PASSES, "fn f(){if a{}else{if b{}}Vec::new()}", "fn f(){if a{}else if b{}vec![]}");
    }

    #[test]
    fn needed_punctuation_stays() {
        unchanged(PASSES, "fn f((a,):(u8,)){(a,)}");
        unchanged(PASSES, "fn f(){(a+b)*(s.f)()}");
        unchanged(PASSES, "fn f(){(a as u8)<b}");
        unchanged(PASSES, "fn f(){||{m!()}}");
        unchanged(PASSES, "fn f(){let true=(a&&b)else{return};}");
    }
}
