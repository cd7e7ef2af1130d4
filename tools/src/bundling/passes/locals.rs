//! Gives local variables one-letter names, reusing a name once its last owner is out of use.

use std::collections::{HashMap, HashSet};

use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, File, Ident, Member, Pat};

use crate::bundling::names::scopes::{self, Scopes, Variable};
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{LetterCase, alphabet, std_names};
use crate::bundling::tokens::spelling;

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
    let hides =
        |glob: &crate::bundling::forms::uses::Import| !survey.is_only(&glob.target(), Kind::Type);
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
            let letters =
                alphabet::names(LetterCase::Lower).map(|letters| format!("{prefix}{letters}"));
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

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::tag, super::shorten];

    #[test]
    fn a_name_is_reused_after_its_last_use() {
        check(PASSES, "fn f(x:u8){let y=x;let z=y;y+z}", "fn f(a:u8){let a=a;let b=a;a+b}");
        check(PASSES, "fn f(x:u8){a(x)}", "fn f(b:u8){a(b)}");
        check(PASSES, "fn f(_x:u8,y:u8){}", "fn f(_a:u8,a:u8){}");
    }

    #[test]
    fn scopes_end_where_rustc_ends_them() {
        check(
            PASSES,
            "fn f(x:u8){if let A(x)|B(x)=x{x}else{x}}",
            "fn f(a:u8){if let A(a)|B(a)=a{a}else{a}}",
        );
        check(
            PASSES,
            "fn f(x:u8){match 1{y if y>x=>0,_=>x}}",
            "fn f(a:u8){match 1{b if b>a=>0,_=>a}}",
        );
    }

    #[test]
    fn captures_and_shorthand_follow() {
        check(
            PASSES,
            r#"fn f(x:u8,w:u8){print!("{x:>w$}{{x}}")}"#,
            r#"fn f(a:u8,b:u8){print!("{a:>b$}{{x}}")}"#,
        );
        check(PASSES, "fn f(long:u8,x:u8){S{long,q:x}}", "fn f(a:u8,q:u8){S{long:a,q}}");
    }

    #[test]
    fn doubtful_names_stay() {
        unchanged(PASSES, "fn f(seen:u8){m!(seen)}");
        unchanged(PASSES, r#"fn f(seen:u8){m!("{seen}")}"#);
        unchanged(PASSES, "const low:u8=1;fn f(){match 1{low|None=>{}}}");
        unchanged(PASSES, "fn f(){#[cfg(unix)]let mode=1;mode}");
    }
}
