//! Refuses code that tests a `--cfg` of Cargo's configuration.
//!
//! The judge compiles without the flag. Some users set one for just that reason, to mark code for
//! their own machine, and others to choose the code that they submit. Either guess could be wrong.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::tokens::{for_each_leaf, is_punct, is_word, macro_name, spelling};

/// `configured` are the names that `--cfg` sets.
pub fn refuse(tokens: TokenStream, configured: &BTreeSet<String>) -> Result<()> {
    if configured.is_empty() {
        return Ok(());
    }
    let mut found = Conditions::default();
    found.add(tokens);
    if found.has_macro_variable {
        found.names.append(&mut found.arguments);
    }
    let Some(name) = found.names.iter().find(|name| configured.contains(&spelling(name))) else {
        return Ok(());
    };
    let message = format!(
        "this tests `--cfg {name}`, which Cargo's configuration or RUSTFLAGS sets and the judge \
         does not; make it a feature, or set RUSTFLAGS to nothing to bundle without it"
    );
    Err(Error::new(name.span(), message))
}

#[derive(Default)]
struct Conditions {
    names: Vec<Ident>,
    /// Whether one has a `$name`, through which it may test any of the macros' `arguments`.
    has_macro_variable: bool,
    arguments: Vec<Ident>,
}

impl Conditions {
    fn add(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            let before = &tokens[..index];
            let called = macro_name(before);
            let follows = |word: &str| {
                is_word(before.last(), word) || called.is_some_and(|name| name == word)
            };
            if follows("cfg") || follows("cfg_select") {
                self.add_condition(group.stream());
            } else if follows("cfg_attr") {
                let tokens = group.stream().into_iter();
                self.add_condition(
                    tokens.take_while(|token| !is_punct(Some(token), ',')).collect(),
                );
            } else if called.is_some() {
                for_each_leaf(group.stream(), &mut |leaf| {
                    if let TokenTree::Ident(name) = leaf {
                        self.arguments.push(name);
                    }
                });
            }
            self.add(group.stream());
        }
    }

    fn add_condition(&mut self, condition: TokenStream) {
        for_each_leaf(condition, &mut |leaf| match leaf {
            TokenTree::Ident(name) => self.names.push(name),
            other => self.has_macro_variable |= is_punct(Some(&other), '$'),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(source: &str) -> bool {
        refuse(source.parse().unwrap(), &BTreeSet::from(["fast".to_owned()])).is_err()
    }

    #[test]
    fn every_way_to_test_a_condition_is_found() {
        for source in [
            "#[cfg(not(fast))] fn f() {}",
            "fn f() { print!(\"{}\", std::cfg!(any(unix, fast = \"yes\"))) }",
            "#[cfg_attr(unix, cfg_attr(fast, repr(u8)))] enum E {}",
            "cfg_select! { fast => {} _ => {} }",
            "macro_rules! on { ($name:meta) => { cfg!($name) } } fn f() { on!(fast) }",
            "macro_rules! on { ($name:meta) => { #[$name] fn f() {} } } on!(cfg(fast));",
        ] {
            assert!(is_refused(source), "{source}");
        }
    }

    #[test]
    fn a_name_outside_a_condition_tests_nothing() {
        assert!(!is_refused("#[cfg(unix)] fn fast() { m!(fast) }"));
        assert!(!is_refused("#[cfg_attr(unix, export_name = fast!())] fn f() {}"));
    }
}
