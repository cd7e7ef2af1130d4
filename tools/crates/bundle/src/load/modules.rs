//! Parses a file and fills in each `mod name;` of it, finding modules as rustc does.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprLit, File, ItemMod, Lit, Meta};

use super::loader::{Loader, folder_of};
use super::{builtins, strip};
use crate::source_map::shown;
use crate::tokens::{mentions, spelling};

/// `text` is that of the file at `path`, and the files of its modules are in `folder`.
pub fn load_file(path: &Path, text: &str, folder: &Path, loader: &mut Loader) -> Result<File> {
    loader.within(path, text, |loader, tokens| {
        let mut file = parse(path, tokens, loader)?;
        // Tests have been dropped by now, so the files that they include need not exist.
        if mentions(file.to_token_stream(), builtins::NAMES) {
            let tokens = builtins::expand(file.to_token_stream(), path, loader)?;
            file = parse(path, tokens, loader)?;
        }
        let base = folder_of(path).to_owned();
        let mut modules = Modules { loader, folder: folder.to_owned(), base, outcome: Ok(()) };
        modules.visit_file_mut(&mut file);
        modules.outcome.map(|()| file)
    })
}

fn parse(path: &Path, tokens: TokenStream, loader: &Loader) -> Result<File> {
    let mut file = syn::parse2(tokens).map_err(|error| {
        let is_at_end = error.span().byte_range().is_empty();
        if is_at_end {
            anyhow!("{}: {error}", shown(path))
        } else {
            loader.sources.error(error.span(), error)
        }
    })?;
    strip::run(&mut file);
    Ok(file)
}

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
                return load_file(place, text, folder, self.loader).map(Some);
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
