//! Shortens the names of items, members, fields, macros and lifetimes.
//!
//! All the names of one space that are spelt alike get the same new name, which nothing else in
//! that space has. So each use finds what it found before, unless it was std's: a name that might
//! be is left alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use syn::visit_mut::VisitMut;
use syn::{File, Ident};

use crate::bundling::names::survey::Survey;
use crate::bundling::names::{self, LetterCase, Role, Space, alphabet, std_names};
use crate::bundling::tokens::spelling;

#[derive(Default)]
struct Occurrences {
    count: usize,
    case: Option<LetterCase>,
    fixed: bool,
}

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    let mut tallies = BTreeMap::<(Space, String), Occurrences>::new();
    names::visitor(&survey, |space, role, ident| {
        let tally = tallies.entry((space, spelling(ident))).or_default();
        tally.count += 1;
        match role {
            Role::Declared(case) => tally.case = Some(case),
            Role::Used => {}
            Role::Fixed => tally.fixed = true,
        }
    })
    .visit_file_mut(file);

    let (mut free, kept): (Vec<_>, Vec<_>) =
        tallies.into_iter().partition(|((space, name), tally)| {
            tally.case.is_some() && !tally.fixed && !must_stay(&survey, *space, name)
        });
    // What a type owns shares the type's scope with its members.
    let spaces = |space: Space, name: &str| match space {
        Space::Item if survey.is_owned(name) => vec![Space::Item, Space::Member],
        _ => vec![space],
    };
    let mut taken = HashSet::new();
    for ((space, name), _) in kept {
        taken.extend(spaces(space, &name).into_iter().map(|space| (space, name.clone())));
    }
    // Unparsed code or a glob may bring in names of its own, such as `f64::consts::E`.
    if survey.std_glob || survey.opaque.contains("use") {
        taken.insert((Space::Item, "E".to_owned()));
    }
    free.sort_by_key(|(_, tally)| Reverse(tally.count));
    let mut alphabets = HashMap::new();
    let mut new_names = HashMap::new();
    for ((space, name), tally) in free {
        let case = tally.case.unwrap_or(LetterCase::Lower);
        // The underscore keeps the lints about unused things quiet.
        let prefix = if name.starts_with('_') { "_" } else { "" };
        let alphabet =
            alphabets.entry((space, case, prefix)).or_insert_with(|| alphabet::names(case));
        let mut candidates = alphabet.map(|letters| format!("{prefix}{letters}"));
        let spaces = spaces(space, &name);
        let is_free = |new: &String| spaces.iter().all(|&one| !taken.contains(&(one, new.clone())));
        if let Some(new) = candidates.find(is_free) {
            taken.extend(spaces.iter().map(|&one| (one, new.clone())));
            new_names.insert((space, name), new);
        }
    }

    names::visitor(&survey, |space, _, ident| {
        if let Some(new) = new_names.get(&(space, spelling(ident))) {
            *ident = Ident::new(new, ident.span());
        }
    })
    .visit_file_mut(file);
}

fn must_stay(survey: &Survey, space: Space, name: &str) -> bool {
    let in_macro_glob = survey.opaque.contains("use") && std_names::is_item(name);
    name == "_"
        || match space {
            Space::Item => {
                name == "main" || survey.may_be_std(name) || in_macro_glob || survey.reflects()
            }
            Space::Member => {
                std_names::is_member(name) || std_names::is_item(name) || survey.reflects()
            }
            Space::Field => std_names::is_field(name),
            Space::Macro => std_names::is_item(name),
            Space::Lifetime => false,
        }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn the_commonest_name_comes_first() {
        check(PASSES, "fn one(){two();two()}fn two(){}", "fn b(){a();a()}fn a(){}");
        check(
            PASSES,
            "struct Pair{left:u8}impl Pair{fn new(){}fn flip(self){self.left;Pair::new();Vec::new()}}",
            "struct A{a:u8}impl A{fn a(){}fn b(self){self.a;A::a();Vec::new()}}",
        );
    }

    #[test]
    fn names_that_std_may_own_stay() {
        unchanged(PASSES, "impl S{fn len(self){}}");
        unchanged(PASSES, "struct A{start:u8}");
        unchanged(PASSES, "fn drop(){}");
        unchanged(PASSES, "use std::cmp::*;fn max(){}");
        check(
            PASSES,
            "struct Cell;impl Cell{fn new(){std::cell::Cell::new()}}",
            "struct A;impl A{fn new(){std::cell::Cell::new()}}",
        );
    }

    #[test]
    fn names_that_can_be_seen_stay() {
        unchanged(PASSES, "#[derive(Debug)]struct Pair{left:u8}");
        unchanged(PASSES, "#[no_mangle]fn hook(){}");
        unchanged(PASSES, "fn used(){m!(used)}");
        unchanged(PASSES, "struct Pair;fn main(){type_name::<Pair>()}");
    }
}
