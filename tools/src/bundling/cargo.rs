//! A Cargo project's binary, editions, libraries and features, from `cargo metadata`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};

use super::project::{Crate, Project};
use crate::problem::printable;

/// Which binary is meant.
#[derive(Clone, Copy)]
pub enum Binary<'a> {
    /// The one that `cargo run` runs.
    Usual,
    Named(&'a str),
    /// By the canonical path of its root.
    At(&'a Path),
}

/// Nothing is resolved, so this needs no registry, and writes no lock file.
fn metadata(command: &mut MetadataCommand) -> Result<Metadata> {
    command.no_deps().other_options(["--offline".to_owned()]);
    command.exec().map_err(|error| anyhow!("{}", printable(error.to_string().trim())))
}

/// The project of which `root` is a binary's root file, if there is one.
pub fn around(root: &Path) -> Option<Project> {
    let root = fs::canonicalize(root).ok()?;
    let folder = root.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    project(folder, Binary::At(&root)).ok()
}

/// The project that `folder` is in.
pub fn project(folder: &Path, wanted: Binary) -> Result<Project> {
    let workspace = metadata(MetadataCommand::new().current_dir(folder))?;
    let packages = match wanted {
        Binary::Usual => workspace.workspace_default_packages(),
        Binary::Named(_) | Binary::At(_) => workspace.workspace_packages(),
    };
    let targets = packages.into_iter().flat_map(|it| it.targets.iter().map(move |one| (it, one)));
    let binaries: Vec<_> = targets.filter(|(_, target)| target.is_bin()).collect();
    let is_wanted = |(package, target): &&(&Package, &Target)| match wanted {
        Binary::Usual => binaries.len() == 1 || package.default_run.as_ref() == Some(&target.name),
        Binary::Named(name) => target.name == name,
        Binary::At(root) => fs::canonicalize(&target.src_path).is_ok_and(|path| path == root),
    };
    let [&(package, binary)] = binaries.iter().filter(is_wanted).collect::<Vec<_>>()[..] else {
        let names: Vec<_> = binaries.iter().map(|(_, target)| printable(&target.name)).collect();
        match names.join(", ") {
            names if names.is_empty() => bail!("the project has no binary to bundle"),
            names => bail!("choose one of the project's binaries with --bin: {names}"),
        }
    };
    let mut walk = Walk { project: Project::default(), packages: workspace.packages.clone() };
    let features = [&["default".to_owned()], &binary.required_features[..]].concat();
    walk.add(package, binary, features.clone())?;
    if let Some(library) = library(package) {
        let index = walk.add(package, library, features)?;
        walk.project.crates[0].dependencies.push((library.name.replace('-', "_"), index));
    }
    Ok(walk.project)
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

struct Walk {
    project: Project,
    /// Those that Cargo has described so far.
    packages: Vec<Package>,
}

impl Walk {
    /// Adds a crate, or turns on more of its features, as Cargo gives it all that anyone asks for.
    fn add(&mut self, package: &Package, target: &Target, mut asked: Vec<String>) -> Result<usize> {
        let (crates, root) = (&mut self.project.crates, target.src_path.as_std_path());
        let known = crates.iter().position(|one| one.root == root);
        let index = known.unwrap_or(crates.len());
        if known.is_none() {
            let edition = target.edition.as_str().parse()?;
            let has_build_script = package.targets.iter().any(Target::is_custom_build);
            crates.push(Crate { root: root.into(), edition, has_build_script, ..Crate::default() });
        }
        let features = crates[index].features.get_or_insert_default();
        let before = features.len();
        while let Some(feature) = asked.pop() {
            if features.insert(feature.clone()) {
                asked.extend(package.features.get(&feature).into_iter().flatten().cloned());
                // `name/feature` turns on an optional dependency, and `name?/feature` doesn't.
                asked.extend(feature.split_once('/').map(|(name, _)| name.to_owned()));
            }
        }
        if known.is_none() || features.len() > before {
            let features = features.clone();
            self.add_dependencies(index, package, &features)?;
        }
        Ok(index)
    }

    fn add_dependencies(&mut self, user: usize, of: &Package, on: &BTreeSet<String>) -> Result<()> {
        for dependency in of.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal) {
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            if dependency.optional && !on.contains(key) && !on.contains(&format!("dep:{key}")) {
                continue;
            }
            let Some(folder) = &dependency.path else {
                self.project.outside.push((key.replace('-', "_"), "is no path dependency"));
                continue;
            };
            let is_there = |package: &Package| package.manifest_path.parent() == Some(folder);
            if !self.packages.iter().any(is_there) {
                // In its own folder, it might ask for another toolchain.
                let manifest = folder.join("Cargo.toml");
                self.packages
                    .extend(metadata(MetadataCommand::new().manifest_path(manifest))?.packages);
            }
            let package = self.packages.iter().find(|&package| is_there(package)).cloned();
            let package = package.with_context(|| format!("no package is in {folder}"))?;
            let Some(library) = library(&package) else {
                self.project.outside.push((key.replace('-', "_"), "is no plain library"));
                continue;
            };
            let passed_on = on.iter().filter_map(|feature| feature.split_once('/'));
            let passed_on = passed_on.filter(|(name, _)| name.trim_end_matches('?') == key);
            let mut asked = dependency.features.clone();
            asked.extend(passed_on.map(|(_, feature)| feature.to_owned()));
            asked.extend(dependency.uses_default_features.then(|| "default".to_owned()));
            let name = dependency.rename.as_ref().unwrap_or(&library.name).replace('-', "_");
            let index = self.add(&package, library, asked)?;
            self.project.crates[user].dependencies.push((name, index));
        }
        Ok(())
    }
}
