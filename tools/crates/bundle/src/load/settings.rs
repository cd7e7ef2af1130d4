//! Writes into the source what Cargo would tell rustc: the features, and Cargo's variables.
//!
//! An exported macro reads those of the crate that calls it. A bundle has one copy of the macro,
//! so all of its callers must agree.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, LitStr, Result};

use super::builtins::call_start;
use super::link::Member;
use crate::project::{Project, Settings};
use crate::tokens::{is_punct, is_word, macro_name, mentions, spelling, with_tokens, words};

const WORDS: &[&str] = &["feature", "env", "option_env"];

/// Everywhere but in exported macros, whose callers are not loaded yet.
pub fn apply(tokens: TokenStream, own: &Settings) -> TokenStream {
    write(tokens, &[own], &|_| vec![], false)
}

pub fn apply_in_exports(members: &mut [Member], project: &Project) -> Result<()> {
    let mut calls = HashMap::new();
    for member in &*members {
        note_calls(member.file.to_token_stream(), &member.index.to_string(), &mut calls);
    }
    let expanded = |member: &Member| {
        let (mut names, mut pending) = (HashSet::new(), vec![member.index.to_string()]);
        while let Some(caller) = pending.pop() {
            let called = calls.get(&caller).into_iter().flatten();
            pending.extend(called.filter(|&name| names.insert(name.clone())).cloned());
        }
        Some((project.crates[member.index].settings.as_ref()?, names))
    };
    let crates: Vec<_> = members.iter().filter_map(expanded).collect();
    let callers = |name: &str| {
        // A macro that seems unused may have its name from another macro.
        let is_called = crates.iter().any(|(_, names)| names.contains(name));
        crates.iter().filter(|it| !is_called || it.1.contains(name)).map(|it| it.0).collect()
    };
    for member in members.iter_mut().filter(|it| mentions(it.file.to_token_stream(), WORDS)) {
        member.file = syn::parse2(write(member.file.to_token_stream(), &[], &callers, false))?;
    }
    Ok(())
}

/// The name of the exported macro whose rules would follow `before`.
fn export_name(before: &[TokenTree]) -> Option<String> {
    let rules = before.iter().rev().take(4).position(|it| is_word(Some(it), "macro_rules"))?;
    let mut attributes = before[..before.len() - rules - 1].iter().rev().map_while(|it| match it {
        TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => Some(group.stream()),
        _ => matches!(it, TokenTree::Punct(punct) if punct.as_char() != ';').then(TokenStream::new),
    });
    let is_exported = attributes.any(|attribute| mentions(attribute, &["macro_export"]));
    before.last().filter(|_| is_exported).map(|name| name.to_string().replace("r#", ""))
}

/// Notes the macros that each crate, each exported macro and each alias may call.
fn note_calls(tokens: TokenStream, caller: &str, calls: &mut HashMap<String, HashSet<String>>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        match (&tokens[..index], token) {
            (before, TokenTree::Group(group)) => {
                if let Some(name) = macro_name(before).filter(|name| *name != "macro_rules") {
                    // An argument may be a macro's name too.
                    let called = words(group.stream()).into_iter().chain([spelling(name)]);
                    calls.entry(caller.to_owned()).or_default().extend(called);
                }
                note_calls(group.stream(), export_name(before).as_deref().unwrap_or(caller), calls);
            }
            ([.., TokenTree::Ident(name), word], TokenTree::Ident(alias))
                if is_word(Some(word), "as") =>
            {
                calls.entry(spelling(alias)).or_default().insert(spelling(name));
            }
            _ => {}
        }
    }
}

/// `crates` are those in which `tokens` are compiled. What they disagree on stays as it is.
fn write<'a>(
    tokens: TokenStream,
    crates: &[&'a Settings],
    callers: &dyn Fn(&str) -> Vec<&'a Settings>,
    in_condition: bool,
) -> TokenStream {
    let mut out: Vec<TokenTree> = vec![];
    for token in tokens {
        let before = |back: usize| out.get(out.len().wrapping_sub(back));
        if let TokenTree::Group(group) = &token {
            let name = before(1 + usize::from(is_punct(before(1), '!')));
            let inside = in_condition || is_word(name, "cfg") || is_word(name, "cfg_attr");
            if let Some((value, start)) = variable(&out, group, crates).zip(call_start(&out)) {
                out.splice(start.., value);
            } else if is_word(name, "stringify") {
                out.push(token);
            } else {
                let crates = export_name(&out).map_or(crates.to_vec(), |name| callers(&name));
                out.push(with_tokens(group, write(group.stream(), &crates, callers, inside)));
            }
        } else if in_condition
            && is_word(before(2), "feature")
            && let Some(name) = string(Some(token.clone()))
            && let Some(is_on) = agreed(crates, |it| it.features.contains(&name))
        {
            out.splice(out.len() - 2.., if is_on { quote!(all()) } else { quote!(any()) });
        } else {
            out.push(token);
        }
    }
    out.into_iter().collect()
}

/// The value of `env!` or `option_env!`, if these are its arguments.
fn variable(before: &[TokenTree], arguments: &Group, crates: &[&Settings]) -> Option<TokenStream> {
    let called = macro_name(before).filter(|name| *name == "env" || *name == "option_env")?;
    let name = string(arguments.stream().into_iter().next())?;
    match agreed(crates, |it| it.variables.get(name.as_str()))?? {
        Some(value) if called == "env" => Some(quote!(#value)),
        Some(value) => Some(quote!(::std::option::Option::Some(#value))),
        None => (called != "env").then(|| quote!(::std::option::Option::None::<&str>)),
    }
}

fn string(token: Option<TokenTree>) -> Option<String> {
    syn::parse2::<LitStr>(token?.into()).ok().map(|text| text.value())
}

fn agreed<'a, T: PartialEq>(crates: &[&'a Settings], ask: impl Fn(&'a Settings) -> T) -> Option<T> {
    let answer = ask(crates.first()?);
    crates.iter().all(|other| ask(other) == answer).then_some(answer)
}

/// Refuses what still reads Cargo's settings, since the judge compiles without them.
pub fn refuse_the_rest(tokens: TokenStream, in_macro: bool) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], |steps: usize| tokens.get(index + steps));
        if let TokenTree::Group(group) = token {
            let name = macro_name(before).map(spelling).unwrap_or_default();
            // Any other variable, such as `ONLINE_JUDGE`, is meant for the judge to set.
            let is_cargos = || {
                string(group.stream().into_iter().next()).is_none_or(|it| it.starts_with("CARGO"))
            };
            if name == "env" || name == "option_env" && is_cargos() {
                let message = format!("this `{name}!` has no one value that the bundle could keep");
                return Err(Error::new(before[index - 2].span(), message));
            } else if name != "stringify" {
                refuse_the_rest(group.stream(), in_macro || !name.is_empty())?;
            }
        } else if in_macro
            && is_word(Some(token), "feature")
            && is_punct(after(1), '=')
            && (is_punct(after(2), '$') || string(after(2).cloned()).is_some())
        {
            let message = "whether this feature is on depends on the macro's caller, and a bundle \
                           has one copy of the macro; test the feature outside it";
            return Err(Error::new(token.span(), message));
        }
    }
    Ok(())
}
