//! The macros of std whose arguments are plain code.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Token};

use crate::items::last_name;
use crate::tokens::{for_each_leaf, is_punct, is_word, mentions};

/// Tells those macros from the ones that a program defines or imports under the same name.
#[derive(Default)]
pub struct StdMacros {
    shadowed: HashSet<String>,
}

impl StdMacros {
    pub fn of(program: TokenStream) -> StdMacros {
        let mut shadowed = HashSet::new();
        // `assert!` puts the text of its condition in its message, and before edition 2021 `panic!`
        // kept a lone `{name}` as it was. With these, a program can read such a message.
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
        StdMacros { shadowed }
    }

    pub fn contains(&self, name: &str) -> bool {
        let known = format_position(name).is_some() || name == "vec" || name == "matches";
        known && !self.shadowed.contains(name)
    }

    /// The arguments of a call to one of them, as an array.
    pub fn arguments(&self, call: &Macro) -> Option<Expr> {
        if !self.contains(&last_name(&call.path)) {
            return None;
        }
        let tokens = &call.tokens;
        syn::parse2(quote::quote!([#tokens])).ok()
    }
}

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

/// Which of the tokens in a call of the macro `name` is its format string.
pub fn format_index(name: &str, arguments: TokenStream) -> Option<usize> {
    let position = format_position(name)?;
    let rest = |input: ParseStream| {
        for _ in 0..position {
            input.parse::<Expr>()?;
            input.parse::<Token![,]>()?;
        }
        input.parse::<TokenStream>()
    };
    let from_there = rest.parse2(arguments.clone()).ok()?.into_iter().count();
    Some(arguments.into_iter().count() - from_there)
}
