//! Finds each local variable's scope and uses, and gives it a tag: a name that nothing else has.

use std::collections::HashMap;

use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, File, FnArg, Ident, Pat};

use crate::bundling::tokens::spelling;

const TAG: &str = "localǁ";

pub fn tag(index: usize, quiet: bool) -> String {
    format!("{}{TAG}{index}", if quiet { "_" } else { "" })
}

/// The index of the variable that `name` is the tag of.
pub fn tagged(name: &str) -> Option<usize> {
    name.trim_start_matches('_').strip_prefix(TAG)?.parse().ok()
}

/// Times count the bindings and uses met so far.
pub struct Variable {
    /// Its name starts with an underscore, which says that it may be unused.
    pub quiet: bool,
    /// The variables of one pattern or one parameter list start at the same time.
    pub scope: std::ops::Range<usize>,
    pub uses: Vec<usize>,
}

#[derive(Default)]
pub struct Scopes {
    /// In the order of their starts.
    pub variables: Vec<Variable>,
    /// When each name that is no variable was used as a value.
    pub other_uses: HashMap<String, Vec<usize>>,
}

/// Tags the bindings whose names pass `is_variable`, and their uses.
pub fn resolve(file: &mut File, is_variable: &dyn Fn(&str) -> bool) -> Scopes {
    let scopes = Scopes::default();
    let mut walk = Walk { is_variable, scopes, stack: vec![], visible: HashMap::new(), time: 0 };
    walk.visit_file_mut(file);
    walk.scopes
}

struct Walk<'a> {
    is_variable: &'a dyn Fn(&str) -> bool,
    scopes: Scopes,
    stack: Vec<String>,
    /// The variables in scope with each name, innermost last.
    visible: HashMap<String, Vec<usize>>,
    time: usize,
}

impl Walk<'_> {
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self.stack.len();
        visit(self);
        self.time += 1;
        for name in self.stack.split_off(depth) {
            if let Some(index) = self.visible.get_mut(&name).and_then(Vec::pop) {
                self.scopes.variables[index].scope.end = self.time;
            }
        }
    }

    fn bind<'p>(&mut self, patterns: impl IntoIterator<Item = &'p mut Pat>) {
        let mut patterns: Vec<&mut Pat> = patterns.into_iter().collect();
        // Types in patterns can hold expressions, which don't see the new variables.
        patterns.iter_mut().for_each(|pat| self.visit_pat_mut(pat));
        self.time += 1;
        patterns.iter_mut().for_each(|pat| Bind(self).visit_pat_mut(pat));
    }

    /// What `let` binds in a condition stays in scope until the caller's scope ends.
    fn condition(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                self.bind([&mut *binding.pat]);
            }
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                self.condition(&mut both.left);
                self.condition(&mut both.right);
            }
            _ => self.visit_expr_mut(expr),
        }
    }

    fn function(&mut self, sig: &mut syn::Signature, body: Option<&mut syn::Block>) {
        self.visit_generics_mut(&mut sig.generics);
        self.visit_return_type_mut(&mut sig.output);
        let mut patterns = vec![];
        for input in &mut sig.inputs {
            if let FnArg::Typed(input) = input {
                self.visit_type_mut(&mut input.ty);
                patterns.push(&mut *input.pat);
            }
        }
        self.scoped(|walk| {
            walk.bind(patterns);
            body.into_iter().for_each(|body| walk.visit_block_mut(body));
        });
    }

    fn innermost(&self, name: &str) -> Option<usize> {
        self.visible.get(name)?.last().copied()
    }

    fn write_tag(&self, ident: &mut Ident, index: usize) {
        *ident = Ident::new(&tag(index, self.scopes.variables[index].quiet), ident.span());
    }
}

struct Bind<'a, 'b>(&'a mut Walk<'b>);

impl VisitMut for Bind<'_, '_> {
    fn visit_expr_mut(&mut self, _: &mut Expr) {}

    fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
        let (walk, name) = (&mut *self.0, spelling(&pat.ident));
        if (walk.is_variable)(&name) {
            // Each alternative of `A(x) | B(x)` binds the same variable.
            let variables = &walk.scopes.variables;
            let twin = walk.innermost(&name).filter(|&at| variables[at].scope.start == walk.time);
            let index = twin.unwrap_or(variables.len());
            if twin.is_none() {
                let (quiet, scope) = (name.starts_with('_'), walk.time..walk.time);
                walk.scopes.variables.push(Variable { quiet, scope, uses: vec![] });
                walk.visible.entry(name.clone()).or_default().push(index);
                walk.stack.push(name);
            }
            walk.write_tag(&mut pat.ident, index);
        }
        visit_mut::visit_pat_ident_mut(self, pat);
    }
}

impl VisitMut for Walk<'_> {
    fn visit_item_fn_mut(&mut self, item: &mut syn::ItemFn) {
        self.function(&mut item.sig, Some(&mut item.block));
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.function(&mut item.sig, Some(&mut item.block));
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        self.function(&mut item.sig, item.default.as_mut());
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(|walk| visit_mut::visit_block_mut(walk, block));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        local.init.iter_mut().for_each(|init| self.visit_local_init_mut(init));
        self.bind([&mut local.pat]);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|walk| {
            match &mut arm.pat {
                Pat::Guard(guarded) => {
                    walk.bind([&mut *guarded.pat]);
                    walk.condition(&mut guarded.guard);
                }
                pat => walk.bind([pat]),
            }
            walk.visit_expr_mut(&mut arm.body);
        });
    }

    fn visit_expr_if_mut(&mut self, expr: &mut syn::ExprIf) {
        self.scoped(|walk| {
            walk.condition(&mut expr.cond);
            walk.visit_block_mut(&mut expr.then_branch);
        });
        expr.else_branch.iter_mut().for_each(|(_, branch)| self.visit_expr_mut(branch));
    }

    fn visit_expr_while_mut(&mut self, expr: &mut syn::ExprWhile) {
        self.scoped(|walk| {
            walk.condition(&mut expr.cond);
            walk.visit_block_mut(&mut expr.body);
        });
    }

    fn visit_expr_for_loop_mut(&mut self, expr: &mut syn::ExprForLoop) {
        self.visit_expr_mut(&mut expr.expr);
        self.scoped(|walk| {
            walk.bind([&mut *expr.pat]);
            walk.visit_block_mut(&mut expr.body);
        });
    }

    fn visit_expr_closure_mut(&mut self, expr: &mut syn::ExprClosure) {
        self.visit_return_type_mut(&mut expr.output);
        self.scoped(|walk| {
            walk.bind(&mut expr.inputs);
            walk.visit_expr_mut(&mut expr.body);
        });
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        visit_mut::visit_expr_path_mut(self, expr);
        if expr.qself.is_some() || expr.path.leading_colon.is_some() || expr.path.segments.len() > 1
        {
            return;
        }
        self.time += 1;
        let ident = &mut expr.path.segments[0].ident;
        match self.innermost(&spelling(ident)) {
            Some(index) => {
                self.scopes.variables[index].uses.push(self.time);
                self.write_tag(ident, index);
            }
            None => self.scopes.other_uses.entry(spelling(ident)).or_default().push(self.time),
        }
    }
}
