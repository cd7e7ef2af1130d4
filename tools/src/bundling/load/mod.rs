//! Reads a program's files into one syntax tree, finding modules as rustc does.

mod builtins;
pub mod nesting;
pub mod strip;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprLit, File, Item, ItemMod, Lit, Meta, parse_quote};

use crate::bundling::Read;
use crate::bundling::tokens::{is_punct, mentions, refill, spelling};
use crate::problem::printable;

pub const MAX_SOURCE_BYTES: usize = 4 << 20;
const MAX_FILES: usize = 1000;
const MAX_FILE_DEPTH: usize = 32;

/// The files that spans point into.
#[derive(Default)]
pub struct FileNames(HashMap<String, String>);

impl FileNames {
    pub fn error(&self, span: Span, message: impl Display) -> anyhow::Error {
        let file = self.0.get(&span.file()).map_or("the program", String::as_str);
        located(file, span, message)
    }
}

pub fn located(file: &str, span: Span, message: impl Display) -> anyhow::Error {
    let start = span.start();
    anyhow!("{file}:{}:{}: {}", start.line, start.column + 1, printable(&message.to_string()))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn program(root: &Path, read: Read, crates: &[(&str, &str)]) -> Result<(File, FileNames)> {
    let mut loader =
        Loader { read, sources: FileNames::default(), open: vec![], files: 0, bytes: 0 };
    let text = loader.read(root)?.with_context(|| format!("there is no file {}", shown(root)))?;
    let mut file = loader.file(root, &text, folder_of(root))?;
    let (mut waiting, mut linked) = (crates.to_vec(), vec![]);
    // Libraries may use each other, in any order.
    while let Some(index) =
        waiting.iter().position(|(name, _)| mentions(file.to_token_stream(), &[name]))
    {
        let (name, text) = waiting.remove(index);
        let folder = library_folder(name);
        let name: Ident =
            syn::parse_str(name).map_err(|_| anyhow!("`{name}` is not a crate's name"))?;
        let library = loader.file(&folder.join("lib.rs"), text, &folder)?;
        let library = reroot(library.to_token_stream(), &name);
        file.items.insert(0, parse_quote!(#[macro_use] mod #name { #library }));
        linked.push(name);
    }
    linked.iter().for_each(|name| Link(name).visit_file_mut(&mut file));
    Ok((file, loader.sources))
}

/// The folder in which `read` is asked for the modules of a library.
pub fn library_folder(name: &str) -> PathBuf {
    format!("<{name}>").into()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub struct Loader<'a> {
    read: Read<'a>,
    pub sources: FileNames,
    /// The files that are being loaded, outermost first.
    open: Vec<PathBuf>,
    files: usize,
    bytes: usize,
}

impl Loader<'_> {
    pub fn read(&mut self, path: &Path) -> Result<Option<String>> {
        let Some(text) = (self.read)(path)? else { return Ok(None) };
        self.files += 1;
        self.bytes += text.len();
        ensure!(self.files <= MAX_FILES, "the program has more than {MAX_FILES} files");
        ensure!(
            self.bytes <= MAX_SOURCE_BYTES,
            "with {}, the program is larger than the limit of {MAX_SOURCE_BYTES} bytes",
            shown(path)
        );
        Ok(Some(text))
    }

    /// Runs `job` on the tokens of a file, which may not lead back to that file.
    pub fn within<T>(
        &mut self,
        path: &Path,
        text: &str,
        job: impl FnOnce(&mut Self, TokenStream) -> Result<T>,
    ) -> Result<T> {
        let name = shown(path);
        ensure!(!self.open.iter().any(|open| open == path), "{name} includes itself");
        ensure!(
            self.open.len() < MAX_FILE_DEPTH,
            "{name}: files nest deeper than {MAX_FILE_DEPTH} levels; does one include itself?"
        );
        let tokens = lex(text).map_err(|error| located(&name, error.span(), error))?;
        if let Some(token) = tokens.clone().into_iter().next() {
            self.sources.0.insert(token.span().file(), name);
        }
        self.open.push(path.to_owned());
        let outcome = job(self, tokens);
        self.open.pop();
        outcome
    }

    /// `folder` is where the files of its modules are.
    fn file(&mut self, path: &Path, text: &str, folder: &Path) -> Result<File> {
        self.within(path, text, |loader, tokens| {
            let mut file = loader.parse(path, tokens)?;
            // Only now, so that what tests include need not exist.
            if mentions(file.to_token_stream(), builtins::NAMES) {
                let tokens = builtins::expand(file.to_token_stream(), path, loader)?;
                file = loader.parse(path, tokens)?;
            }
            let (folder, base) = (folder.to_owned(), folder_of(path).to_owned());
            let mut modules = Modules { loader, folder, base, outcome: Ok(()) };
            modules.visit_file_mut(&mut file);
            modules.outcome.map(|()| file)
        })
    }

    fn parse(&self, path: &Path, tokens: TokenStream) -> Result<File> {
        let mut file = syn::parse2(tokens).map_err(|error| {
            let at_end = error.span().byte_range().is_empty();
            match at_end {
                true => anyhow!("{}: {error}", shown(path)),
                false => self.sources.error(error.span(), error),
            }
        })?;
        strip::run(&mut file);
        Ok(file)
    }
}

pub fn lex(text: &str) -> syn::Result<TokenStream> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let shebang = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let tokens = text[start..].parse().map_err(|error: proc_macro2::LexError| {
        syn::Error::new(error.span(), "unmatched bracket or quote, or text that is not Rust")
    })?;
    nesting::check(&tokens)?;
    Ok(tokens)
}

/// Fills in each `mod name;` of one file.
struct Modules<'a, 'b> {
    loader: &'a mut Loader<'b>,
    folder: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
    outcome: Result<()>,
}

impl Modules<'_, '_> {
    /// `None` for a missing file that only some builds need.
    fn load(&mut self, module: &ItemMod, path: Option<PathBuf>) -> Result<Option<File>> {
        let name = spelling(&module.ident);
        let folder = self.folder.join(&name);
        let places = match &path {
            Some(path) => vec![path.clone()],
            None => vec![self.folder.join(format!("{name}.rs")), folder.join("mod.rs")],
        };
        let mut found = vec![];
        for place in &places {
            found.extend(self.loader.read(place)?.map(|text| (place, text)));
        }
        let places: Vec<String> = places.iter().map(|place| shown(place)).collect();
        let problem = match &found[..] {
            [(place, text)] => {
                let folder = path.as_deref().map_or(&*folder, folder_of);
                return self.loader.file(place, text, folder).map(Some);
            }
            [] if strip::is_conditional(&module.attrs) => return Ok(None),
            [] => format!("module `{name}` has no file; expected {}", places.join(" or ")),
            _ => format!("module `{name}` has two files, {}", places.join(" and ")),
        };
        Err(self.loader.sources.error(module.ident.span(), problem))
    }
}

impl VisitMut for Modules<'_, '_> {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if self.outcome.is_err() {
            return;
        }
        let path = take_path(module).map(|path| self.base.join(path));
        let conditional =
            |meta: &Meta| meta.path().is_ident("cfg_attr") && mentions(quote!(#meta), &["path"]);
        if module.attrs.iter().any(|attr| conditional(&attr.meta)) {
            let problem = "this module's file depends on the target; give it one `#[path]`";
            self.outcome = Err(self.loader.sources.error(module.ident.span(), problem));
        } else if module.content.is_some() {
            let outer = (self.folder.clone(), self.base.clone());
            self.folder = path.unwrap_or_else(|| self.folder.join(spelling(&module.ident)));
            self.base = self.folder.clone();
            visit_mut::visit_item_mod_mut(self, module);
            (self.folder, self.base) = outer;
        } else {
            self.outcome = self.load(module, path).map(|file| {
                if let Some(file) = file {
                    module.attrs.extend(file.attrs);
                    module.content = Some((Default::default(), file.items));
                    module.semi = None;
                }
            });
        }
    }
}

fn take_path(module: &mut ItemMod) -> Option<String> {
    let index = module.attrs.iter().position(|attr| attr.path().is_ident("path"))?;
    match &module.attrs.remove(index).meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

/// Turns a library's `crate::` into `crate::name::`.
fn reroot(tokens: TokenStream, name: &Ident) -> TokenStream {
    let mut tokens = tokens.into_iter().peekable();
    let mut out = TokenStream::new();
    while let Some(token) = tokens.next() {
        out.extend(match &token {
            TokenTree::Group(group) => refill(group, reroot(group.stream(), name)).into(),
            TokenTree::Ident(word) if word == "crate" && is_punct(tokens.peek(), ':') => {
                quote!(#word::#name)
            }
            _ => TokenStream::from(token),
        });
    }
    out
}

/// Makes a library that has become a module visible wherever the crate was.
struct Link<'a>(&'a Ident);

impl VisitMut for Link<'_> {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        let name = self.0;
        let Some((_, items)) = &mut module.content else { return };
        let mut own = items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        if own.any(|item| mentions(item.to_token_stream(), &[&name.to_string()])) {
            items.push(parse_quote!(use crate::#name;));
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::ExternCrate(library) if library.ident == *self.0 => {
                let name = self.0;
                let alias = library.rename.as_ref().map_or(quote!(_), |(_, alias)| quote!(#alias));
                *item = parse_quote!(use crate::#name as #alias;);
            }
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if path.segments[0].ident == *self.0 {
            path.leading_colon = None;
        }
        visit_mut::visit_path_mut(self, path);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::testing::{joined, refused};

    #[test]
    fn modules_are_found_where_rustc_looks() {
        let files = [
            ("main.rs", "mod a;fn main(){}"),
            ("a.rs", r#"mod b;#[path="x.rs"]mod c;mod d{mod e;}"#),
            ("a/b/mod.rs", "struct B;"),
            ("x.rs", "mod f;"),
            ("f.rs", "struct F;"),
            ("a/d/e.rs", ""),
        ];
        assert_eq!(
            joined(&files).unwrap(),
            "mod a{mod b{struct B;}mod c{mod f{struct F;}}mod d{mod e{}}}fn main(){}"
        );
    }

    #[test]
    fn a_bom_a_shebang_and_crlf_are_not_code() {
        let source = "\u{feff}#!/bin/run\r\nfn main(){\"a\r\nb\"}\r\n";
        assert_eq!(joined(&[("main.rs", source)]).unwrap(), r#"fn main(){"a\nb"}"#);
    }

    #[test]
    fn errors_name_the_place() {
        refused(
            &[("main.rs", "\nmod a;")],
            "main.rs:2:5: module `a` has no file; expected a.rs or a/mod.rs",
        );
        refused(&[("main.rs", "mod a;"), ("a.rs", ""), ("a/mod.rs", "")], "two files");
        refused(&[("main.rs", "mod a;"), ("a.rs", "\nfn 1(){}")], "a.rs:2:4: expected");
        refused(&[("main.rs", "fn main(){")], "main.rs:1:10: unmatched bracket");
        refused(&[("main.rs", r#"#[path="main.rs"]mod a;"#)], "main.rs includes itself");
        refused(&[("lib.rs", "")], "no `fn main`");
    }

    #[test]
    fn the_number_of_files_is_limited() {
        let root = r#"#[path="a.rs"]mod a;"#.repeat(super::MAX_FILES);
        refused(&[("main.rs", &root), ("a.rs", "")], "more than 1000 files");
    }
}
