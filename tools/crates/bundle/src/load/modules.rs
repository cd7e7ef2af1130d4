//! Fills in each `mod name;` of one file, finding modules as rustc does.

use std::path::{Path, PathBuf};

use anyhow::Result;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprLit, File, ItemMod, Lit, Meta};

use super::{Loader, folder_of, shown, strip};
use crate::tokens::{mentions, spelling};

/// `file` is at `path`, and the files of its modules are in `folder`.
pub fn fill(mut file: File, path: &Path, folder: &Path, loader: &mut Loader) -> Result<File> {
    let (folder, base) = (folder.to_owned(), folder_of(path).to_owned());
    let mut modules = Modules { loader, folder, base, outcome: Ok(()) };
    modules.visit_file_mut(&mut file);
    modules.outcome.map(|()| file)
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
