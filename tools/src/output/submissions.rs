//! The judge's three programs, bundled from the source that the solver crate runs.

use std::path::Path;

use anyhow::{Context, Result};
use boj_solver_core::SOURCES;
use kipagen_bundle::{self as bundling, Project};
use kipagen_rule::emit::{Module, Rule};
use kipagen_system::compiler::JUDGE_EDITION;

pub struct Submissions {
    pub kipa: String,
    pub runner: String,
    pub bracket: String,
}

impl Submissions {
    pub fn new(module: &Module) -> Result<Submissions> {
        let root = match module.rule {
            Rule::Weights(_) => "kipa/submission.rs",
            Rule::PackedTree(_) => "kipa/tree_submission.rs",
        };
        let with_encoding = |source: &String| bundle_solver(root, source);
        let candidates: Vec<String> =
            module.encodings().iter().map(with_encoding).collect::<Result<_>>()?;
        Ok(Submissions {
            kipa: candidates
                .into_iter()
                .min_by_key(String::len)
                .context("the rule has no encoding")?,
            runner: bundle_solver("runner/submission.rs", "")?,
            bracket: bundle_solver("bracket/submission.rs", "")?,
        })
    }
}

/// `generated` is the source of the crate of that name.
fn bundle_solver(root: &str, generated: &str) -> Result<String> {
    let read = |wanted: &Path| {
        let mut files = SOURCES.iter().copied().chain([("generated.rs", generated)]);
        Ok(files.find(|(path, _)| Path::new(path) == wanted).map(|(_, source)| source.to_owned()))
    };
    let project = Project::of_file(Path::new(root), JUDGE_EDITION)
        .with_libraries(&[("generated".to_owned(), "generated.rs".into())]);
    Ok(bundling::bundle_solver(&project, &read)
        .with_context(|| format!("cannot bundle {root}"))?
        .text)
}
