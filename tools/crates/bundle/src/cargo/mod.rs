//! What `cargo run` would build for the judge's platform, as Cargo itself tells it.

mod command;
pub(crate) mod configuration;
mod resolution;
mod variables;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use kipagen_printable::printable;

use self::command::{Cargo, answer, restoring};
use self::resolution::Resolution;
use crate::project::Project;

/// Which binary is meant.
#[derive(Clone, Copy)]
pub enum Binary<'a> {
    /// The one that `cargo run` runs.
    Usual,
    Named(&'a str),
    /// By the canonical path of its root.
    At(&'a Path),
}

/// The project of which `root` is a binary's root file, if there is one.
pub fn around(root: &Path) -> Option<Project> {
    let root = fs::canonicalize(root).ok()?;
    let folder = root.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    project(folder, Binary::At(&root), &[]).ok()
}

/// The project that `folder` is in. `features` are the flags with which Cargo chooses them.
pub fn project(folder: &Path, wanted: Binary, features: &[String]) -> Result<Project> {
    let mut cargo = Cargo::new(folder)?;
    let json = answer(&mut cargo.command("metadata --format-version=1 --no-deps")?)?;
    let workspace = MetadataCommand::parse(json)?;
    let (package, binary) = choose(&workspace, wanted)?;
    let mut features = features.to_vec();
    features.extend(binary.required_features.iter().map(|name| format!("--features={name}")));
    // As for `cargo run`, the default members share their features. Any other is resolved alone.
    if !workspace.workspace_default_members.contains(&package.id)
        && let Some(own) = package.manifest_path.parent()
    {
        cargo.folder = own.into();
    }
    let lock = workspace.workspace_root.join("Cargo.lock");
    let resolution = restoring(lock.as_ref(), || Resolution::resolve(&cargo, package, &features));
    match resolution.and_then(|resolution| resolution.project(package, binary)) {
        Ok(project) => Ok(project),
        Err(error) => Ok(Project {
            failure: Some(format!("{error:#}")),
            ..Project::of_file(binary.src_path.as_ref(), binary.edition.as_str().parse()?)
        }),
    }
}

fn choose<'a>(workspace: &'a Metadata, wanted: Binary) -> Result<(&'a Package, &'a Target)> {
    let packages = match wanted {
        Binary::Usual => workspace.workspace_default_packages(),
        Binary::Named(_) | Binary::At(_) => workspace.workspace_packages(),
    };
    let mut binaries = vec![];
    for package in packages {
        let own = package.targets.iter().filter(|target| target.is_bin());
        binaries.extend(own.map(|target| (package, target)));
    }
    let is_wanted = |(package, target): &&(&Package, &Target)| match wanted {
        Binary::Usual => binaries.len() == 1 || package.default_run.as_ref() == Some(&target.name),
        Binary::Named(name) => target.name == name,
        Binary::At(root) => fs::canonicalize(&target.src_path).is_ok_and(|path| path == root),
    };
    let [&chosen] = binaries.iter().filter(is_wanted).collect::<Vec<_>>()[..] else {
        let names: Vec<_> = binaries.iter().map(|(_, target)| printable(&target.name)).collect();
        ensure!(!names.is_empty(), "the project has no binary to bundle");
        bail!("choose one of the project's binaries with --bin: {}", names.join(", "))
    };
    Ok(chosen)
}
