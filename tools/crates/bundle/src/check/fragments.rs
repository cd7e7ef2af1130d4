//! Whether a macro's call would match another rule in another edition.
//!
//! Edition 2021 lets `$name:pat` match `A | B`, which no lint reports. Edition 2024 lets
//! `$name:expr` match `_` and `const {}`, and the lint for that flags every such rule. So rustc is
//! asked in another way. Each rule is given the older fragment, and is followed by a trap that has
//! the newer one. A call falls into the trap only if the editions disagree about it.

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::compiler::{Compiler, NO_LINTS};
use super::draft::DraftBundle;
use crate::source_map::TokenOrigin;
use crate::tokens::{is_punct, macro_name, with_tokens};

/// The edition that widened a fragment, the fragment, and the name that its older meaning has.
const WIDENED: [(u16, &str, &str); 2] = [(2021, "pat", "pat_param"), (2024, "expr", "expr_2021")];
const TRAPPED: &str = "the editions disagree";
const EXPANDED: &str = "all macros have been expanded";

/// A rule in one of `crates` that takes more of the bundle's calls from edition `newer` on.
pub fn changed_rule<'a>(
    draft: &DraftBundle<'a>,
    newer: u16,
    crates: &[usize],
    compiler: &Compiler,
) -> Result<Option<TokenOrigin<'a>>> {
    let Some(&(_, wide, narrow)) = WIDENED.iter().find(|(edition, ..)| *edition == newer) else {
        return Ok(None);
    };
    let sources = &draft.program.sources;
    let is_moved = |span| sources.origin(span).is_some_and(|origin| crates.contains(&origin.owner));
    let mut traps = Traps { wide, narrow, is_moved: &is_moved, first: None };
    let tokens = traps.set(draft.tokens.clone(), false);
    let Some(first) = traps.first else { return Ok(None) };

    let trial = DraftBundle::of_tokens(draft.program, quote!(#tokens compile_error!(#EXPANDED);));
    let diagnostics = compiler.check_bundle(&trial.text, newer, &[NO_LINTS])?;
    let error = |message| {
        diagnostics.of_level(DiagnosticLevel::Error).find(|error| error.message == message)
    };
    Ok(match error(TRAPPED) {
        Some(trapped) => trial.origins(trapped).first().copied(),
        None if error(EXPANDED).is_some() => None,
        // rustc stopped before it tried the traps, so no rule has been cleared.
        None => sources.origin(first),
    })
}

struct Traps<'a> {
    wide: &'a str,
    narrow: &'a str,
    /// Whether a token is of a crate that changes its edition.
    is_moved: &'a dyn Fn(Span) -> bool,
    /// The fragment that got the first trap.
    first: Option<Span>,
}

impl Traps<'_> {
    fn set(&mut self, tokens: TokenStream, in_rules: bool) -> TokenStream {
        let mut out: Vec<TokenTree> = vec![];
        for token in tokens {
            let TokenTree::Group(group) = &token else {
                out.push(token);
                continue;
            };
            let opens_rules = macro_name(&out).is_some_and(|name| name == "macro_rules");
            let body = with_tokens(group, self.set(group.stream(), in_rules || opens_rules));
            let mut fragment = None;
            if in_rules
                && let [.., matcher @ TokenTree::Group(_), equals, greater] = &out[..]
                && is_punct(Some(equals), '=')
                && is_punct(Some(greater), '>')
                && let narrowed = self.narrowed(matcher.clone().into(), &mut fragment)
                && let Some(span) = fragment
            {
                let rules = quote_spanned! {span=>
                    #narrowed => #body;
                    #matcher => { compile_error! { #TRAPPED } }
                };
                out.splice(out.len() - 3.., rules);
                self.first.get_or_insert(span);
            } else {
                out.push(body);
            }
        }
        out.into_iter().collect()
    }

    /// `matcher` with the older fragment. `found` is set to the first one that is replaced.
    fn narrowed(&self, matcher: TokenStream, found: &mut Option<Span>) -> TokenStream {
        let mut out: Vec<TokenTree> = vec![];
        for token in matcher {
            let narrowed = match &token {
                TokenTree::Group(group) => with_tokens(group, self.narrowed(group.stream(), found)),
                TokenTree::Ident(kind)
                    if kind == self.wide
                        && is_punct(out.last(), ':')
                        && (self.is_moved)(kind.span()) =>
                {
                    found.get_or_insert(kind.span());
                    Ident::new(self.narrow, kind.span()).into()
                }
                _ => token,
            };
            out.push(narrowed);
        }
        out.into_iter().collect()
    }
}
