//! Drops a block's last semicolon where the statement is `()` anyway.

use std::collections::HashMap;

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, File, ReturnType, Stmt};

use crate::bundling::forms::macros;
use crate::bundling::items;
use crate::bundling::names::std_names;
use crate::bundling::names::survey::Survey;
use crate::bundling::tokens::spelling;

/// The methods that return nothing on every type of std that has them.
const UNIT_METHODS: &str = "clear extend extend_from_slice for_each push push_str retain sort \
    sort_by sort_by_key sort_unstable sort_unstable_by sort_unstable_by_key dedup";
const UNIT_MACROS: &str = "print println eprint eprintln assert assert_eq assert_ne";

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    let mut signatures = Signatures::default();
    signatures.visit_file(file);
    Semicolons { survey: &survey, returns_unit: signatures.0 }.visit_file_mut(file);
}

/// For each name, whether all the functions and methods that have it return nothing.
#[derive(Default)]
struct Signatures(HashMap<(String, bool), bool>);

impl Visit<'_> for Signatures {
    fn visit_signature(&mut self, sig: &syn::Signature) {
        let key = (spelling(&sig.ident), sig.receiver().is_some());
        *self.0.entry(key).or_insert(true) &=
            sig.output == ReturnType::Default && sig.asyncness.is_none();
    }
}

struct Semicolons<'a> {
    survey: &'a Survey,
    returns_unit: HashMap<(String, bool), bool>,
}

impl Semicolons<'_> {
    fn is_unit(&self, expr: &Expr) -> bool {
        let listed = |list: &str, name: &str| list.split(' ').any(|word| word == name);
        let declared =
            |name: &str, is_method| self.returns_unit.get(&(name.to_owned(), is_method)).copied();
        match expr {
            Expr::Assign(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => true,
            Expr::Binary(binary) => is_assignment(binary.op),
            Expr::MethodCall(call) => {
                let name = spelling(&call.method);
                let in_std = std_names::is_member(&name);
                !self.survey.opaque.contains(&name)
                    && (!in_std || listed(UNIT_METHODS, &name))
                    && declared(&name, true).unwrap_or(in_std)
            }
            Expr::Call(call) => match (macros::name(call), &*call.func) {
                (Some(name), _) => listed(UNIT_MACROS, &name),
                (None, Expr::Path(callee))
                    if callee.qself.is_none() && callee.path.segments.len() == 1 =>
                {
                    let name = items::last_name(&callee.path);
                    let is_variable =
                        self.survey.opaque.contains(&name) || self.survey.patterns.contains(&name);
                    !is_variable
                        && self
                            .survey
                            .is_only(&name, crate::bundling::names::survey::Kind::Function)
                        && declared(&name, false) == Some(true)
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// `block` has to be `()`, and the temporaries of its last expression end with it.
    fn unit_block(&self, block: &mut Block) {
        // Those temporaries are dropped after the block's variables, not before them.
        let has_variables = block.stmts.iter().any(|stmt| {
            matches!(stmt, Stmt::Local(_) | Stmt::Macro(_) | Stmt::Expr(Expr::Macro(_), _))
        });
        match block.stmts.last_mut() {
            Some(Stmt::Expr(last, None)) => self.unit_expr(last),
            Some(Stmt::Expr(last, semicolon)) if self.is_unit(last) => {
                let is_plain =
                    crate::bundling::load::strip::attributes(|probe| probe.visit_expr_mut(last))
                        .is_empty();
                let may_drop = self.survey.words.contains("Drop") || holds_temporaries(last);
                if is_plain && !(has_variables && may_drop) {
                    *semicolon = None;
                }
            }
            _ => {}
        }
    }

    /// `expr` has to be `()`.
    fn unit_expr(&self, expr: &mut Expr) {
        let branch = |expr: &mut Expr| match expr {
            Expr::Block(inner) if inner.label.is_none() => self.unit_block(&mut inner.block),
            _ => self.unit_expr(expr),
        };
        match expr {
            Expr::If(choice) => {
                self.unit_block(&mut choice.then_branch);
                choice.else_branch.iter_mut().for_each(|(_, other)| branch(other));
            }
            Expr::Match(choice) => choice.arms.iter_mut().for_each(|arm| branch(&mut arm.body)),
            _ => {}
        }
    }

    fn function(&mut self, sig: &syn::Signature, body: &mut Block) {
        self.visit_block_mut(body);
        if sig.output == ReturnType::Default {
            self.unit_block(body);
        }
    }
}

fn is_assignment(op: BinOp) -> bool {
    use BinOp::*;
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

/// Whether a statement may leave a temporary with a destructor, such as a `RefCell`'s guard.
fn holds_temporaries(statement: &Expr) -> bool {
    struct Calls(usize);
    impl Visit<'_> for Calls {
        fn visit_expr(&mut self, expr: &Expr) {
            use Expr::*;
            let is_plain = matches!(
                expr,
                Assign(_)
                    | Binary(_)
                    | Block(_)
                    | Break(_)
                    | Cast(_)
                    | Continue(_)
                    | Field(_)
                    | If(_)
                    | Index(_)
                    | Lit(_)
                    | Paren(_)
                    | Path(_)
                    | Range(_)
                    | Reference(_)
                    | Return(_)
                    | Unary(_)
            );
            self.0 += usize::from(!is_plain);
            // The callee of an open macro is no value.
            if !matches!(expr, Group(_)) {
                visit::visit_expr(self, expr);
            } else {
                self.0 -= 1;
            }
        }
    }
    let mut calls = Calls(0);
    calls.visit_expr(statement);
    // The outermost call gives `()`.
    calls.0 > usize::from(matches!(statement, Expr::Call(_) | Expr::MethodCall(_)))
}

impl VisitMut for Semicolons<'_> {
    fn visit_item_fn_mut(&mut self, item: &mut syn::ItemFn) {
        self.function(&item.sig, &mut item.block);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.function(&item.sig, &mut item.block);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let Some((_, inner)) = block.stmts.split_last_mut() else { return };
        for stmt in inner {
            if let Stmt::Expr(expr, None) = stmt {
                self.unit_expr(expr);
            }
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. })
            | Expr::If(syn::ExprIf { then_branch: body, else_branch: None, .. }) => {
                self.unit_block(body)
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
    fn a_unit_statement_needs_none() {
        check(
            PASSES,
            "fn f(){for a in b{if a{c+=1;}else{d.push(1);}}}",
            "fn f(){for a in b{if a{c+=1}else{d.push(1)}}}",
        );
        check(PASSES, "fn f(){let a=1;f();}", "fn f(){let a=1;f()}");
    }

    #[test]
    fn a_value_or_a_temporary_keeps_it() {
        unchanged(PASSES, "fn f(){d.pop();}");
        unchanged(PASSES, "fn f()->u8{loop{}a=1;}");
        unchanged(PASSES, "fn f(){let a=1;a.borrow_mut().push(1);}");
        unchanged(PASSES, "impl S{fn push(self)->u8{1}}fn f(){s.push();}");
    }
}
