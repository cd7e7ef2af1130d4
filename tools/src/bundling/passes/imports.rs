//! Chooses between importing a name from std and writing out its path.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, parse_quote};

use super::mergeable;
use crate::bundling::forms::uses::{self, Import};
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{self, Role, Space, std_names};
use crate::bundling::print;
use crate::bundling::tokens::spelling;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    if survey.has_modules() || survey.opaque.contains("use") || !survey.kinds("std").is_empty() {
        return;
    }
    let mut counts = HashMap::<(Space, String), usize>::new();
    names::visitor(&survey, |space, role, ident| {
        *counts.entry((space, spelling(ident))).or_default() += usize::from(role == Role::Used);
    })
    .visit_file_mut(file);
    let count = |space, name: &str| counts.get(&(space, name.to_owned())).copied().unwrap_or(0);
    let is_called =
        |member: &str| count(Space::Member, member) > 0 || survey.opaque.contains(member);

    let mut imports: Vec<Import> = file.items.iter().filter_map(from_std).collect();
    let mut dropped = HashMap::new();
    for import in imports.clone() {
        let name = import.target();
        let is_head = survey
            .imports
            .iter()
            .any(|other| other.path.first().is_some_and(|first| *first == name));
        let is_needed = !is_plain(&survey, &name)
            || !survey.is_only(&name, Kind::Import)
            || !std_names::is_item(&name)
            || count(Space::Macro, &name) > 0
            || std_names::trait_members(&name).any(is_called);
        let others: Vec<Import> =
            imports.iter().filter(|other| **other != import).cloned().collect();
        let prefix: usize =
            import.path.iter().rev().skip(1).map(|name| spelling(name).len() + 2).sum();
        if !is_needed
            && !is_head
            && length(&others) + prefix * count(Space::Item, &name) < length(&imports)
        {
            dropped.insert(name, import);
            imports = others;
        }
    }
    file.items.retain(|item| from_std(item).is_none_or(|import| imports.contains(&import)));
    EditPaths(|path: &mut Vec<Ident>| {
        if let Some(import) = dropped.get(&spelling(&path[0])) {
            path.splice(..1, import.path.clone());
        }
    })
    .visit_file_mut(file);

    if allows_io_glob(&survey, &imports, &is_called) {
        let mut candidate = file.clone();
        import_all_of_io(&mut candidate, &survey);
        if size(&candidate) < size(file) {
            *file = candidate;
        }
    }
}

/// An import like `use std::a::b;`.
fn from_std(item: &Item) -> Option<Import> {
    let Item::Use(item) = item else { return None };
    let import = Import::of(item);
    let is_plain = item.attrs.is_empty() && !import.glob && import.alias.is_none();
    (is_plain && import.path.len() > 1 && import.path[0] == "std").then_some(import)
}

/// Whether no variable or macro has a say in what `name` means.
fn is_plain(survey: &Survey, name: &str) -> bool {
    !survey.opaque.contains(name)
        && !survey.patterns.contains(name)
        && !survey.nested.contains(name)
}

fn length(imports: &[Import]) -> usize {
    let tree = uses::merged(&imports.iter().collect::<Vec<_>>(), 0);
    if imports.is_empty() { 0 } else { print::compact(quote::quote!(use #tree;)).len() }
}

fn size(file: &File) -> usize {
    let mut file = file.clone();
    uses::merge(&mut file);
    print::compact(file.to_token_stream()).len()
}

/// The glob hides the prelude's `Result`, and brings the stream traits into scope.
fn allows_io_glob(survey: &Survey, at_root: &[Import], is_called: &dyn Fn(&str) -> bool) -> bool {
    let from_io = |import: &&Import| import.path.len() == 3 && import.path[1] == "io";
    let imported: HashSet<String> = at_root.iter().filter(from_io).map(Import::target).collect();
    let changes_calls = |name: &&str| {
        let is_taken = !survey.kinds(name).is_empty() || survey.nested.contains(*name);
        let mut members = std_names::trait_members(name);
        !imported.contains(*name)
            && (is_taken
                || members
                    .any(|member| is_called(member) && mergeable::has_rival(survey, name, member)))
    };
    let may_be_captured = |name: &String| {
        name.starts_with(char::is_uppercase) && name != "None" && std_names::is_item(name)
    };
    !survey.words.contains("Result")
        && !survey.imports.iter().any(|import| import.glob)
        && !survey.patterns.iter().any(may_be_captured)
        && !std_names::IO_TRAITS.iter().any(changes_calls)
}

fn import_all_of_io(file: &mut File, survey: &Survey) {
    let in_io = |path: &[Ident]| path.len() > 2 && path[0] == "std" && path[1] == "io";
    file.items.retain(|item| {
        from_std(item).is_none_or(|import| import.path.len() > 3 || !in_io(&import.path))
    });
    file.items.push(parse_quote!(
        use std::io::*;
    ));
    let taken = Survey::of(file);
    EditPaths(|path: &mut Vec<Ident>| {
        if in_io(path)
            && taken.kinds(&spelling(&path[2])).is_empty()
            && is_plain(survey, &spelling(&path[2]))
        {
            path.drain(..2);
        }
    })
    .visit_file_mut(file);
}

/// Adds or removes names at the front of paths.
struct EditPaths<F>(F);

impl<F: Fn(&mut Vec<Ident>)> EditPaths<F> {
    fn edit(&self, path: &mut syn::Path) {
        if path.leading_colon.is_some() {
            return;
        }
        let mut names: Vec<Ident> =
            path.segments.iter().map(|segment| segment.ident.clone()).collect();
        self.0(&mut names);
        let mut old = take(&mut path.segments).into_iter().rev();
        let new = names.into_iter().rev().map(|name| old.next().unwrap_or_else(|| name.into()));
        path.segments = new.collect::<Vec<_>>().into_iter().rev().collect();
    }

    fn qualified(&mut self, qself: &mut Option<syn::QSelf>, path: &mut syn::Path) {
        let before = path.segments.len();
        self.visit_path_mut(path);
        if let Some(qself) = qself {
            qself.position = qself.position + path.segments.len() - before;
            self.visit_type_mut(&mut qself.ty);
        }
    }
}

impl<F: Fn(&mut Vec<Ident>)> VisitMut for EditPaths<F> {
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_macro_mut(&mut self, _: &mut syn::Macro) {}

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        self.edit(path);
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        self.qualified(&mut expr.qself, &mut expr.path);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        self.qualified(&mut ty.qself, &mut ty.path);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn a_name_used_once_is_written_out() {
        check(PASSES, "use std::rc::Rc;fn f(){Rc::new(1)}", "fn f(){std::rc::Rc::new(1)}");
        unchanged(PASSES, "use std::rc::Rc;fn f(){Rc::new(Rc::new(1))}");
        unchanged(PASSES, "use std::rc::Rc;fn f(){m!(Rc)}");
    }

    #[test]
    fn a_trait_stays_for_its_methods() {
        unchanged(PASSES, "use std::ops::Add;fn f(){1.add(2)}");
    }

    #[test]
    fn io_is_imported_whole_if_nothing_clashes() {
        check(
            PASSES,
            "use std::io::Read;fn f(){std::io::stdin().bytes()}",
            "use std::io::*;fn f(){stdin().bytes()}",
        );
        unchanged(PASSES, "use std::io::Read;fn f()->Result<A,B>{std::io::stdin().bytes()}");
    }
}
