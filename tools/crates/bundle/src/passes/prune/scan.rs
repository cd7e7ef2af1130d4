//! What a piece of code mentions and what it declares, as far as its tokens show.
//!
//! Macros are not expanded. A call is taken to contain all the rules of the macros that it may use.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::items::is_exported;
use crate::names::format;
use crate::names::std_macros::StdMacros;
use crate::tokens::{
    ends_with_colons, ends_with_dot, is_attribute, is_group, is_punct, is_segment, is_word,
    macro_name, spelling, starts_with_bang, words,
};

pub type NamePath = Vec<String>;

#[derive(Default)]
pub struct NamesUsed {
    pub paths: Vec<NamePath>,
    /// The names that may be methods or associated items.
    pub members: HashSet<String>,
    /// The names that may be macros.
    pub macros: HashSet<String>,
    /// The arguments of the macro calls, but for std's.
    pub arguments: TokenStream,
}

impl NamesUsed {
    /// With `in_arguments`, the tokens are given to a macro, which may use them as anything.
    pub fn add(&mut self, tokens: TokenStream, std_macros: &StdMacros, in_arguments: bool) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                TokenTree::Group(group) if is_visibility(before, group) => {}
                TokenTree::Group(group) => {
                    let is_call = macro_name(before).is_some_and(|name| {
                        name != "macro_rules" && !std_macros.contains(&spelling(name))
                    });
                    if is_call {
                        self.arguments.extend([token.clone()]);
                    }
                    self.add(group.stream(), std_macros, in_arguments || is_call);
                }
                TokenTree::Literal(text) => {
                    self.paths.extend(format::captures(text).into_iter().map(|name| vec![name]));
                }
                TokenTree::Ident(name) if !is_variable(&tokens[..=index]) => {
                    self.name(spelling(name), before, after, in_arguments);
                }
                _ => {}
            }
        }
    }

    fn name(&mut self, name: String, before: &[TokenTree], after: &[TokenTree], is_argument: bool) {
        let follows = |word: &str| is_word(before.last(), word);
        let has_dot = ends_with_dot(before);
        let has_colons = ends_with_colons(before);
        if is_argument || has_dot || has_colons || follows("fn") || follows("const") {
            self.members.insert(name.clone());
        }
        let is_import = follows("use") || has_colons && is_word(after.first(), "as");
        if is_argument || is_import || starts_with_bang(after) {
            // `write!` and `writeln!` call this method.
            if name.starts_with("write") {
                self.members.insert("write_fmt".to_owned());
            }
            self.macros.insert(name.clone());
        }
        let qualifier = &before[..before.len().saturating_sub(2)];
        match self.paths.last_mut() {
            Some(path) if has_colons && is_segment(qualifier.last()) && !is_variable(qualifier) => {
                path.push(name);
            }
            _ if has_colons => self.paths.push(vec!["crate".to_owned(), name]),
            // Alone, `self` is a method's receiver.
            _ if has_dot || name == "self" && !is_punct(after.first(), ':') => {}
            _ => self.paths.push(vec![name]),
        }
    }
}

/// Whether `tokens` end in a lifetime or in a macro's `$name`.
fn is_variable(tokens: &[TokenTree]) -> bool {
    let sign = tokens.iter().nth_back(1);
    is_punct(sign, '\'') || is_punct(sign, '$') && !is_word(tokens.last(), "crate")
}

/// Whether `group` is that of `pub(crate)` or its kin.
fn is_visibility(before: &[TokenTree], group: &Group) -> bool {
    is_word(before.last(), "pub")
        && syn::parse2::<syn::Visibility>(quote::quote!(pub #group)).is_ok()
}

const TYPE_KEYWORDS: &[&str] = &["enum", "struct", "trait", "union"];
const OTHER_KEYWORDS: &[&str] = &["const", "fn", "macro_rules", "mod", "static", "type", "use"];

#[derive(Default)]
pub struct Declarations {
    /// The keywords and names of the items that stand in no other item's body.
    pub keywords: HashSet<String>,
    pub names: HashSet<String>,
    /// Whether one of those items has its name from a macro's argument.
    pub has_name_from_argument: bool,
    /// The `impl`s at any depth that can apply outside this code.
    pub headers: Vec<ImplHeader>,
    pub is_exported: bool,
}

impl Declarations {
    /// `local` are the types and traits that are declared around `tokens`.
    pub fn add(&mut self, tokens: TokenStream, local: &[String], is_nested: bool) {
        let tokens = Vec::from_iter(tokens);
        let is_any = |token, words: &[&str]| words.iter().any(|word| is_word(Some(token), word));
        let types = (0..tokens.len()).filter(|&at| is_any(&tokens[at], TYPE_KEYWORDS));
        let mut local = local.to_vec();
        local.extend(types.filter_map(|at| name_at(&tokens[at + 1..])));
        let mut in_item = false;
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            if let TokenTree::Group(group) = token {
                self.is_exported |= is_attribute(before, group) && is_exported(group.stream());
                self.add(group.stream(), &local, is_nested || in_item);
            } else if is_variable(&tokens[..=index]) {
                continue;
            } else if is_word(Some(token), "impl") {
                if let Some(header) = ImplHeader::of_impl(before, after)
                    && !header.names_any(&local)
                {
                    self.headers.push(header);
                }
                in_item = true;
            } else if is_any(token, TYPE_KEYWORDS) || is_any(token, OTHER_KEYWORDS) {
                if !is_nested {
                    self.keywords.insert(token.to_string());
                    match name_at(after) {
                        Some(name) if !name.starts_with('$') => _ = self.names.insert(name),
                        _ => self.has_name_from_argument = true,
                    }
                }
                in_item = true;
            }
            in_item &= !ends_item(token);
        }
    }
}

/// The name that `tokens` start with. That of a macro's variable has its `$`.
fn name_at(tokens: &[TokenTree]) -> Option<String> {
    match tokens {
        [skipped, rest @ ..] if is_word(Some(skipped), "mut") || is_punct(Some(skipped), '!') => {
            name_at(rest)
        }
        [TokenTree::Ident(name), ..] => Some(spelling(name)),
        [sign, TokenTree::Ident(name), ..] if is_punct(Some(sign), '$') => Some(format!("${name}")),
        _ => None,
    }
}

fn ends_item(token: &TokenTree) -> bool {
    is_punct(Some(token), ';') || is_group(Some(token), Delimiter::Brace)
}

/// What an `impl` is for, without its bounds. The right side of a type alias has this form too.
#[derive(Clone, Default)]
pub struct ImplHeader {
    pub parameters: HashSet<String>,
    pub tokens: Vec<TokenTree>,
}

impl ImplHeader {
    /// `None` if the `impl` between `before` and `after` is a type, as in `-> impl Iterator`.
    fn of_impl(before: &[TokenTree], after: &[TokenTree]) -> Option<ImplHeader> {
        let end = after.iter().position(ends_item).unwrap_or(after.len());
        let header = ImplHeader::new(&after[..end]);
        let may_start_item = before.last().is_none_or(|last| match last {
            TokenTree::Punct(punct) => !":<>&".contains(punct.as_char()),
            _ => !is_word(Some(last), "mut") && !is_punct(before.iter().nth_back(1), '\''),
        });
        if may_start_item || header.trait_path().is_some() { Some(header) } else { None }
    }

    /// `tokens` start with the generics, if there are any.
    pub fn new(tokens: &[TokenTree]) -> ImplHeader {
        let depths = depths(tokens);
        let generics = depths.iter().take_while(|&&depth| depth > 0).count();
        let starts_parameter = |&at: &usize| {
            let last = tokens.get(at - 1);
            depths[at] == 1
                && (is_punct(last, '<') || is_punct(last, ',') || is_word(last, "const"))
        };
        let names = (1..generics).filter(starts_parameter).filter_map(|at| name_at(&tokens[at..]));
        let rest = tokens[generics..].iter().take_while(|token| !is_word(Some(token), "where"));
        ImplHeader { parameters: names.collect(), tokens: rest.cloned().collect() }
    }

    /// Without whatever stands in brackets of any kind.
    pub fn outermost(&self) -> ImplHeader {
        let mut tokens = vec![];
        for (token, depth) in self.tokens.iter().zip(depths(&self.tokens)) {
            if depth == 0 && !matches!(token, TokenTree::Group(_)) {
                tokens.push(token.clone());
            }
        }
        ImplHeader { parameters: self.parameters.clone(), tokens }
    }

    /// `None` for an inherent `impl`.
    pub fn trait_path(&self) -> Option<ImplHeader> {
        let mut path = self.outermost();
        path.tokens.truncate(path.tokens.iter().position(|token| is_word(Some(token), "for"))?);
        Some(path)
    }

    pub fn has_macro_variable(&self) -> bool {
        let text = TokenStream::from_iter(self.tokens.clone()).to_string();
        text.replace("$ crate", "").contains('$')
    }

    fn names_any(&self, names: &[String]) -> bool {
        let variables = (0..self.tokens.len()).filter_map(|at| name_at(&self.tokens[at..]));
        let words = words(self.tokens.iter().cloned().collect());
        variables.chain(words).any(|name| names.contains(&name))
    }
}

/// In how many pairs of angle brackets each token stands. A bracket stands in its own pair.
fn depths(tokens: &[TokenTree]) -> Vec<i32> {
    let mut depths = vec![];
    let mut open = 0;
    for (index, token) in tokens.iter().enumerate() {
        if is_punct(Some(token), '<') {
            open += 1;
        }
        depths.push(open);
        let is_arrow = is_punct(tokens[..index].last(), '-');
        if is_punct(Some(token), '>') && !is_arrow {
            open -= 1;
        }
    }
    depths
}
