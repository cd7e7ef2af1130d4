//! What a macro that is called among items may declare, as far as its tokens show.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::needed_by_head;
use crate::bundling::items::last_name;
use crate::bundling::names::std_names;
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::tokens::{is_punct, is_word, macro_name, spelling, words};

const DECLARING: &str = "const enum fn mod static struct trait type union";
/// What these bring in can't be told.
const UNKNOWABLE: &str =
    "use extern macro_rules no_mangle export_name link_section used global_allocator";

/// Names of which reached code must say one for the call to matter. None if it always may.
pub fn keys(survey: &Survey, call: &syn::Macro) -> Option<HashSet<String>> {
    let mut scan = Scan {
        survey,
        called: HashSet::new(),
        keys: HashSet::new(),
        arguments: HashSet::new(),
        names_by_argument: false,
        impl_by_argument: false,
    };
    scan.call(&last_name(&call.path), call.tokens.clone())?;
    let Scan { mut keys, arguments, .. } = scan;
    if scan.impl_by_argument {
        // By the orphan rule, one of the arguments is the program's own type or trait.
        let is_own = |name: &String| survey.is_own_type(name);
        let is_from_a_macro = |name: &String| {
            let is_type = name.len() > 1 && name != "Self" && name.starts_with(char::is_uppercase);
            is_type && survey.kinds(name).is_empty() && !std_names::is_item(name)
        };
        let is_declared = |name: &String| scan.names_by_argument || keys.contains(name);
        let may_be_alias = |name: &String| {
            survey.has(name, &[Kind::Alias])
                || is_from_a_macro(name) && !is_declared(name) && survey.opaque.contains("type")
        };
        let is_known = arguments.iter().any(|name| is_own(name) || is_declared(name));
        (is_known && !arguments.iter().any(may_be_alias)).then_some(())?;
        keys.extend(arguments.iter().filter(|it| is_own(it) || is_from_a_macro(it)).cloned());
    }
    keys.extend(arguments.into_iter().filter(|_| scan.names_by_argument));
    Some(keys)
}

struct Scan<'a> {
    survey: &'a Survey,
    called: HashSet<String>,
    keys: HashSet<String>,
    /// The names in this call, in those that it makes, and in the heads that depend on them.
    arguments: HashSet<String>,
    /// Some item has its name from an argument.
    names_by_argument: bool,
    /// Some `impl` is for nothing of the program's but what an argument names.
    impl_by_argument: bool,
}

impl Scan<'_> {
    fn call(&mut self, name: &str, arguments: TokenStream) -> Option<()> {
        self.arguments.extend(words(arguments.clone()));
        match self.survey.macros.get(name) {
            Some(rules) if self.called.insert(name.to_owned()) => self.items(rules.clone())?,
            None if !std_names::is_item(name) => return None,
            _ => {}
        }
        self.items(arguments)
    }

    fn items(&mut self, tokens: TokenStream) -> Option<()> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let (before, after) = (&tokens[..next], &tokens[next + 1..]);
            next += 1;
            let is_in = |list: &str| list.split(' ').any(|word| is_word(Some(token), word));
            match (token, macro_name(before)) {
                (TokenTree::Group(group), Some(name)) => {
                    self.call(&spelling(name), group.stream())?
                }
                (TokenTree::Group(group), None) => self.items(group.stream())?,
                _ if is_punct(before.last(), '$') || is_punct(before.last(), '\'') => {}
                _ if is_in(UNKNOWABLE) => return None,
                _ if is_in("impl") => {
                    let ends = |token: &TokenTree| match token {
                        TokenTree::Group(body) => body.delimiter() == Delimiter::Brace,
                        other => is_punct(Some(other), ';'),
                    };
                    let length = after.iter().position(ends).unwrap_or(after.len());
                    self.head(&after[..length]);
                    next += length + 1;
                }
                _ if is_in(DECLARING) => match after.iter().find(|it| !is_word(Some(it), "mut")) {
                    Some(TokenTree::Ident(name)) if name == "_" => return None,
                    Some(TokenTree::Ident(name)) => _ = self.keys.insert(spelling(name)),
                    _ => self.names_by_argument = true,
                },
                _ => {}
            }
        }
        Some(())
    }

    fn head(&mut self, head: &[TokenTree]) {
        // Bounds name traits that the rest of the program need not.
        let (mut depth, mut last) = (0, None);
        let in_generics = |token: &&TokenTree| {
            let closes = is_punct(Some(token), '>') && !is_punct(last.as_ref(), '-');
            let was_inside = depth > 0;
            depth += i32::from(is_punct(Some(token), '<')) - i32::from(closes);
            last = Some((*token).clone());
            was_inside || depth > 0
        };
        let head = head.iter().skip_while(in_generics).take_while(|it| !is_word(Some(it), "where"));
        let head: TokenStream = head.cloned().collect();
        match needed_by_head(self.survey, head.clone()).pop() {
            Some(name) => _ = self.keys.insert(name),
            None => {
                self.impl_by_argument = true;
                self.arguments.extend(words(head));
            }
        }
    }
}
