//! Whether code keeps its meaning when the bundle is compiled in another edition than its own.
//!
//! Between two neighbouring editions, rustc's migration lints tell. They run in the older one.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use quote::ToTokens;
use syn::Item;

use super::compiler::{Compiler, Diagnostics, NO_LINTS};
use super::draft::{DraftBundle, Kept};
use super::fragments;
use crate::program::Program;
use crate::source_map::TokenOrigin;
use crate::tokens::{for_each_leaf, is_punct, is_word};

const YEARS_APART: u16 = 3;

/// Migration lints that say nothing about meaning. Any other is believed, even one that is newer
/// than this list.
const IGNORED: [&str; 6] = [
    // These only decide whether code compiles, which the bundle has been seen to.
    "impl_trait_overcaptures",
    "keyword_idents_2018",
    "keyword_idents_2024",
    "static_mut_refs",
    // So does `unsafe_op_in_unsafe_fn`, which is reported under this code.
    "E0133",
    // This one flags every `$name:expr`. `fragments` finds those that matter.
    "edition_2024_expr_fragment_specifier",
];

/// Why a crate can't be trusted to keep its meaning.
pub enum Obstacle<'a> {
    Differs {
        origin: TokenOrigin<'a>,
        cause: String,
    },
    /// The lints could not run, since neither the bundle nor the crate compiles in `edition`.
    Unchecked {
        owner: usize,
        edition: u16,
        diagnostics: Diagnostics,
    },
}

/// `judge` is the edition in which the bundle is compiled.
pub fn obstacle<'a>(
    draft: &DraftBundle<'a>,
    judge: u16,
    compiler: &mut Compiler,
) -> Result<Option<Obstacle<'a>>> {
    for (older, crates) in steps(draft, judge) {
        let mut obstacle = by_lints(draft, older, &crates, compiler)?;
        if obstacle.is_none() {
            let origin = fragments::changed_rule(draft, older + YEARS_APART, &crates, compiler)?;
            obstacle = origin.map(|origin| Obstacle::Differs {
                origin,
                cause: format!(
                    "this rule of a macro takes arguments in edition {} that it leaves to later \
                     rules in {older}",
                    older + YEARS_APART
                ),
            });
        }
        if obstacle.is_some() {
            return Ok(obstacle);
        }
    }
    Ok(None)
}

/// For each edition, the crates in the bundle that move between it and the next, in either direction.
fn steps(draft: &DraftBundle, judge: u16) -> BTreeMap<u16, Vec<usize>> {
    let mut steps = BTreeMap::<u16, Vec<usize>>::new();
    for index in draft.program.crates() {
        let own = draft.program.project.crates[index].edition;
        if own != judge && !draft.kept_of(index).is_empty() {
            for older in (own.min(judge)..own.max(judge)).step_by(YEARS_APART.into()) {
                steps.entry(older).or_default().push(index);
            }
        }
    }
    steps
}

fn by_lints<'a>(
    draft: &DraftBundle<'a>,
    older: u16,
    crates: &[usize],
    compiler: &mut Compiler,
) -> Result<Option<Obstacle<'a>>> {
    let lints = format!("--force-warn=rust-{}-compatibility", older + YEARS_APART);
    let program = draft.program;

    // In the bundle, the lints also see a library's macros where the program expands them.
    let diagnostics = compiler.check_bundle(&draft.text, older, &[NO_LINTS, &lints])?;
    if diagnostics.is_accepted {
        return Ok(first_difference(program, &diagnostics, |lint| {
            draft.origins(lint).into_iter().find(|origin| crates.contains(&origin.owner))
        }));
    }
    // Other crates in the bundle need a newer edition, so each of these is checked apart.
    for &owner in crates {
        let diagnostics = compiler.check_crate(program, owner, older, &[&lints])?;
        if !diagnostics.is_accepted {
            return Ok(Some(Obstacle::Unchecked { owner, edition: older, diagnostics }));
        }
        let kept = draft.kept_of(owner);
        let obstacle = first_difference(program, &diagnostics, |lint| kept.origin(lint))
            .or_else(|| into_iter_in_export(program, &kept));
        if obstacle.is_some() {
            return Ok(obstacle);
        }
    }
    Ok(None)
}

/// When a library is checked apart, no lint sees its macros where other crates expand them. Of all
/// that the lints look for, only `.into_iter()` gives another value, so that is not let through.
fn into_iter_in_export<'a>(program: &'a Program, kept: &Kept) -> Option<Obstacle<'a>> {
    let mut leaves = vec![];
    for_each_leaf(program.exported_rules.clone(), &mut |leaf| leaves.push(leaf));
    let calls = leaves
        .windows(2)
        .filter(|pair| is_punct(pair.first(), '.') && is_word(pair.last(), "into_iter"));
    let mut origins = calls.filter_map(|pair| program.sources.origin(pair[1].span()));
    let origin = origins.find(|origin| kept.contains(origin))?;
    let cause = "editions differ on `.into_iter()` for arrays and boxed slices, and rustc can't \
                 check this one where its macro is called";
    Some(Obstacle::Differs { origin, cause: cause.to_owned() })
}

/// `locate` gives a lint's place, unless it is about code that is of no concern.
fn first_difference<'a>(
    program: &Program,
    diagnostics: &Diagnostics,
    locate: impl Fn(&Diagnostic) -> Option<TokenOrigin<'a>>,
) -> Option<Obstacle<'a>> {
    for lint in diagnostics.of_level(DiagnosticLevel::Warning) {
        let Some(name) = lint.code.as_ref().map(|code| code.code.as_str()) else { continue };
        if IGNORED.contains(&name) {
            continue;
        }
        let Some(origin) = locate(lint) else { continue };
        // Edition 2015 starts an import at the crate's root, and later ones where it stands.
        if name == "absolute_paths_not_starting_with_crate"
            && imports_at_roots(program).contains(&origin)
        {
            continue;
        }
        return Some(Obstacle::Differs { origin, cause: format!("{} ({name})", lint.message) });
    }
    None
}

/// The tokens of the imports in each crate's root module.
fn imports_at_roots<'a>(program: &'a Program) -> BTreeSet<TokenOrigin<'a>> {
    let mut items = Vec::from_iter(&program.file.items);
    for item in &program.file.items {
        // A module that the bundler made holds a library.
        if let Item::Mod(module) = item
            && program.sources.origin(module.ident.span()).is_none()
        {
            items.extend(module.content.iter().flat_map(|(_, items)| items));
        }
    }
    let mut origins = BTreeSet::new();
    for import in items.into_iter().filter(|item| matches!(item, Item::Use(_))) {
        for_each_leaf(import.to_token_stream(), &mut |leaf| {
            origins.extend(program.sources.origin(leaf.span()));
        });
    }
    origins
}
