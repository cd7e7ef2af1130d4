//! Having rustc confirm that a bundle compiles on the judge, and means there what its source means.

mod compiler;
mod draft;
mod editions;
mod fragments;
mod refusal;

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;
use kipagen_printable::printable;

use self::compiler::{Compiler, Diagnostics, NoRustc};
use self::draft::DraftBundle;
use crate::load::nesting;
use crate::passes;
use crate::program::Program;
use crate::project::{Project, ReadFile};

/// The shortest bundle that rustc accepts in the edition that the `judge` compiles. `warn` hears
/// of what is less than sure.
pub fn checked(
    project: &Project,
    judge: u16,
    read: ReadFile,
    warn: impl Fn(String) + Sync,
) -> Result<String> {
    nesting::on_stack(|depth| check(&Program::load(project, read, depth)?, judge, &warn))
}

fn check(program: &Program, judge: u16, warn: &dyn Fn(String)) -> Result<String> {
    let mut draft = DraftBundle::new(program, passes::FOR_ANY_PROGRAM)?;
    for reminder in reminders(&draft) {
        warn(printable(&reminder));
    }
    let mut compiler = Compiler::new()?;
    let has_one_edition =
        program.crates().all(|index| program.project.crates[index].edition == judge);
    match compiler.check_bundle(&draft.text, judge, &[]) {
        Err(error) if error.is::<NoRustc>() && has_one_edition => {
            warn(format!("the bundle went unchecked: {error}"));
            return Ok(draft.text);
        }
        Err(error) => return Err(error),
        Ok(diagnostics) if diagnostics.is_accepted => {}
        Ok(_) => {
            draft = less_shortened(program, judge, &mut compiler)?;
            warn("the shortest bundle did not compile, so this one keeps more as it was".into());
        }
    }
    match editions::obstacle(&draft, judge, &mut compiler)? {
        Some(obstacle) => Err(refusal::changing_meaning(program, judge, &obstacle)),
        None => Ok(draft.text),
    }
}

/// A bundle with the author's names, and if need be with all the items.
fn less_shortened<'a>(
    program: &'a Program,
    judge: u16,
    compiler: &mut Compiler,
) -> Result<DraftBundle<'a>> {
    let pruned = DraftBundle::new(program, passes::WITHOUT_RENAMING)?;
    let errors = compiler.check_bundle(&pruned.text, judge, &[])?;
    if errors.is_accepted {
        return Ok(pruned);
    }
    if let Ok(whole) = DraftBundle::new(program, &[])
        && compiler.check_bundle(&whole.text, judge, &[])?.is_accepted
    {
        return Ok(whole);
    }
    // The pruned bundle's errors are shown, since they leave out code that nothing uses.
    Err(match crate_that_needs_its_edition(&pruned, judge, &errors, compiler)? {
        Some(owner) => refusal::needing_its_edition(&pruned, owner, judge, &errors),
        None => refusal::not_compiling(&pruned, judge, &errors),
    })
}

/// The crate with the first of the `errors`, if it compiles in its own edition.
fn crate_that_needs_its_edition(
    draft: &DraftBundle,
    judge: u16,
    errors: &Diagnostics,
    compiler: &mut Compiler,
) -> Result<Option<usize>> {
    let mut errors = errors.of_level(DiagnosticLevel::Error);
    let Some(origin) = errors.find_map(|error| draft.origins(error).first().copied()) else {
        return Ok(None);
    };
    let own = draft.program.project.crates[origin.owner].edition;
    if own != judge && compiler.check_crate(draft.program, origin.owner, own, &[])?.is_accepted {
        return Ok(Some(origin.owner));
    }
    Ok(None)
}

/// What the user of a Cargo project may not expect to find in the bundle.
fn reminders(draft: &DraftBundle) -> Vec<String> {
    let Program { project, libraries, .. } = draft.program;
    let Some(settings) = &project.crates[0].settings else { return vec![] };
    let mut reminders = vec![];
    if settings.features.iter().any(|name| name != "default") {
        let names = Vec::from_iter(settings.features.iter().cloned()).join(", ");
        reminders.push(format!(
            "these features are on: {names}; choose others with --no-default-features and --features"
        ));
    }
    for (name, index) in libraries {
        if let Some(licence) = &project.crates[*index].licence {
            reminders.push(format!("`{name}` is inlined; mind its licence: {licence}"));
        }
    }
    for word in ["option_env!", "type_name"] {
        if draft.text.contains(word) {
            reminders.push(format!("`{word}` may give the judge another value than `cargo run`"));
        }
    }
    reminders
}
