//! Gives local variables one-letter names, reusing a name once its last owner is out of use.

use std::collections::{HashMap, HashSet};

use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, File, Ident, Member, Pat};

use super::names::Case;
use super::scopes::{self, Scopes, Variable};
use super::survey::{Kind, Survey};
use super::tokens::spelling;
use super::{alphabet, std_names};

/// Tags the names that are surely variables, so that no other pass takes them for items.
pub fn tag(file: &mut File) {
    let survey = Survey::of(file);
    let mut conditional = Conditional::default();
    conditional.visit_file(file);
    scopes::resolve(file, &|name| !is_doubtful(&survey, name) && !conditional.names.contains(name));
}

/// Whether a pattern or a path that is just `name` may mean something other than a variable.
fn is_doubtful(survey: &Survey, name: &str) -> bool {
    let as_pattern = [Kind::Constant, Kind::Type, Kind::Variant, Kind::Alias];
    let is_capital = name.starts_with(char::is_uppercase);
    // A glob in a block hides the variables outside that block.
    let hides = |glob: &super::uses::Import| !survey.is_only(&glob.target(), Kind::Type);
    let is_hidden = survey.nested_globs.iter().any(hides) || survey.opaque.contains("use");
    let is_item = !survey.kinds(name).is_empty() || std_names::is_item(name);
    survey.opaque.contains(name)
        || survey.nested.contains(name)
        || survey.has(name, &as_pattern)
        || is_capital && (is_item || survey.std_glob)
        || is_hidden && is_item
}

/// The names bound under an attribute: with `#[cfg]`, a use may mean either of two bindings.
#[derive(Default)]
struct Conditional {
    names: HashSet<String>,
    depth: usize,
}

impl Conditional {
    fn under(&mut self, attrs: &[Attribute], visit: impl FnOnce(&mut Self)) {
        self.depth += attrs.len();
        visit(self);
        self.depth -= attrs.len();
    }
}

impl Visit<'_> for Conditional {
    fn visit_local(&mut self, local: &syn::Local) {
        self.under(&local.attrs, |this| visit::visit_local(this, local));
    }

    fn visit_pat_type(&mut self, pat: &syn::PatType) {
        self.under(&pat.attrs, |this| visit::visit_pat_type(this, pat));
    }

    fn visit_field_pat(&mut self, pat: &syn::FieldPat) {
        self.under(&pat.attrs, |this| visit::visit_field_pat(this, pat));
    }

    fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
        self.names.extend((self.depth + pat.attrs.len() > 0).then(|| spelling(&pat.ident)));
        visit::visit_pat_ident(self, pat);
    }
}

/// Replaces the tags with short names.
pub fn shorten(file: &mut File) {
    let survey = Survey::of(file);
    let Scopes { variables, other_uses } =
        scopes::resolve(file, &|name| scopes::tagged(name).is_some());
    let mut wishes = Wishes::default();
    wishes.visit_file(file);
    let is_free = |name: &str| !is_doubtful(&survey, name) && !survey.patterns.contains(name);
    let mut names = vec![String::new(); variables.len()];
    for mut group in overlapping(&variables) {
        group.sort_by_key(|index| !wishes.0.contains_key(index));
        let mut owners = HashMap::<String, Vec<&Variable>>::new();
        for index in group {
            let variable = &variables[index];
            let prefix = if variable.quiet { "_" } else { "" };
            let wish = wishes.0.get(&index).filter(|wish| wish.len() < 3 && !variable.quiet);
            let letters = alphabet::names(Case::Lower).map(|letters| format!("{prefix}{letters}"));
            let fits = |name: &String| {
                !owners
                    .get(name)
                    .is_some_and(|all| all.iter().rev().any(|one| clash(one, variable)))
                    && !other_uses.get(name).is_some_and(|uses| hides(variable, uses))
                    && is_free(name)
            };
            names[index] = wish.cloned().into_iter().chain(letters).find(fits).unwrap_or_default();
            owners.entry(names[index].clone()).or_default().push(variable);
        }
    }
    Untag(names).visit_file_mut(file);
}

/// The variables in groups whose scopes never meet those of another group.
fn overlapping(variables: &[Variable]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = vec![];
    for (index, variable) in variables.iter().enumerate() {
        match groups.last_mut() {
            Some(group) if variables[group[0]].scope.contains(&variable.scope.start) => {
                group.push(index)
            }
            _ => groups.push(vec![index]),
        }
    }
    groups
}

/// Whether any of `uses`, which are in order, lies in the scope of `variable`.
fn hides(variable: &Variable, uses: &[usize]) -> bool {
    let first = uses.partition_point(|&time| time < variable.scope.start);
    uses.get(first).is_some_and(|time| variable.scope.contains(time))
}

fn clash(one: &Variable, other: &Variable) -> bool {
    match one.scope.start.cmp(&other.scope.start) {
        std::cmp::Ordering::Less => hides(other, &one.uses),
        std::cmp::Ordering::Equal => true,
        std::cmp::Ordering::Greater => hides(one, &other.uses),
    }
}

/// For a variable in `field: variable`, the name that allows the shorthand.
#[derive(Default)]
struct Wishes(HashMap<usize, String>);

impl Wishes {
    fn note(&mut self, field: &Member, variable: Option<&Ident>) {
        if let (Member::Named(field), Some(variable)) = (field, variable) {
            self.0.extend(
                scopes::tagged(&spelling(variable)).map(|index| (index, field.to_string())),
            );
        }
    }
}

impl Visit<'_> for Wishes {
    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if let Expr::Path(value) = &field.expr {
            self.note(&field.member, value.path.get_ident());
        }
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        if let Pat::Ident(pat) = &*field.pat {
            self.note(&field.member, Some(&pat.ident));
        }
        visit::visit_field_pat(self, field);
    }
}

struct Untag(Vec<String>);

impl VisitMut for Untag {
    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        if let Some(name) = scopes::tagged(&spelling(ident)).and_then(|index| self.0.get(index)) {
            *ident = Ident::new(name, ident.span());
        }
    }
}
