//! Having rustc confirm a bundle, and that no part of it depends on an edition that it has left.

use anyhow::{Result, bail, ensure};
use kipagen_printable::printable;
use kipagen_system::compiler::{Compilation, JUDGE_EDITION, Language, check_rust};
use kipagen_system::files;

use super::{Bundle, Project, Read, assemble, bundle};

/// For each edition, the lints for code that compiles in the next too, but means something else.
const MIGRATIONS: [(u16, &str); 3] = [
    (2018, "-Drust-2021-compatibility"),
    (
        2021,
        "-Dif-let-rescope -Dtail-expr-drop-order -Dboxed-slice-into-iter \
         -Drust-2024-prelude-collisions -Ddependency-on-unit-never-type-fallback",
    ),
    (2024, ""),
];

/// The shortest bundle that rustc accepts. `warn` hears of what is less than sure.
pub fn checked(project: &Project, read: Read, warn: impl Fn(String)) -> Result<String> {
    let (program, mut short) = (&project.crates[0], bundle(project, read)?);
    reminders(project, &short).iter().for_each(|text| warn(printable(text)));
    let edition = program.edition;
    match check_rust(&short.text, edition, "")? {
        Compilation::Accepted(()) => {}
        Compilation::NoCompiler => {
            warn(format!("the bundle went unchecked: {}", Language::Rust.missing()));
            return Ok(short.text);
        }
        Compilation::Rejected(_) => {
            // With the author's names, rustc's messages make sense, and tell whose fault it is.
            short = assemble(project, 0, read, &[])?;
            if let Compilation::Rejected(messages) = check_rust(&short.text, edition, "")? {
                let errors = messages.lines().filter(|line| line.starts_with("error")).take(10);
                bail!(
                    "{} does not compile as edition {edition}, so nothing was written; rustc says:\n  {}",
                    files::name(&program.root),
                    errors.collect::<Vec<_>>().join("\n  ")
                );
            }
            warn("the shortened program did not compile, so its names and items were kept".into());
        }
    }
    let Bundle { text, libraries } = short;
    for (name, index) in &libraries {
        let own = project.crates[*index].edition;
        let alone = || assemble(project, *index, read, &[]);
        ensure!(
            is_alike_in([own, edition], &text, "")?
                || is_alike_in([own, edition], &alone()?.text, "--crate-type lib")?,
            "cannot inline `{name}`: it is edition {own}, and may mean something else in the \
             program's {edition}; give them one edition, as `cargo fix --edition` helps to"
        );
    }
    if !is_alike_in([edition, JUDGE_EDITION], &text, "")? {
        warn(format!("submit the bundle as edition {edition}: in {JUDGE_EDITION} it may differ"));
    }
    Ok(text)
}

/// What the user of a Cargo project may not expect to find in the bundle.
fn reminders(project: &Project, bundle: &Bundle) -> Vec<String> {
    let Some(settings) = &project.crates[0].settings else { return vec![] };
    let mut reminders = vec![];
    if settings.features.iter().any(|name| name != "default") {
        let names = Vec::from_iter(settings.features.iter().cloned()).join(", ");
        reminders.push(format!(
            "these features are on: {names}; choose others with --no-default-features and --features"
        ));
    }
    for (name, index) in &bundle.libraries {
        let licence = project.crates[*index].licence.iter();
        reminders.extend(licence.map(|it| format!("`{name}` is inlined; mind its licence: {it}")));
    }
    for word in ["option_env!", "type_name"].into_iter().filter(|it| bundle.text.contains(it)) {
        reminders.push(format!("`{word}` may give the judge another value than `cargo run`"));
    }
    reminders
}

fn is_alike_in([one, other]: [u16; 2], source: &str, flags: &str) -> Result<bool> {
    let (oldest, newest) = (one.min(other), one.max(other));
    for (edition, lints) in MIGRATIONS {
        let lints = if edition < newest { lints } else { "" };
        if oldest < newest
            && (oldest..=newest).contains(&edition)
            && let Compilation::Rejected(_) =
                check_rust(source, edition, &format!("{flags} {lints}"))?
        {
            return Ok(false);
        }
    }
    Ok(true)
}
