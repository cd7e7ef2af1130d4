//! Opens the arguments of std's macros to the other passes, and closes them again.
//!
//! An open macro is a call whose callee is the empty macro in an invisible group. A variable that
//! its format string captures is a last argument `"name" = name`. Any other macro stays tokens.

use std::collections::HashSet;
use std::mem::take;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Expr, ExprCall, ExprGroup, ExprLit, ExprMacro, File, Lit, LitStr, Macro, MacroDelimiter, Stmt,
    Token, parse_quote,
};
use unicode_normalization::UnicodeNormalization;

use crate::bundling::items::last_name;
use crate::bundling::names::format;
use crate::bundling::tokens::{for_each_leaf, is_punct, is_word, mentions};

/// Where a macro's format string stands among its arguments.
fn format_position(name: &str) -> Option<usize> {
    match name {
        "print" | "println" | "eprint" | "eprintln" | "format" | "format_args" | "panic"
        | "unreachable" | "todo" | "unimplemented" => Some(0),
        "write" | "writeln" | "assert" | "debug_assert" => Some(1),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Some(2),
        _ => None,
    }
}

/// Tells the macros that take plain code from those that a program defines or imports itself.
pub struct Standard {
    shadowed: HashSet<String>,
}

impl Standard {
    pub fn of(program: TokenStream) -> Standard {
        let mut shadowed = HashSet::new();
        // `assert!` quotes its condition, as `panic!` once did its text, and these let a program read it.
        let readers = ["catch_unwind", "set_hook", "downcast", "downcast_ref"];
        if mentions(program.clone(), &readers) {
            shadowed.extend(["assert", "debug_assert", "panic"].map(String::from));
        }
        let mut last: [Option<TokenTree>; 2] = [None, None];
        for_each_leaf(program, &mut |leaf| {
            let [first, second] = last.each_ref().map(Option::as_ref);
            if is_word(first, "macro_rules") && is_punct(second, '!') || is_word(second, "as") {
                shadowed.insert(leaf.to_string());
            }
            last = [last[1].take(), Some(leaf)];
        });
        Standard { shadowed }
    }

    pub fn contains(&self, name: &str) -> bool {
        let known = format_position(name).is_some() || name == "vec" || name == "matches";
        known && !self.shadowed.contains(name)
    }
}

pub fn open(file: &mut File) {
    Open(Standard::of(file.to_token_stream())).visit_file_mut(file);
}

pub fn close(file: &mut File) {
    Close.visit_file_mut(file);
}

fn callee(call: &ExprCall) -> Option<&Macro> {
    let Expr::Group(group) = &*call.func else { return None };
    let Expr::Macro(callee) = &*group.expr else { return None };
    Some(&callee.mac)
}

/// The name of the open macro that `call` stands for.
pub fn name(call: &ExprCall) -> Option<String> {
    callee(call).map(|mac| last_name(&mac.path))
}

/// The captured name, if this argument of an open macro stands for a capture.
pub fn capture(argument: &Expr) -> Option<(String, &Expr)> {
    let Expr::Assign(assign) = argument else { return None };
    Some((string(&assign.left)?.value(), &assign.right))
}

fn string(expr: &Expr) -> Option<&LitStr> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
        _ => None,
    }
}

struct Open(Standard);

impl Open {
    fn call(&self, mac: &Macro, attrs: &[syn::Attribute]) -> Option<Expr> {
        let (name, path) = (last_name(&mac.path), &mac.path.segments);
        let in_std = path.len() == 1 || path.len() == 2 && path[0].ident == "std";
        if !in_std || !self.0.contains(&name) || matches!(mac.delimiter, MacroDelimiter::Brace(_)) {
            return None;
        }
        let tokens = &mac.tokens;
        let args = match format_position(&name) {
            Some(position) => format_arguments(mac, position)?,
            None if name == "vec" => vec![syn::parse2(quote!([#tokens])).ok()?],
            None => vec![as_match.parse2(tokens.clone()).ok()?],
        };
        let mac = Macro { tokens: TokenStream::new(), ..mac.clone() };
        let expr = Box::new(Expr::Macro(ExprMacro { attrs: vec![], mac }));
        let func = ExprGroup { attrs: vec![], group_token: Default::default(), expr };
        Some(Expr::Call(ExprCall {
            attrs: attrs.to_vec(),
            func: Box::new(Expr::Group(func)),
            paren_token: Default::default(),
            args: args.into_iter().collect(),
        }))
    }
}

/// The arguments of `matches!` as a `match` with one arm.
fn as_match(input: ParseStream) -> syn::Result<Expr> {
    let (subject, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let mut pattern: Vec<TokenTree> = input.parse::<TokenStream>()?.into_iter().collect();
    pattern.pop_if(|last| is_punct(Some(last), ','));
    let mut lowered: syn::ExprMatch = syn::parse2(quote!(match () { #(#pattern)* => () }))?;
    *lowered.expr = subject;
    Ok(Expr::Match(lowered))
}

fn format_arguments(mac: &Macro, position: usize) -> Option<Vec<Expr>> {
    let args = mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
    let mut args: Vec<Expr> = args.into_iter().collect();
    let mut named = HashSet::new();
    for arg in args.iter_mut().skip(position + 1) {
        if let Expr::Assign(assign) = arg {
            // As tokens, the name is one that no pass changes or hands out.
            let name = assign.left.to_token_stream();
            named.insert(name.to_string().replace("r#", ""));
            *assign.left = Expr::Verbatim(name);
        }
    }
    let text = args.get(position).and_then(string).map(LitStr::value).unwrap_or_default();
    for name in format::names(&text).into_iter().map(|range| &text[range]) {
        if named.insert(name.to_owned()) {
            let path =
                |name: &str| syn::parse_str::<syn::ExprPath>(&name.nfc().collect::<String>()).ok();
            let variable = path(name).or_else(|| path(&format!("r#{name}")))?;
            args.push(parse_quote!(#name = #variable));
        }
    }
    Some(args)
}

impl VisitMut for Open {
    fn visit_expr_group_mut(&mut self, _callee: &mut ExprGroup) {}

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        if let Stmt::Macro(statement) = stmt
            && let Some(call) = self.call(&statement.mac, &statement.attrs)
        {
            *stmt = Stmt::Expr(call, statement.semi_token);
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Macro(closed) = expr
            && let Some(call) = self.call(&closed.mac, &closed.attrs)
        {
            *expr = call;
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

struct Close;

impl VisitMut for Close {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::Call(call) = expr else { return };
        let Some(mut mac) = callee(call).cloned() else { return };
        let args: Vec<Expr> = take(&mut call.args).into_iter().collect();
        mac.tokens = match (format_position(&last_name(&mac.path)), &args[..]) {
            (Some(position), _) => recapture(args, position),
            (None, [Expr::Array(array)]) => array.elems.to_token_stream(),
            (None, [Expr::Repeat(syn::ExprRepeat { expr, len, .. })]) => quote!(#expr; #len),
            (None, [Expr::Match(syn::ExprMatch { expr, arms, .. })]) => {
                let pattern = &arms[0].pat;
                quote!(#expr, #pattern)
            }
            _ => unreachable!("no pass reshapes the argument of `vec!` or `matches!`"),
        };
        *expr = Expr::Macro(ExprMacro { attrs: take(&mut call.attrs), mac });
    }
}

/// Writes the present names of the captured variables into the format string.
fn recapture(args: Vec<Expr>, position: usize) -> TokenStream {
    let (captures, mut args): (Vec<_>, Vec<_>) =
        args.into_iter().partition(|arg| capture(arg).is_some());
    if let Some(literal) = args.get(position).and_then(string).filter(|_| !captures.is_empty()) {
        let mut text = literal.value();
        for range in format::names(&text).into_iter().rev() {
            let mut captures = captures.iter().filter_map(capture);
            if let Some((_, variable)) = captures.find(|(name, _)| *name == text[range.clone()]) {
                text.replace_range(range, &quote!(#variable).to_string().replace("r#", ""));
            }
        }
        let literal =
            crate::bundling::passes::literals::string(&text, &literal.token().to_string());
        args[position] = Expr::Verbatim(literal.into_token_stream());
    }
    quote!(#(#args),*)
}
