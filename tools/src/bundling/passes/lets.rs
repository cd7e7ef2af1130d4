//! Joins neighbouring `let` statements: `let(a,b)=(1,2);`.

use std::collections::HashSet;
use std::mem::take;

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, File, Ident, Pat, Stmt, parse_quote};

use crate::bundling::forms::macros;
use crate::bundling::names::scopes;
use crate::bundling::names::survey::Survey;

pub fn run(file: &mut File) {
    // If a later value panics, a tuple's parts are not dropped in the order of variables.
    if !Survey::of(file).words.contains("Drop") {
        Lets.visit_file_mut(file);
    }
}

struct Lets;

impl VisitMut for Lets {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let mut run = vec![];
        let mut bound = HashSet::new();
        for stmt in take(&mut block.stmts) {
            let joinable = binding(&stmt).map(|(name, value)| {
                let mut inside = Inside { bound: &bound, is_plain: true, depends: false };
                inside.visit_expr(value);
                (name.clone(), inside.is_plain, inside.depends)
            });
            if !matches!(joinable, Some((_, true, false))) {
                block.stmts.extend(join(take(&mut run)));
                bound.clear();
            }
            match joinable {
                Some((name, true, _)) => {
                    bound.insert(name);
                    run.push(stmt);
                }
                _ => block.stmts.push(stmt),
            }
        }
        block.stmts.extend(join(run));
    }
}

/// The variable and the value of `let name = value;`, with or without `mut`.
fn binding(stmt: &Stmt) -> Option<(&Ident, &Expr)> {
    let Stmt::Local(local) = stmt else { return None };
    let (Pat::Ident(pat), Some(init)) = (&local.pat, &local.init) else { return None };
    let is_simple = local.attrs.is_empty() && pat.by_ref.is_none() && pat.subpat.is_none();
    let is_variable = scopes::tagged(&pat.ident.to_string()).is_some();
    (is_simple && is_variable && init.diverge.is_none()).then_some((&pat.ident, &init.expr))
}

fn join(run: Vec<Stmt>) -> Vec<Stmt> {
    if run.len() < 2 {
        return run;
    }
    let (mut patterns, mut values) = (vec![], syn::punctuated::Punctuated::new());
    for stmt in run {
        if let Stmt::Local(syn::Local { pat, init: Some(init), .. }) = stmt {
            patterns.push(pat);
            values.push(*init.expr);
        }
    }
    // The values are moved in, since an open macro would not survive being parsed again.
    let mut stmt: Stmt = parse_quote!(let (#(#patterns),*) = (););
    if let Stmt::Local(syn::Local { init: Some(init), .. }) = &mut stmt
        && let Expr::Tuple(tuple) = &mut *init.expr
    {
        tuple.elems = values;
    }
    vec![stmt]
}

struct Inside<'a> {
    bound: &'a HashSet<Ident>,
    /// No temporary that holds a borrow or a lock lives on until the joined statement ends.
    is_plain: bool,
    depends: bool,
}

impl Visit<'_> for Inside<'_> {
    fn visit_ident(&mut self, ident: &Ident) {
        self.depends |= self.bound.contains(ident);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        use Expr::*;
        match expr {
            Call(call) if macros::name(call).is_some_and(|name| name == "vec") => {
                return call.args.iter().for_each(|arg| self.visit_expr(arg));
            }
            // Without arguments, there is nothing that it could borrow.
            Call(call)
                if call.args.is_empty()
                    && matches!(&*call.func, Path(callee) if crate::bundling::items::last_name(&callee.path) == "new") =>
                {}
            Array(_) | Binary(_) | Cast(_) | Field(_) | Index(_) | Lit(_) | Paren(_) | Path(_)
            | Repeat(_) | Tuple(_) | Unary(_) => {}
            _ => self.is_plain = false,
        }
        visit::visit_expr(self, expr);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::{Pass, locals};
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[locals::tag, super::run, locals::shorten];

    #[test]
    fn independent_values_are_joined() {
        check(
            PASSES,
            "fn f(){let mut x=0;let y=vec![1];let z=x;}",
            "fn f(){let(mut a,b)=(0,vec![1]);let a=a;}",
        );
    }

    #[test]
    fn temporaries_are_not_kept_longer() {
        unchanged(PASSES, "fn f(){let a=m.lock().0;let a=m.lock().0;}");
        unchanged(PASSES, "impl Drop for S{}fn f(){let a=1;let a=2;}");
    }
}
