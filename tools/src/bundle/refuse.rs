//! Finds what no single line of source can do the same way.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Error, File, Ident, Result};

use super::std_names;
use super::survey::{Kind, Survey};
use super::tokens::{is_word, macro_name, spelling};
use super::uses::Import;

/// The judge has only std.
pub fn outside_crates(file: &File) -> Result<()> {
    let survey = Survey::of(file);
    let mut heads = Heads { survey: &survey, outside: None };
    heads.visit_file(file);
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
    fn check(&mut self, head: &Ident, own_kinds: &[Kind]) {
        let (survey, name) = (self.survey, spelling(head));
        let is_known = survey.is_module(&name)
            || survey.has(&name, own_kinds)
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

const SCOPES: &[Kind] =
    &[Kind::Module, Kind::Type, Kind::Trait, Kind::Alias, Kind::Generic, Kind::Import];

impl Visit<'_> for Heads<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        // What is compiled only under some condition, the judge may never see.
        let tokens = item.to_token_stream().into_iter().nth(1);
        if !matches!(tokens, Some(TokenTree::Group(attr)) if is_word(attr.stream().into_iter().next().as_ref(), "cfg"))
        {
            visit::visit_item(self, item);
        }
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if !std_names::is_crate(&spelling(&item.ident)) && item.ident != "self" {
            self.outside.get_or_insert_with(|| item.ident.clone());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let import = Import::of(item);
        match &import.path[..] {
            [name]
                if !import.glob
                    && self.survey.has(&spelling(name), &[Kind::Function, Kind::Import]) => {}
            [name] if std_names::is_item(&spelling(name)) => {}
            [head, ..] => self.check(head, SCOPES),
            [] => {}
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.check(&path.segments[0].ident, SCOPES);
        }
        visit::visit_path(self, path);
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
