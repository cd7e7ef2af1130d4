//! Reads a program's files into one syntax tree.

mod builtins;
mod exports;
mod link;
mod modules;
pub mod nesting;
pub mod settings;
pub mod strip;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use kipagen_printable::printable;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::File;
use unicode_normalization::UnicodeNormalization;

use self::link::Member;
use crate::project::Settings;
use crate::tokens::{mentions, spelling, with_tokens};
use crate::{Project, Read};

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

pub struct Loaded {
    pub file: File,
    pub names: FileNames,
    pub libraries: Vec<(String, usize)>,
}

/// The crate `root`, with the libraries that it names and those that they name.
pub fn program(project: &Project, root: usize, read: Read, depth: usize) -> Result<Loaded> {
    let (sources, open) = (FileNames::default(), vec![]);
    let mut loader = Loader { read, depth, settings: None, sources, open, files: 0, bytes: 0 };
    let (mut named, mut members) = (vec![(String::new(), root)], vec![]);
    while let Some((name, index)) = named.get(members.len()).cloned() {
        let this = &project.crates[index];
        let path = &this.root;
        let text =
            loader.read(path)?.with_context(|| format!("there is no file {}", shown(path)))?;
        loader.settings = this.settings.as_ref();
        let file = loader.file(path, &text, folder_of(path))?;
        let says = |word: &str| mentions(file.to_token_stream(), &[word]);
        ensure!(
            index > 0 || says("main"),
            "{} has no `fn main`; name the program's root file",
            shown(path)
        );
        for used in this.dependencies.iter().filter(|(name, _)| says(name)) {
            ensure!(syn::parse_str::<Ident>(&used.0).is_ok(), "`{}` is not a crate's name", used.0);
            if named.iter().all(|known| known.1 != used.1) {
                named.push(used.clone());
            }
        }
        members.push(Member { name, index, file, dependencies: &this.dependencies });
    }
    let located = |error: syn::Error| loader.sources.error(error.span(), error);
    if project.crates[root].settings.is_some() {
        settings::apply_in_exports(&mut members, project).map_err(located)?;
    }
    let file = link::join(members).map_err(located)?;
    Ok(Loaded { file, names: loader.sources, libraries: named.split_off(1) })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub struct Loader<'a> {
    read: Read<'a>,
    /// What the stack has room for.
    depth: usize,
    /// Those of the crate that is being loaded.
    settings: Option<&'a Settings>,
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
        let mut tokens = lex(&name, text, self.depth)?;
        if !text.is_ascii() {
            tokens = composed(tokens);
        }
        if let Some(token) = tokens.clone().into_iter().next() {
            self.sources.0.insert(token.span().file(), name);
        }
        if let Some(own) = self.settings {
            tokens = settings::apply(tokens, own);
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
            modules::fill(file, path, folder, loader)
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

/// With one spelling for each name, as rustc sees it.
fn composed(tokens: TokenStream) -> TokenStream {
    let compose = |token| match token {
        TokenTree::Group(group) => with_tokens(&group, composed(group.stream())),
        TokenTree::Ident(name) if !name.to_string().is_ascii() => {
            Ident::new(&spelling(&name).nfc().collect::<String>(), name.span()).into()
        }
        other => other,
    };
    tokens.into_iter().map(compose).collect()
}

/// `depth` is what the stack has room for.
pub fn lex(name: &str, text: &str, depth: usize) -> Result<TokenStream> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let shebang = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let tokens = text[start..].parse().map_err(|error: proc_macro2::LexError| {
        located(name, error.span(), "unmatched bracket or quote, or text that is not Rust")
    })?;
    let needed = nesting::depth(&tokens).map_err(|error| located(name, error.span(), error))?;
    ensure!(needed <= depth, nesting::NeedsStack);
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use crate::tests::{joined, refused};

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
