//! Writes into the source what Cargo would tell rustc: the features, and Cargo's variables.
//!
//! An exported macro reads those of the crate that calls it. A bundle has one copy of the macro,
//! so all of its callers must agree.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, LitStr, Result};

use super::member::Member;
use crate::project::{Project, Settings, Variables};
use crate::tokens::{
    is_punct, is_word, macro_name, mentions, spelling, std_call_start, with_tokens, words,
};

const WORDS: &[&str] = &["feature", "env", "option_env"];

/// Writes in a crate's `own` settings, except in exported macros, whose callers are not loaded yet.
pub fn apply(tokens: TokenStream, own: &Settings) -> TokenStream {
    write(tokens, &[own], &|_| vec![], false)
}

pub fn apply_in_exports(members: &mut [Member], project: &Project) -> Result<()> {
    let mut calls = HashMap::new();
    for member in &*members {
        note_calls(member.file.to_token_stream(), &member.index.to_string(), &mut calls);
    }
    // The settings of a crate, and all the macros that may be expanded in it.
    let expanded = |member: &Member| {
        let mut names = HashSet::new();
        let mut pending = vec![member.index.to_string()];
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
        let calling = crates.iter().filter(|(_, names)| !is_called || names.contains(name));
        calling.map(|&(settings, _)| settings).collect()
    };
    for member in members.iter_mut().filter(|member| mentions(member.file.to_token_stream(), WORDS))
    {
        member.file = syn::parse2(write(member.file.to_token_stream(), &[], &callers, false))?;
    }
    Ok(())
}

/// The name of the exported macro whose rules would follow `before`.
fn export_name(before: &[TokenTree]) -> Option<String> {
    let rules =
        before.iter().rev().take(4).position(|token| is_word(Some(token), "macro_rules"))?;
    // Its attributes reach back to the end of the item above it.
    for token in before[..before.len() - rules - 1].iter().rev() {
        match token {
            TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
                if mentions(group.stream(), &["macro_export"]) {
                    return before.last().map(|name| name.to_string().replace("r#", ""));
                }
            }
            TokenTree::Punct(punct) if punct.as_char() != ';' => {}
            _ => break,
        }
    }
    None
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
            if let Some(read) = VariableRead::of(&out, group)
                && let Some(Some(value)) =
                    agreed(crates, |settings| settings.variables.get(&read.name))
                && let Some(value) = read.expanded(value)
            {
                out.splice(read.start.., value);
            } else if is_word(name, "stringify") {
                out.push(token);
            } else {
                let crates = export_name(&out).map_or(crates.to_vec(), |name| callers(&name));
                out.push(with_tokens(group, write(group.stream(), &crates, callers, inside)));
            }
        } else if in_condition
            && is_word(before(2), "feature")
            && let Some(name) = string(Some(token.clone()))
            && let Some(is_on) = agreed(crates, |settings| settings.features.contains(&name))
        {
            out.splice(out.len() - 2.., if is_on { quote!(all()) } else { quote!(any()) });
        } else {
            out.push(token);
        }
    }
    out.into_iter().collect()
}

/// A call of `env!` or `option_env!`.
struct VariableRead {
    name: String,
    is_optional: bool,
    /// The index of the call's first token.
    start: usize,
}

impl VariableRead {
    fn of(before: &[TokenTree], arguments: &Group) -> Option<VariableRead> {
        let is_optional = match macro_name(before)?.to_string().as_str() {
            "env" => false,
            "option_env" => true,
            _ => return None,
        };
        let name = string(arguments.stream().into_iter().next())?;
        Some(VariableRead { name, is_optional, start: std_call_start(before)? })
    }

    /// `None` if the call would not compile.
    fn expanded(&self, value: &Option<String>) -> Option<TokenStream> {
        match (self.is_optional, value) {
            (false, Some(value)) => Some(quote!(#value)),
            (false, None) => None,
            (true, Some(value)) => Some(quote!(::std::option::Option::Some(#value))),
            (true, None) => Some(quote!(::std::option::Option::None::<&str>)),
        }
    }
}

/// The variables that `tokens` read, and that are no one package's own.
pub fn shared_variables(tokens: TokenStream, project: &Project) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    if mentions(tokens.clone(), &["env", "option_env"]) {
        replace_reads(tokens, &mut |read| {
            names.insert(read.name.clone());
            None
        });
    }
    let own = project.crates[0].settings.as_ref();
    names.retain(|name| {
        !name.starts_with("CARGO_PKG_") && own.is_none_or(|own| !own.variables.contains_key(name))
    });
    names
}

/// Writes in variables that are the same for every crate.
pub fn apply_variables(tokens: TokenStream, variables: &Variables) -> TokenStream {
    replace_reads(tokens, &mut |read| read.expanded(variables.get(&read.name)?))
}

fn replace_reads(
    tokens: TokenStream,
    replacement: &mut dyn FnMut(&VariableRead) -> Option<TokenStream>,
) -> TokenStream {
    let mut out: Vec<TokenTree> = vec![];
    for token in tokens {
        match &token {
            TokenTree::Group(group) if macro_name(&out).is_none_or(|name| name != "stringify") => {
                if let Some(read) = VariableRead::of(&out, group)
                    && let Some(value) = replacement(&read)
                {
                    out.splice(read.start.., value);
                } else {
                    out.push(with_tokens(group, replace_reads(group.stream(), replacement)));
                }
            }
            _ => out.push(token),
        }
    }
    out.into_iter().collect()
}

fn string(token: Option<TokenTree>) -> Option<String> {
    syn::parse2::<LitStr>(token?.into()).ok().map(|text| text.value())
}

/// The answer that all `crates` give, if they give the same.
fn agreed<'a, T: PartialEq>(crates: &[&'a Settings], ask: impl Fn(&'a Settings) -> T) -> Option<T> {
    let answer = ask(crates.first()?);
    if crates.iter().all(|other| ask(other) == answer) { Some(answer) } else { None }
}

/// Refuses what still reads Cargo's settings, since the judge compiles without them.
pub fn refuse_the_rest(tokens: TokenStream, in_macro: bool) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let after = |steps: usize| tokens.get(index + steps);
        if let TokenTree::Group(group) = token {
            let name = macro_name(before).map(spelling).unwrap_or_default();
            // Any other variable, such as `ONLINE_JUDGE`, is meant for the judge to set.
            let is_cargos = || {
                string(group.stream().into_iter().next())
                    .is_none_or(|name| name.starts_with("CARGO"))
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
