//! Imports all of `std::io`, where that is shorter than naming what is used of it.

use std::collections::HashSet;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{File, Item, parse_quote};

use super::mergeable;
use crate::bundling::forms::uses::{self, Import};
use crate::bundling::names::std_names;
use crate::bundling::names::survey::Survey;
use crate::bundling::print;
use crate::bundling::tokens::spelling;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    let imported: HashSet<String> = file.items.iter().filter_map(from_io).collect();
    if !allows_glob(&survey, &imported) {
        return;
    }
    let mut candidate = file.clone();
    candidate.items.retain(|item| from_io(item).is_none());
    candidate.items.push(parse_quote! { use std::io::*; });
    DropPrefix(&Survey::of(&candidate)).visit_file_mut(&mut candidate);
    if size(&candidate) < size(file) {
        *file = candidate;
    }
}

/// The name in `use std::io::name;`.
fn from_io(item: &Item) -> Option<String> {
    let Item::Use(item) = item else { return None };
    let import = Import::of(item);
    let is_plain = item.attrs.is_empty() && !import.glob && import.alias.is_none();
    let in_io = matches!(&import.path[..], [std, io, _] if std == "std" && io == "io");
    (is_plain && in_io).then(|| import.target())
}

fn size(file: &File) -> usize {
    let mut file = file.clone();
    uses::merge(&mut file);
    print::compact(file.to_token_stream()).len()
}

/// The glob hides the prelude's `Result`, and brings the stream traits into scope.
fn allows_glob(survey: &Survey, imported: &HashSet<String>) -> bool {
    let is_called = |member: &str| survey.words.contains(member) || member == "write_fmt";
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
    !survey.has_modules()
        && !survey.opaque.contains("use")
        && survey.kinds("std").is_empty()
        && !survey.words.contains("Result")
        && !survey.imports.iter().any(|import| import.glob)
        && !survey.patterns.iter().any(may_be_captured)
        && !std_names::IO_TRAITS.iter().any(changes_calls)
}

struct DropPrefix<'a>(&'a Survey);

impl VisitMut for DropPrefix<'_> {
    /// With a qualified `Self`, the path would need its position moved too.
    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        if expr.qself.is_none() {
            self.visit_path_mut(&mut expr.path);
        }
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        if ty.qself.is_none() {
            self.visit_path_mut(&mut ty.path);
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        let names: Vec<String> = path.segments.iter().map(|it| spelling(&it.ident)).collect();
        if let ([std, io, name, ..], None) = (&names[..], path.leading_colon)
            && std == "std"
            && io == "io"
            && self.0.kinds(name).is_empty()
            && [&self.0.opaque, &self.0.patterns, &self.0.nested]
                .iter()
                .all(|it| !it.contains(name))
        {
            path.segments = std::mem::take(&mut path.segments).into_iter().skip(2).collect();
        }
        visit_mut::visit_path_mut(self, path);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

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
