//! Reads a program's files into one syntax tree.

mod builtins;
mod exports;
mod link;
pub mod loader;
mod member;
mod modules;
pub mod nesting;
pub mod settings;
pub mod strip;

use anyhow::{Context, Result, ensure};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::File;

use self::loader::{Loader, folder_of};
use self::member::Member;
use crate::project::{Crate, Project, ReadFile};
use crate::source_map::{SourceMap, shown};
use crate::tokens::mentions;

pub struct Loaded {
    pub file: File,
    pub sources: SourceMap,
    /// Each with its name and its index in the project.
    pub libraries: Vec<(String, usize)>,
    pub exported_rules: TokenStream,
}

/// The program, with the libraries that it names and those that they name.
pub fn program(project: &Project, read: ReadFile, depth: usize) -> Result<Loaded> {
    let mut loader = Loader::new(project, read, depth);
    // This list grows as libraries are named, and `members` follows it.
    let mut named = vec![(String::new(), 0)];
    let mut members = vec![];
    while let Some((name, index)) = named.get(members.len()).cloned() {
        let Crate { root, dependencies, .. } = &project.crates[index];
        let text =
            loader.read(root)?.with_context(|| format!("there is no file {}", shown(root)))?;
        loader.owner = index;
        let file = modules::load_file(root, &text, folder_of(root), &mut loader)?;
        let says = |word: &str| mentions(file.to_token_stream(), &[word]);
        ensure!(
            index > 0 || says("main"),
            "{} has no `fn main`; name the program's root file",
            shown(root)
        );
        for (library, used) in dependencies.iter().filter(|(library, _)| says(library)) {
            ensure!(syn::parse_str::<Ident>(library).is_ok(), "`{library}` is not a crate's name");
            if named.iter().all(|(_, known)| known != used) {
                named.push((library.clone(), *used));
            }
        }
        members.push(Member { name, index, file, dependencies });
    }
    let located = |error: syn::Error| loader.sources.error(error.span(), error);
    if project.configuration.is_some() {
        settings::apply_in_exports(&mut members, project).map_err(located)?;
    }
    let (file, exported_rules) = link::join(members).map_err(located)?;
    Ok(Loaded { file, sources: loader.sources, libraries: named.split_off(1), exported_rules })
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
        let root = r#"#[path="a.rs"]mod a;"#.repeat(super::loader::MAX_FILES);
        refused(&[("main.rs", &root), ("a.rs", "")], "more than 1000 files");
    }
}
