//! Small questions about token streams.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Ident, Literal, Spacing, TokenStream, TokenTree};

/// An identifier's name, without the `r#` that only changes how it is lexed.
pub fn spelling(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

/// The name of the macro whose arguments would follow `before`; `macro_rules` for a definition.
pub fn macro_name(before: &[TokenTree]) -> Option<&Ident> {
    use TokenTree::{Ident, Punct};
    match before {
        [.., Ident(rules), Punct(_), Ident(_)] if rules == "macro_rules" => Some(rules),
        // A keyword before `!` is no macro: `if !(a && b)`.
        [.., name @ Ident(ident), Punct(bang)] if bang.as_char() == '!' => {
            if syn::parse2::<syn::Ident>(name.clone().into()).is_ok() { Some(ident) } else { None }
        }
        _ => None,
    }
}

/// Where the call of a macro that ends `before` starts, as in `::std::column!`. `None` if its path
/// is not std's.
pub fn std_call_start(before: &[TokenTree]) -> Option<usize> {
    // The name and the `!` come last.
    let path = &before[..before.len().checked_sub(2)?];
    if !ends_with_colons(path) {
        return Some(path.len());
    }
    let (root, earlier) = path[..path.len() - 2].split_last()?;
    if !is_word(Some(root), "std") && !is_word(Some(root), "core") {
        return None;
    }
    Some(if ends_with_colons(earlier) { earlier.len() - 2 } else { earlier.len() })
}

/// Calls `found` with every token that is not a group, at any depth.
pub fn for_each_leaf(tokens: TokenStream, found: &mut impl FnMut(TokenTree)) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => for_each_leaf(group.stream(), found),
            leaf => found(leaf),
        }
    }
}

pub fn mentions(tokens: TokenStream, words: &[&str]) -> bool {
    let mut seen = false;
    for_each_leaf(tokens, &mut |leaf| seen |= words.iter().any(|word| is_word(Some(&leaf), word)));
    seen
}

pub fn words(tokens: TokenStream) -> HashSet<String> {
    let mut words = HashSet::new();
    for_each_leaf(tokens, &mut |leaf| {
        if let TokenTree::Ident(word) = leaf {
            words.insert(spelling(&word));
        }
    });
    words
}

/// `group` with other contents.
pub fn with_tokens(group: &Group, contents: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), contents);
    new.set_span(group.span());
    new.into()
}

/// Whether `tokens` start with `::`.
pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    let is_joint =
        matches!(tokens, [TokenTree::Punct(first), ..] if first.spacing() == Spacing::Joint);
    is_joint && is_punct(tokens.first(), ':') && is_punct(tokens.get(1), ':')
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// Whether a name after `tokens` is a field or a method. After `..` it is neither.
pub fn ends_with_dot(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.last(), '.') && !is_punct(tokens.iter().nth_back(1), '.')
}

/// Whether a name before `tokens` is a macro's. Before `!=` it is not.
pub fn starts_with_bang(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.first(), '!') && !is_punct(tokens.get(1), '=')
}

/// Whether `token` can stand before the `::` of a path, as most keywords cannot.
pub fn is_segment(token: Option<&TokenTree>) -> bool {
    token.is_some_and(|token| syn::parse2::<syn::Path>(token.clone().into()).is_ok())
}

pub fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
}

/// Whether `group` is the inside of an attribute.
pub fn is_attribute(before: &[TokenTree], group: &Group) -> bool {
    let hash = before.iter().nth_back(usize::from(is_punct(before.last(), '!')));
    group.delimiter() == Delimiter::Bracket && is_punct(hash, '#')
}

/// A string literal in the place of an `old` one, and in ASCII if that was.
pub fn string(value: &str, old: &Literal) -> Literal {
    let mut new = match format!("\"{}\"", value.escape_default()).parse() {
        Ok(ascii) if old.to_string().is_ascii() => ascii,
        _ => Literal::string(value),
    };
    new.set_span(old.span());
    new
}
