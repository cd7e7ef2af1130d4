//! The crates that Cargo would compile for one binary, each with its settings.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};
use serde_json::Value;

use super::command::{Cargo, JUDGE_PLATFORM, answer};
use super::configuration::{self, Flags};
use super::variables;
use crate::project::{Configuration, Crate, Project, Settings};

pub struct Resolution {
    /// Where Cargo is run.
    folder: PathBuf,
    /// Describes every package that any build might need, and unites their features.
    metadata: Metadata,
    /// The same, as Cargo printed it.
    printed: Value,
    /// What `cargo tree` prints. Only that tells which packages and features this build has.
    tree: String,
    flags: Flags,
}

impl Resolution {
    /// `features` are the flags with which Cargo chooses them.
    pub fn resolve(cargo: &Cargo, package: &Package, features: &[String]) -> Result<Resolution> {
        let ask = |arguments: String| answer(cargo.command(&arguments)?.args(features));
        let trees = ask(format!(
            "tree --edges=normal,no-proc-macro --prefix=none --no-dedupe --format={{p}}|{{f}} \
             --target={JUDGE_PLATFORM}"
        ))?;
        let tree = trees.split("\n\n").find(|tree| tree.starts_with(&format!("{} ", package.name)));
        let json = ask(format!("metadata --format-version=1 --filter-platform={JUDGE_PLATFORM}"))?;
        Ok(Resolution {
            folder: cargo.folder.clone(),
            metadata: MetadataCommand::parse(&json)?,
            printed: serde_json::from_str(&json)?,
            tree: tree.context("`cargo tree` does not show the package")?.to_owned(),
            flags: configuration::flags(cargo)?,
        })
    }

    pub fn project(self, program: &Package, binary: &Target) -> Result<Project> {
        ensure!(
            !has_build_script(program),
            "cannot bundle `{}`, which has a build script; if the program does not need it, name \
             its root file and pass --edition",
            program.name
        );
        let mut project = Project::default();
        // This list grows as libraries are found, and `project.crates` follows it.
        let mut found = vec![(program, binary)];
        while let Some(&(package, target)) = found.get(project.crates.len()) {
            let mut described = self.describe(package, target, package.id == program.id)?;
            for (name, used) in self.dependencies(package, target)? {
                match library(used) {
                    None => project.outside.push((name, "is a procedural macro")),
                    Some(_) if self.features(used)?.is_none() => {}
                    Some(_) if has_build_script(used) => {
                        project.outside.push((name, "has a build script"));
                    }
                    Some(library) => {
                        let known = found.iter().position(|&(_, target)| target == library);
                        described.dependencies.push((name, known.unwrap_or(found.len())));
                        if known.is_none() {
                            found.push((used, library));
                        }
                    }
                }
            }
            project.crates.push(described);
        }
        project.configuration =
            Some(Configuration { folder: self.folder, conditions: self.flags.conditions });
        Ok(project)
    }

    /// The packages that `target` may use, each with what it calls them.
    fn dependencies<'a>(
        &'a self,
        package: &'a Package,
        target: &Target,
    ) -> Result<Vec<(String, &'a Package)>> {
        let nodes = &self.metadata.resolve.as_ref().context("cargo resolved nothing")?.nodes;
        let mut dependencies = vec![];
        for edge in nodes.iter().filter(|node| node.id == package.id).flat_map(|node| &node.deps) {
            if edge.dep_kinds.iter().any(|usage| usage.kind == DependencyKind::Normal) {
                dependencies.push((edge.name.clone(), &self.metadata[&edge.pkg]));
            }
        }
        if target.is_bin()
            && let Some(own) = library(package)
        {
            dependencies.push((own.name.replace('-', "_"), package));
        }
        Ok(dependencies)
    }

    /// `None` if the package is not built.
    fn features(&self, package: &Package) -> Result<Option<BTreeSet<String>>> {
        let name = format!("{} v{}", package.name, package.version);
        let rows = self.tree.lines().filter_map(|row| row.strip_prefix(&name)?.rsplit_once('|'));
        let rows: BTreeSet<_> =
            rows.filter(|(source, _)| source.is_empty() || source.starts_with(' ')).collect();
        ensure!(rows.len() < 2, "{name} comes from two sources, which can't be told apart");
        Ok(rows.first().map(|(_, list)| list.split_terminator(',').map(str::to_owned).collect()))
    }

    fn describe(&self, package: &Package, target: &Target, is_primary: bool) -> Result<Crate> {
        let mut packages = self.printed["packages"].as_array().into_iter().flatten();
        let printed = packages.find(|printed| printed["id"] == package.id.repr);
        let printed = printed.context("`cargo metadata` does not show the package")?;
        let mut settings = Settings {
            features: &self.features(package)?.unwrap_or_default() | &self.flags.features,
            variables: variables::of(package, printed, target, is_primary),
            base: PathBuf::new(),
        };
        let mut licence = None;
        if package.source.is_none() {
            settings.base = self.metadata.workspace_root.clone().into();
        } else {
            let stated = package.license.clone().or(package.license_file().map(Into::into));
            licence = Some(stated.unwrap_or("not stated".into()));
        }
        Ok(Crate {
            name: target.name.replace('-', "_"),
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse()?,
            settings: Some(settings),
            dependencies: vec![],
            licence,
        })
    }
}

fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib() || target.is_dylib())
}
