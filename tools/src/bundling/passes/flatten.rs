//! Moves the items of all modules to the root, if that surely changes no name's meaning.

use std::mem::take;

use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, Visibility, parse_quote};

use super::mergeable;
use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::names::survey::Survey;
use crate::bundling::tokens::spelling;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    if !survey.has_modules() || !mergeable::check(file, &survey) {
        return;
    }
    hoist(take(&mut file.items), &mut file.items);
    items::edit_lists(file, |items| items.retain_mut(|item| localise(&survey, item)));
    let mut imports = vec![];
    file.items.retain(|item| {
        let Item::Use(item) = item else { return true };
        let import = Import::of(item);
        let is_new = !imports.contains(&import);
        imports.push(import);
        is_new
    });
    Unqualify(&survey).visit_file_mut(file);
}

/// Keeps the order, in which macros become visible.
fn hoist(items: Vec<Item>, root: &mut Vec<Item>) {
    for item in items {
        match item {
            Item::Mod(module) => hoist(module.content.unwrap_or_default().1, root),
            item => root.push(item),
        }
    }
}

/// Whether a bare `name` could be taken for a variable or an item of some block.
fn may_be_hidden(survey: &Survey, name: &str) -> bool {
    let is_variable = survey.patterns.contains(name) || survey.opaque.contains(name);
    is_variable && name.starts_with(char::is_lowercase)
}

/// Drops the modules from an import's path. False if nothing is left to import.
fn localise(survey: &Survey, item: &mut Item) -> bool {
    let Item::Use(item) = item else { return true };
    let mut import = Import::of(item);
    let is_module = |name: &&Ident| survey.is_module(&spelling(name));
    let modules = import.path.iter().take_while(is_module).count();
    if modules > 0 {
        // The last name can be a function's as well as its module's.
        import.path.drain(..modules.min(import.path.len() - usize::from(!import.glob)));
    }
    item.vis = Visibility::Inherited;
    item.tree = import.tree();
    let is_renamed = import.alias.as_ref().is_some_and(|alias| alias != "_");
    import.path.len() + usize::from(import.glob || is_renamed) > 1
}

struct Unqualify<'a>(&'a Survey);

impl Unqualify<'_> {
    /// Returns by how many names the path became shorter.
    fn shorten(&self, path: &mut syn::Path) -> usize {
        let qualifiers = path.segments.iter().take(path.segments.len() - 1);
        let mut modules =
            qualifiers.take_while(|name| self.0.is_module(&spelling(&name.ident))).count();
        if modules > 0 && may_be_hidden(self.0, &spelling(&path.segments[modules].ident)) {
            modules -= 1;
            path.segments[modules] = parse_quote!(crate);
        }
        path.segments = take(&mut path.segments).into_iter().skip(modules).collect();
        modules
    }

    fn qualified(&self, qself: &mut Option<syn::QSelf>, path: &mut syn::Path) {
        if let Some(qself) = qself.as_mut().filter(|qself| qself.position > 0) {
            qself.position -= self.shorten(path);
        }
    }
}

impl VisitMut for Unqualify<'_> {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        // What follows `<Type>` has a leading `::`, and names no module.
        if path.leading_colon.is_none() {
            self.shorten(path);
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        self.qualified(&mut expr.qself, &mut expr.path);
        visit_mut::visit_expr_path_mut(self, expr);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        self.qualified(&mut ty.qself, &mut ty.path);
        visit_mut::visit_type_path_mut(self, ty);
    }

    fn visit_visibility_mut(&mut self, vis: &mut Visibility) {
        if matches!(vis, Visibility::Restricted(_)) {
            *vis = parse_quote!(pub(crate));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::check;

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn paths_lose_their_modules() {
        check(
            PASSES,
            "mod a{pub mod b{pub fn f(){super::g()}}fn g(){}}fn main(){a::b::f()}",
            "pub fn f(){g()}fn g(){}fn main(){f()}",
        );
        check(
            PASSES,
            "mod f{pub fn f(){}pub struct S;}use f::{f,S as T};",
            "pub fn f(){}pub struct S;use S as T;",
        );
        check(
            PASSES,
            "mod a{pub trait T{}}fn f(){<u8 as a::T>::g()}",
            "pub trait T{}fn f(){<u8 as T>::g()}",
        );
    }

    #[test]
    fn imports_are_kept_once() {
        check(PASSES, "use std::rc::Rc;mod a{use std::rc::Rc;}", "use std::rc::Rc;");
    }
}
