//! Refuses source that nests so deeply that parsing it could overflow the stack.

use anyhow::Context;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{Error, Result};

const MAX_BRACKETS: usize = 256;
/// Operators nest without brackets, as in `- - - x` or a chain of `else if`.
const MAX_CHAIN: usize = 10_000;
/// Usual programs stay below this. Their smaller stack fits under a cap on the address space.
const USUAL_CHAIN: usize = 1000;
/// The most stack that one token of a chain takes in an unoptimised build. Memory is used only for
/// the part that is touched.
const STACK_BYTES: usize = 52 << 10;

#[derive(Debug)]
pub struct NeedsStack;

impl std::fmt::Display for NeedsStack {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the source nests too deeply for the stack")
    }
}

/// Runs `job`, which is told the depth that it has room for, and again if it `NeedsStack`.
pub fn on_stack<T: Send>(job: impl Fn(usize) -> anyhow::Result<T> + Sync) -> anyhow::Result<T> {
    let run = |depth: usize| {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(depth * STACK_BYTES);
            let worker = thread.spawn_scoped(scope, || job(depth));
            let worker =
                worker.context("there is no memory for the stack that this source needs")?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    };
    match run(USUAL_CHAIN) {
        Err(error) if error.is::<NeedsStack>() => run(MAX_CHAIN),
        outcome => outcome,
    }
}

pub fn depth(tokens: &TokenStream) -> Result<usize> {
    longest_chain(tokens.clone(), 0, Span::call_site())
}

/// The tokens since the last place at which an expression has surely ended.
#[derive(Default)]
struct OperatorChain {
    length: usize,
    /// The longest chain within the brackets among them.
    longest_inner: usize,
    /// How many of them may have opened generics or a closure's parameters.
    open: usize,
}

/// An upper bound on the depth of the syntax tree, in tokens.
fn longest_chain(tokens: TokenStream, brackets: usize, span: Span) -> Result<usize> {
    if brackets > MAX_BRACKETS {
        return Err(Error::new(span, format!("brackets nest deeper than {MAX_BRACKETS} levels")));
    }
    let mut longest = 0;
    let mut chain = OperatorChain::default();
    let mut after_block = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) => {
                let inner = longest_chain(group.stream(), brackets + 1, group.span())?;
                chain.longest_inner = chain.longest_inner.max(inner);
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => chain = OperatorChain::default(),
                // A comma ends a chain, except for the generics and closures that are open around it.
                ',' => chain = OperatorChain { length: chain.open, longest_inner: 0, ..chain },
                '#' if after_block => chain = OperatorChain::default(),
                '<' | '|' => chain.open += 1,
                _ => {}
            },
            TokenTree::Ident(word) if after_block && word != "else" && word != "as" => {
                chain = OperatorChain::default();
            }
            _ => {}
        }
        after_block =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        chain.length += 1;
        longest = longest.max(chain.length + chain.longest_inner);
        if longest > MAX_CHAIN {
            let message = format!("an expression chains more than {MAX_CHAIN} tokens");
            return Err(Error::new(token.span(), message));
        }
    }
    Ok(longest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::refused;

    #[test]
    fn source_past_a_limit_is_refused() {
        let brackets = format!("fn main(){{{}{}}}", "(".repeat(50_000), ")".repeat(50_000));
        refused(&[("main.rs", &brackets)], "brackets nest deeper than 256");
        for link in ["-", "&", "1+", "|a,b|", "if a{}else ", "x as A<B,"] {
            let source = format!("fn main(){{{}1}}", link.repeat(MAX_CHAIN));
            refused(&[("main.rs", &source)], "chains more than 10000");
        }
    }

    #[test]
    fn long_lists_are_not_deep() {
        for source in ["-1,", "fn f(){}", "let a=1;", "#[inline]fn f(){}"] {
            assert!(depth(&source.repeat(MAX_CHAIN).parse().unwrap()).unwrap() < 10);
        }
    }
}
