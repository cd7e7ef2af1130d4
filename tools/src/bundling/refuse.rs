//! Finds what no single line of source can do the same way.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, File, Ident, Result};

use super::forms::uses::Import;
use super::load::strip;
use super::names::std_names;
use super::names::survey::{Kind, Survey};
use super::tokens::{is_word, macro_name, spelling};

/// The judge has only std.
pub fn outside_crates(file: &mut File) -> Result<()> {
    let survey = Survey::of(file);
    let mut heads = Heads { survey: &survey, outside: None };
    heads.visit_file_mut(file);
    let Some(name) = heads.outside else { return Ok(()) };
    let message = format!(
        "`{name}` is not std or a module of this program, and a bundle cannot use an outside \
         crate; if you have its source, pass `--crate {name}=FILE`"
    );
    Err(Error::new(name.span(), message))
}

struct Heads<'a> {
    survey: &'a Survey,
    outside: Option<Ident>,
}

impl Heads<'_> {
    fn check(&mut self, head: &Ident) {
        let (survey, name) = (self.survey, spelling(head));
        let is_known = survey.is_module(&name)
            || survey.kinds(&name).iter().any(|&kind| kind != Kind::Function)
            || survey.may_be_std(&name)
            || survey.macros.contains(&name)
            // A macro may declare or import it.
            || survey.opaque.contains(&name) && (survey.opaque.contains("mod") || survey.opaque.contains("use"))
            || !name.starts_with(char::is_lowercase);
        if !is_known {
            self.outside.get_or_insert_with(|| head.clone());
        }
    }
}

/// Skips what is compiled only under some condition, as the judge may never see it.
impl VisitMut for Heads<'_> {
    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        if !strip::is_conditional(&strip::attributes(|probe| probe.visit_item_mut(item))) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_stmt_mut(&mut self, stmt: &mut syn::Stmt) {
        if !strip::is_conditional(&strip::attributes(|probe| probe.visit_stmt_mut(stmt))) {
            visit_mut::visit_stmt_mut(self, stmt);
        }
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_item_extern_crate_mut(&mut self, item: &mut syn::ItemExternCrate) {
        if !std_names::is_crate(&spelling(&item.ident)) && item.ident != "self" {
            self.outside.get_or_insert_with(|| item.ident.clone());
        }
    }

    fn visit_item_use_mut(&mut self, item: &mut syn::ItemUse) {
        let import = Import::of(item);
        if import.path.len() + usize::from(import.glob) > 1 {
            self.check(&import.path[0]);
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if path.segments.len() > 1 {
            self.check(&path.segments[0].ident);
        }
        visit_mut::visit_path_mut(self, path);
    }
}

/// A line number that reaches the program's results would change. On standard error it is a
/// diagnostic, like the place in a panic's message.
pub fn line_numbers(file: &File) -> Result<()> {
    find_line_numbers(file.to_token_stream(), &Survey::of(file))
}

fn find_line_numbers(tokens: TokenStream, survey: &Survey) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let before = &tokens[..index];
        let name = macro_name(before).map(spelling).filter(|name| !survey.macros.contains(name));
        let asks_location = matches!(before, [.., owner, _, _, call] if is_word(Some(owner), "Location") && is_word(Some(call), "caller"));
        let culprit = match name.as_deref() {
            Some("eprint" | "eprintln" | "panic" | "unreachable" | "stringify") => continue,
            Some(name @ ("line" | "column")) => format!("`{name}!()` inside a macro"),
            _ if asks_location => "`Location::caller()`".to_owned(),
            _ => {
                find_line_numbers(group.stream(), survey)?;
                continue;
            }
        };
        let message = format!("{culprit} would give another value once the program is one line");
        return Err(Error::new(before[index - 1].span(), message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::bundling::testing::{joined, refused};

    #[test]
    fn an_outside_crate_is_named() {
        refused(&[("main.rs", "fn main(){}\nuse rand::Rng;")], "main.rs:2:5: `rand` is not std");
        refused(&[("main.rs", "fn main(){print!(\"{}\", num::one())}")], "`num` is not std");
        refused(&[("main.rs", "extern crate libc;fn main(){}")], "`libc` is not std");
        joined(&[(
            "main.rs",
            "#[cfg(windows)]use winapi::x;use std::io;fn main(){io::stdin();u8::MAX}",
        )])
        .unwrap();
    }

    #[test]
    fn line_numbers_may_only_be_diagnostics() {
        refused(
            &[("main.rs", "macro_rules!m{()=>{line!()}}fn main(){}")],
            "`line!()` inside a macro",
        );
        refused(
            &[("main.rs", "fn main(){std::panic::Location::caller()}")],
            "`Location::caller()`",
        );
        joined(&[("main.rs", "macro_rules!m{()=>{eprint!(\"{}\",line!())}}fn main(){}")]).unwrap();
    }
}
