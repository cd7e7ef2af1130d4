//! The words for a bundle that rustc has not confirmed.

use anyhow::anyhow;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use kipagen_printable::printable;

use super::compiler::{Diagnostics, spans};
use super::draft::DraftBundle;
use super::editions::Obstacle;
use crate::program::Program;
use crate::source_map::shown;

const ERRORS_SHOWN: usize = 10;

pub fn not_compiling(draft: &DraftBundle, judge: u16, errors: &Diagnostics) -> anyhow::Error {
    anyhow!(
        "{} does not compile as edition {judge}, so nothing was written; rustc says:\n  {}",
        shown(&draft.program.project.crates[0].root),
        errors_in_bundle(draft, errors)
    )
}

/// The crate `owner` compiles in its own edition, and has `errors` in the judge's.
pub fn needing_its_edition(
    draft: &DraftBundle,
    owner: usize,
    judge: u16,
    errors: &Diagnostics,
) -> anyhow::Error {
    let problem = format!("does not compile in the judge's edition {judge}");
    of_edition(draft.program, owner, &problem, &errors_in_bundle(draft, errors))
}

pub fn changing_meaning(program: &Program, judge: u16, obstacle: &Obstacle) -> anyhow::Error {
    match obstacle {
        Obstacle::Differs { origin, cause } => {
            let problem = format!("may mean something else in the judge's edition {judge}");
            of_edition(program, origin.owner, &problem, &format!("{origin}: {}", printable(cause)))
        }
        Obstacle::Unchecked { owner, edition, diagnostics } => {
            let problem = format!(
                "rustc can't tell what it means in the judge's edition {judge}, since it does not \
                 compile on its own as edition {edition}"
            );
            let place = |error: &Diagnostic| {
                let span = *spans(error).first()?;
                Some(format!("{}:{}:{}", span.file_name, span.line_start, span.column_start))
            };
            of_edition(program, *owner, &problem, &listed(diagnostics, place))
        }
    }
}

fn of_edition(program: &Program, owner: usize, problem: &str, evidence: &str) -> anyhow::Error {
    let subject = &program.project.crates[owner];
    let action = match program.libraries.iter().find(|(_, index)| *index == owner) {
        Some((name, _)) => format!("inline `{name}`"),
        None => format!("bundle {}", shown(&subject.root)),
    };
    let own = subject.edition;
    anyhow!(
        "cannot {action}: it is edition {own}, and {problem}:\n  {evidence}\n\
         Rewrite that code; or if your judge compiles edition {own}, say so with \
         `bundle --edition {own}` or RUSTC='rustc --edition {own}'"
    )
}

fn errors_in_bundle(draft: &DraftBundle, diagnostics: &Diagnostics) -> String {
    listed(diagnostics, |error| draft.origins(error).first().map(ToString::to_string))
}

/// The first errors, a line each.
fn listed(diagnostics: &Diagnostics, place: impl Fn(&Diagnostic) -> Option<String>) -> String {
    let mut lines = vec![];
    for error in diagnostics.of_level(DiagnosticLevel::Error).take(ERRORS_SHOWN) {
        match place(error) {
            Some(place) => lines.push(format!("{place}: {}", error.message)),
            // After others, an error without a place only counts them.
            None if lines.is_empty() => lines.push(error.message.clone()),
            None => {}
        }
    }
    if lines.is_empty() {
        lines.extend(diagnostics.plain_lines.iter().take(ERRORS_SHOWN).cloned());
    }
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n  ")
}
