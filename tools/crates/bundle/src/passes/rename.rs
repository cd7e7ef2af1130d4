//! Shortens the program's own names, giving the commonest the shortest.
//!
//! No name is resolved. All the names that are spelt alike get the same new name, which nothing
//! else has, so each use finds what it found before. Variables get their names anew in each
//! function.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::File;

use crate::names::symbols::Symbols;
use crate::names::{alphabet, format, std_macros, std_names};
use crate::tokens::{
    ends_with_colons, ends_with_dot, for_each_leaf, is_group, is_punct, is_word, macro_name,
    spelling, starts_with_bang, starts_with_colons, with_tokens,
};

/// Ordinary names that the compiler gives a meaning in some places.
const SPECIAL: &[&str] = &["macro_rules", "main", "raw", "safe", "union"];
const FRAGMENT_KINDS: &str =
    "block expr expr_2021 ident item lifetime literal meta pat pat_param path stmt tt ty vis";

/// Where a name is replaced.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Nowhere,
    Everywhere,
    /// Std has the name too, so only where it is a field or a variable.
    AsField,
    /// Where it is a variable, within one function.
    AsVariable,
}

pub fn run(file: &mut File) {
    let symbols = Symbols::of(file);
    let tokens = file.to_token_stream();
    let imported = symbols.imports.iter().flat_map(|import| &import.path).map(spelling).collect();
    let names = by_frequency(tokens.clone());
    let extents: HashMap<String, Extent> =
        names.iter().map(|name| (name.clone(), extent(&symbols, &imported, name))).collect();
    let with = |wanted: &[Extent]| -> Vec<String> {
        names.iter().filter(|&name| wanted.contains(&extents[name])).cloned().collect()
    };
    let mut reserved = HashSet::from_iter(with(&[Extent::Nowhere]));
    let global = assign(with(&[Extent::Everywhere, Extent::AsField]), |new| reserved.contains(new));
    if symbols.has_inner_glob {
        reserved.extend(global.values().cloned());
    }
    let renamer = Renamer { extents, global, reserved };
    if let Ok(renamed) = syn::parse2(renamer.items(tokens)) {
        *file = renamed;
    }
}

fn extent(symbols: &Symbols, imported: &HashSet<String>, name: &str) -> Extent {
    let is_item = symbols.items.contains(name);
    let is_method = symbols.methods.contains(name);
    let in_macro = symbols.in_macros.contains(name);
    let is_variable = symbols.variables.contains(name);
    // A variable that a macro names can be in several functions, as a field can.
    let is_field = symbols.fields.contains(name) || is_variable && in_macro;
    let is_keyword = SPECIAL.contains(&name)
        || in_macro && FRAGMENT_KINDS.split(' ').any(|kind| kind == name)
        || syn::parse_str::<syn::Ident>(name).is_err();
    let is_std = std_names::is_item(name)
        || std_names::is_member(name)
        || std_names::is_field(name)
        || std_names::in_prelude(name);
    let may_be_anything = symbols.in_arguments.contains(name) || imported.contains(name);
    if is_keyword || symbols.fixed.contains(name) {
        Extent::Nowhere
    } else if !is_std && (is_item || is_method || is_field) {
        Extent::Everywhere
    } else if is_item || may_be_anything || symbols.may_be_std(name) {
        Extent::Nowhere
    } else if is_field {
        Extent::AsField
    } else if is_variable {
        Extent::AsVariable
    } else {
        Extent::Nowhere
    }
}

fn by_frequency(tokens: TokenStream) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::new();
    for_each_leaf(tokens, &mut |leaf| {
        if let TokenTree::Ident(name) = leaf {
            *counts.entry(spelling(&name)).or_default() += 1;
        }
    });
    let mut names = Vec::from_iter(counts.keys().cloned());
    names.sort_by_cached_key(|name| (Reverse(counts[name]), name.clone()));
    names
}

/// A new name for each of `names`. It keeps the case and the leading `_`, which the lints look at.
fn assign(names: Vec<String>, is_taken: impl Fn(&String) -> bool) -> HashMap<String, String> {
    let mut alphabets = HashMap::new();
    let with_new_name = |name: String| {
        let prefix = if name.starts_with('_') { "_" } else { "" };
        let is_capital = name.starts_with(char::is_uppercase);
        let letters =
            alphabets.entry((prefix, is_capital)).or_insert_with(|| alphabet::names(is_capital));
        let new = letters.map(|short| format!("{prefix}{short}")).find(|new| !is_taken(new))?;
        Some((name, new))
    };
    names.into_iter().filter_map(with_new_name).collect()
}

struct Renamer {
    extents: HashMap<String, Extent>,
    global: HashMap<String, String>,
    /// What no variable may be called.
    reserved: HashSet<String>,
}

impl Renamer {
    /// Renames code that stands outside any function.
    fn items(&self, tokens: TokenStream) -> TokenStream {
        let tokens = Vec::from_iter(tokens);
        let mut out = TokenStream::new();
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let length = function_length(&tokens[next..]);
            out.extend(match (length, token) {
                (Some(length), _) => {
                    self.function(tokens[next..][..length].iter().cloned().collect())
                }
                (None, TokenTree::Group(group)) if macro_name(&tokens[..next]).is_none() => {
                    with_tokens(group, self.items(group.stream())).into()
                }
                _ => self.token(&tokens, next, &HashMap::new()).into(),
            });
            next += length.unwrap_or(1);
        }
        out
    }

    fn function(&self, tokens: TokenStream) -> TokenStream {
        let is_variable = |name: &String| self.extents[name] == Extent::AsVariable;
        let (variables, others): (Vec<_>, Vec<_>) =
            by_frequency(unqualified(tokens.clone())).into_iter().partition(is_variable);
        let in_use: HashSet<&String> =
            others.iter().filter_map(|name| self.global.get(name)).collect();
        let local = assign(variables, |new| in_use.contains(new) || self.reserved.contains(new));
        self.stream(tokens, None, &local)
    }

    /// `format_index` is the place of a format string among the `tokens`.
    fn stream(
        &self,
        tokens: TokenStream,
        format_index: Option<usize>,
        local: &HashMap<String, String>,
    ) -> TokenStream {
        let tokens = Vec::from_iter(tokens);
        let renamed = |(index, token): (usize, &TokenTree)| match token {
            TokenTree::Literal(text) if Some(index) == format_index => {
                format::renamed(text, |name| local.get(name).or(self.global.get(name))).into()
            }
            _ => self.token(&tokens, index, local),
        };
        tokens.iter().enumerate().map(renamed).collect()
    }

    fn token(&self, all: &[TokenTree], index: usize, local: &HashMap<String, String>) -> TokenTree {
        let token = &all[index];
        let (before, after) = (&all[..index], &all[index + 1..]);
        match token {
            TokenTree::Group(group) => {
                let format_index = macro_name(before)
                    .and_then(|name| std_macros::format_index(&spelling(name), group.stream()));
                with_tokens(group, self.stream(group.stream(), format_index, local))
            }
            TokenTree::Ident(old) if !is_punct(before.last(), '\'') => {
                let name = spelling(old);
                let applies = self.extents[&name] == Extent::Everywhere
                    || is_punct(before.last(), '$')
                    || may_be_field_or_variable(before, after);
                match local.get(&name).or(self.global.get(&name)) {
                    Some(new) if applies => Ident::new(new, old.span()).into(),
                    _ => token.clone(),
                }
            }
            _ => token.clone(),
        }
    }
}

/// How many tokens the function has that `tokens` start with, if they do.
fn function_length(tokens: &[TokenTree]) -> Option<usize> {
    let [keyword, TokenTree::Ident(_), ..] = tokens else { return None };
    if !is_word(Some(keyword), "fn") {
        return None;
    }
    // In `Grid<{ N }>`, the braces are not the body.
    let is_last = |&at: &usize| {
        let is_argument = is_punct(tokens.get(at + 1), '>') || is_punct(tokens.get(at + 1), ',');
        is_punct(tokens.get(at), ';') || is_group(tokens.get(at), Delimiter::Brace) && !is_argument
    };
    (0..tokens.len()).find(is_last).map(|last| last + 1)
}

/// The names that do not follow `.` or `::`, and so could be taken for a variable.
fn unqualified(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let kept = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => unqualified(group.stream()),
        _ if ends_with_dot(&tokens[..index]) || ends_with_colons(&tokens[..index]) => {
            TokenStream::new()
        }
        _ => token.clone().into(),
    };
    tokens.iter().enumerate().map(kept).collect()
}

fn may_be_field_or_variable(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_method = is_word(before.last(), "fn")
        || ends_with_dot(before) && is_group(after.first(), Delimiter::Parenthesis);
    !(is_method || ends_with_colons(before) || starts_with_colons(after) || starts_with_bang(after))
}

#[cfg(test)]
mod tests {
    use crate::passes::Pass;
    use crate::tests::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn the_commonest_name_comes_first() {
        check(PASSES, "fn one(){two();two()}fn two(){}", "fn b(){a();a()}fn a(){}");
        check(PASSES, "struct Pair;fn main(){m!(Pair);A}", "struct B;fn main(){m!(B);A}");
    }

    #[test]
    fn each_function_names_its_variables_anew() {
        check(
            PASSES,
            "fn main(x:u8,_y:u8){x}fn main(z:u8){z.a}",
            "fn main(b:u8,_a:u8){b}fn main(b:u8){b.a}",
        );
        check(PASSES, "fn ff(x:u8){ff(x)}fn main(x:u8){}", "fn a(b:u8){a(b)}fn main(a:u8){}");
    }

    #[test]
    fn a_field_or_a_variable_may_share_its_name_with_std() {
        check(
            PASSES,
            "struct Pair{len:u8}fn main(len:u8){Pair{len}.len+len.len()+0..len}",
            "struct A{a:u8}fn main(a:u8){A{a}.a+a.len()+0..a}",
        );
        check(PASSES, "fn main(line:u8){line!=line!()}", "fn main(a:u8){a!=line!()}");
    }

    #[test]
    fn format_strings_follow() {
        check(
            PASSES,
            r#"fn main(x:u8,w:u8){assert_eq!(g::<A,B>(),"{x}","{x:>w$}{{x}}")}"#,
            r#"fn main(b:u8,a:u8){assert_eq!(g::<A,B>(),"{x}","{b:>a$}{{x}}")}"#,
        );
        unchanged(PASSES, r#"fn main(seen:u8){m!("{seen}")}"#);
    }

    #[test]
    fn names_that_std_may_own_stay() {
        unchanged(PASSES, "impl S{fn len(self){}}");
        unchanged(PASSES, "struct A{start:u8}fn main(){x.start}");
        unchanged(PASSES, "fn drop(){}");
        unchanged(PASSES, "use std::cmp::*;fn main(){let max=max(1,2);}");
        unchanged(PASSES, "fn main(len:u8){m!(len)}");
        check(
            PASSES,
            "macro_rules!line{($len:expr)=>{$len::len().len()}}",
            "macro_rules!line{($a:expr)=>{$a::len().len()}}",
        );
    }

    #[test]
    fn names_that_can_be_seen_stay() {
        unchanged(PASSES, "#[derive(Debug)]struct Pair{left:u8}");
        unchanged(PASSES, "#[no_mangle]fn hook(){}");
        unchanged(PASSES, "fn seen(){m!(stringify!(seen))}");
        unchanged(PASSES, "struct Pair;fn main(){type_name::<Pair>()}");
        unchanged(PASSES, "const low:u8=1;fn main(){match 1{low|None=>{}}}");
    }
}
