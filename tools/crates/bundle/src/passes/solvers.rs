//! Passes for kipagen's own solvers only. On other programs they would save little, and they check
//! nothing. A solver must give each item a name of its own and declare no trait or macro. The tests
//! judge every submission that these passes make.

use std::mem::take;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, File, Item, ItemConst, Lit, Visibility, parse_quote};

use crate::print;
use crate::tokens::{for_each_leaf, is_word, starts_with_colons, with_tokens};
use crate::uses::Import;

/// Moves the items of all modules to the root, where nothing needs a path or a `pub`.
pub fn flatten(file: &mut File) {
    let mut modules = vec!["crate".to_owned(), "super".to_owned()];
    hoist(take(&mut file.items), &mut file.items, &mut modules);
    replace(file, &mut |tokens| {
        if modules.iter().any(|module| is_word(tokens.first(), module))
            && starts_with_colons(&tokens[1..])
        {
            return Some((3, quote!()));
        }
        if !is_word(tokens.first(), "pub") {
            return None;
        }
        let is_restricted =
            syn::parse2::<Visibility>(tokens.iter().take(2).cloned().collect()).is_ok();
        Some((if is_restricted { 2 } else { 1 }, quote!()))
    });
}

fn hoist(items: Vec<Item>, root: &mut Vec<Item>, modules: &mut Vec<String>) {
    for item in items {
        match item {
            Item::Mod(module) => {
                modules.push(module.ident.to_string());
                hoist(module.content.unwrap_or_default().1, root, modules);
            }
            Item::Use(ref import) if Import::of(import).path[0] != "std" => {}
            Item::Use(_) if root.contains(&item) => {}
            item => root.push(item),
        }
    }
}

/// Writes each constant's value where it is used, if that is shorter.
pub fn inline_constants(file: &mut File) {
    let length = |code: TokenStream| print::compact(code).len();
    let mut index = 0;
    while let Some(item) = file.items.get(index) {
        index += 1;
        let Item::Const(constant) = item else { continue };
        let name = constant.ident.to_string();
        let value = value(constant);
        let mut mentions = 0;
        for_each_leaf(file.to_token_stream(), &mut |leaf| {
            mentions += usize::from(is_word(Some(&leaf), &name));
        });
        let ItemConst { ty, expr, .. } = constant;
        let uses = mentions - 1;
        // A constant that stays will get a name of one letter.
        let declaration = length(quote!(const A: #ty = #expr;));
        if uses * length(value.clone()) < declaration + uses {
            index -= 1;
            file.items.remove(index);
            replace(file, &mut |tokens| {
                if is_word(tokens.first(), &name) { Some((1, value.clone())) } else { None }
            });
        }
    }
}

/// A value that can stand anywhere. Its first number names the type, if that is too wide for the
/// `i32` that rustc would otherwise assume. A `usize` gets its type from being an index.
fn value(constant: &ItemConst) -> TokenStream {
    let ty = constant.ty.to_token_stream().to_string();
    let mut suffix =
        ["u32", "u64", "i64", "u128", "i128"].into_iter().find(|wide| ty.contains(wide));
    let value = replaced(constant.expr.to_token_stream(), &mut |tokens| {
        let TokenTree::Literal(literal) = &tokens[0] else { return None };
        let spelling = match Lit::new(literal.clone()) {
            Lit::Int(number) => {
                format!("{}{}", number.base10_digits(), suffix.take().unwrap_or_default())
            }
            Lit::Str(text) if text.value().contains('\\') => format!("r\"{}\"", text.value()),
            _ => return None,
        };
        Some((1, spelling.parse::<Literal>().ok()?.into_token_stream()))
    });
    match *constant.expr {
        Expr::Lit(_) | Expr::Array(_) | Expr::Tuple(_) | Expr::Path(_) => value,
        _ => union_of_flags(&constant.expr)
            .map_or(quote!((#value)), |flags| Literal::u8_unsuffixed(flags).into_token_stream()),
    }
}

fn union_of_flags(value: &Expr) -> Option<u8> {
    match value {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(flag), .. }) => flag.base10_parse().ok(),
        Expr::Binary(syn::ExprBinary { left, op: syn::BinOp::BitOr(_), right, .. }) => {
            Some(union_of_flags(left)? | union_of_flags(right)?)
        }
        _ => None,
    }
}

/// `use std::io::*;` is shorter than naming what is used of it.
pub fn import_all_io(file: &mut File) {
    let is_of_io =
        |item: &mut Item| matches!(item, Item::Use(item) if Import::of(item).path[1] == "io");
    if file.items.extract_if(.., is_of_io).count() > 0 {
        replace(file, &mut |tokens| {
            // `std::io::` is six tokens, since each colon is one.
            let is_prefix = is_word(tokens.first(), "std") && is_word(tokens.get(3), "io");
            if is_prefix { Some((6, quote!())) } else { None }
        });
        file.items.push(parse_quote! { use std::io::*; });
    }
}

/// Given the tokens from some place on, says how many of them to replace, and with what.
type Rewrite<'a> = &'a mut dyn FnMut(&[TokenTree]) -> Option<(usize, TokenStream)>;

fn replace(file: &mut File, replacement: Rewrite) {
    let tokens = replaced(file.to_token_stream(), replacement);
    *file = parse_quote!(#tokens);
}

fn replaced(tokens: TokenStream, replacement: Rewrite) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let mut out = TokenStream::new();
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let (count, new) = replacement(&tokens[next..]).unwrap_or_else(|| match token {
            TokenTree::Group(group) => {
                (1, with_tokens(group, replaced(group.stream(), replacement)).into())
            }
            _ => (1, token.clone().into()),
        });
        out.extend(new);
        next += count;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{check, unchanged};

    #[test]
    fn paths_lose_their_modules() {
        check(
            &[flatten],
            "use std::rc::Rc;mod a{use std::rc::Rc;pub(crate)fn f(){super::g()}}use a::f;
             pub fn g(){print!(\"{}\",a::f())}",
            "use std::rc::Rc;fn f(){g()}fn g(){print!(\"{}\",f())}",
        );
    }

    #[test]
    fn a_constant_is_written_out_if_that_is_shorter() {
        let passes: &[fn(&mut File)] = &[inline_constants];
        check(passes, "const A:u8=1;const B:u8=A|2;const C:u8=A+1;fn f(){B*C}", "fn f(){3*(1+1)}");
        check(passes, "const N:[u64;2]=[1_000,2];fn f(){N}", "fn f(){[1000u64,2]}");
        check(passes, r#"const T:&str="\\\\";fn f(){T}"#, r#"fn f(){r"\\"}"#);
        unchanged(passes, "const N:u64=1000000007;fn f(){N+N+N}");
    }

    #[test]
    fn io_is_imported_whole() {
        check(
            &[import_all_io],
            "use std::io::Read;fn f(){std::io::stdin().bytes()}",
            "use std::io::*;fn f(){stdin().bytes()}",
        );
    }
}
