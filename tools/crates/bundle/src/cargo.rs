//! What `cargo run` would build for the judge's platform, as Cargo itself tells it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};
use kipagen_printable::printable;
use kipagen_system::interrupt;

use super::project::{Crate, Project, Settings};

const JUDGE_PLATFORM: &str = "x86_64-unknown-linux-gnu";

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

/// The project that `folder` is in. `flags` are Cargo's own, and choose the features.
pub fn project(folder: &Path, wanted: Binary, flags: &[String]) -> Result<Project> {
    let workspace =
        MetadataCommand::parse(cargo(folder, "metadata --format-version=1 --no-deps", &[])?)?;
    let (package, binary) = choose(&workspace, wanted)?;
    let mut flags = flags.to_vec();
    flags.extend(binary.required_features.iter().map(|name| format!("--features={name}")));
    let lock = workspace.workspace_root.join("Cargo.lock");
    let resolved = restoring(lock.as_ref(), || resolve(folder, &workspace, package, &flags));
    Ok(resolved.and_then(|build| build.project(package, binary)).unwrap_or_else(|error| Project {
        failure: Some(format!("{error:#}")),
        ..Project::of_file(binary.src_path.as_ref(), 0)
    }))
}

fn cargo(folder: &Path, command: &str, flags: &[String]) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(command.split(' ')).args(flags).arg("--color=never").current_dir(folder);
    // That cache is a file in the project's `target`.
    let output = cargo.env("CARGO_CACHE_RUSTC_INFO", "0").output().context("cannot run cargo")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    let error = messages.lines().skip_while(|line| !line.starts_with("error")).map(printable);
    ensure!(output.status.success(), "cargo says:\n  {}", error.collect::<Vec<_>>().join("\n  "));
    Ok(String::from_utf8(output.stdout)?)
}

/// Stable Cargo can't resolve without writing the lock file, so that is put back as it was.
fn restoring<T>(lock: &Path, job: impl FnOnce() -> Result<T>) -> Result<T> {
    let (_delay, before) =
        (interrupt::delay()?, lock.exists().then(|| fs::read(lock)).transpose()?);
    let outcome = job();
    if fs::read(lock).ok() != before {
        let restored = before.map_or_else(|| fs::remove_file(lock), |old| fs::write(lock, old));
        restored.context("cannot put Cargo.lock back as it was")?;
    }
    outcome
}

fn choose<'a>(workspace: &'a Metadata, wanted: Binary) -> Result<(&'a Package, &'a Target)> {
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
    let [&chosen] = binaries.iter().filter(is_wanted).collect::<Vec<_>>()[..] else {
        let names: Vec<_> = binaries.iter().map(|(_, target)| printable(&target.name)).collect();
        ensure!(!names.is_empty(), "the project has no binary to bundle");
        bail!("choose one of the project's binaries with --bin: {}", names.join(", "))
    };
    Ok(chosen)
}

/// `cargo metadata` describes every package that any build might need, and unites their features.
/// Only `cargo tree` tells which of them this build has.
struct Build {
    metadata: Metadata,
    tree: String,
}

fn resolve(folder: &Path, workspace: &Metadata, of: &Package, flags: &[String]) -> Result<Build> {
    // As for `cargo run`, the default members share their features.
    let is_default = workspace.workspace_default_members.contains(&of.id);
    let folder = of.manifest_path.parent().filter(|_| !is_default).map_or(folder, AsRef::as_ref);
    let tree = "tree --edges=normal,no-proc-macro --prefix=none --no-dedupe --format={p}|{f}";
    let trees = cargo(folder, &format!("{tree} --target={JUDGE_PLATFORM}"), flags)?;
    let tree = trees.split("\n\n").find(|tree| tree.starts_with(&format!("{} ", of.name)));
    let metadata = format!("metadata --format-version=1 --filter-platform={JUDGE_PLATFORM}");
    let tree = tree.context("`cargo tree` does not show the package")?.to_owned();
    Ok(Build { metadata: MetadataCommand::parse(cargo(folder, &metadata, flags)?)?, tree })
}

impl Build {
    fn project(&self, package: &Package, binary: &Target) -> Result<Project> {
        let mut project = Project::default();
        let nodes = &self.metadata.resolve.as_ref().context("cargo resolved nothing")?.nodes;
        ensure!(
            !package.targets.iter().any(Target::is_custom_build),
            "cannot bundle `{}`, which has a build script; if the program does not need it, name \
             its root file and pass --edition",
            package.name
        );
        let mut members = vec![(package, binary)];
        while let Some(&(package, target)) = members.get(project.crates.len()) {
            let edges = nodes.iter().filter(|node| node.id == package.id).flat_map(|it| &it.deps);
            let edges = edges
                .filter(|edge| edge.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal))
                .map(|edge| (edge.name.clone(), &self.metadata[&edge.pkg]));
            let own = library(package).filter(|_| target.is_bin());
            let mut member = self.describe(package, target)?;
            for (name, used) in edges.chain(own.map(|it| (it.name.replace('-', "_"), package))) {
                match library(used) {
                    None => project.outside.push((name, "is a procedural macro")),
                    Some(_) if self.features(used)?.is_none() => {}
                    Some(_) if used.targets.iter().any(Target::is_custom_build) => {
                        project.outside.push((name, "has a build script"));
                    }
                    Some(target) => {
                        let known = members.iter().position(|member| member.1 == target);
                        member.dependencies.push((name, known.unwrap_or(members.len())));
                        members.extend(known.is_none().then_some((used, target)));
                    }
                }
            }
            project.crates.push(member);
        }
        Ok(project)
    }

    /// `None` if the package is not built.
    fn features(&self, package: &Package) -> Result<Option<BTreeSet<String>>> {
        let name = format!("{} v{}", package.name, package.version);
        let rows = self.tree.lines().filter_map(|row| row.strip_prefix(&name)?.rsplit_once('|'));
        let rows: BTreeSet<_> =
            rows.filter(|(source, _)| source.is_empty() || source.starts_with(' ')).collect();
        ensure!(rows.len() < 2, "{name} comes from two sources, which can't be told apart");
        Ok(rows.first().map(|(_, on)| on.split_terminator(',').map(str::to_owned).collect()))
    }

    fn describe(&self, package: &Package, target: &Target) -> Result<Crate> {
        let is_local = package.source.is_none();
        let settings = Settings {
            features: self.features(package)?.unwrap_or_default(),
            variables: variables(package, target),
            base: if is_local { self.metadata.workspace_root.clone().into() } else { "".into() },
        };
        let licence = package.license.clone().or(package.license_file().map(Into::into));
        Ok(Crate {
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse()?,
            settings: Some(settings),
            dependencies: vec![],
            licence: (!is_local).then(|| licence.unwrap_or("not stated".into())),
        })
    }
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib() || target.is_dylib())
}

/// Those of "Environment variables Cargo sets for crates" whose values the metadata has.
fn variables(package: &Package, target: &Target) -> HashMap<&'static str, Option<String>> {
    fn or_empty(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let always = [
        ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
        ("CARGO_MANIFEST_DIR", or_empty(&package.manifest_path.parent())),
        ("CARGO_MANIFEST_PATH", package.manifest_path.to_string()),
        ("CARGO_PKG_AUTHORS", package.authors.join(":")),
        ("CARGO_PKG_DESCRIPTION", or_empty(&package.description)),
        ("CARGO_PKG_HOMEPAGE", or_empty(&package.homepage)),
        ("CARGO_PKG_LICENSE", or_empty(&package.license)),
        ("CARGO_PKG_LICENSE_FILE", or_empty(&package.license_file)),
        ("CARGO_PKG_NAME", package.name.to_string()),
        ("CARGO_PKG_README", or_empty(&package.readme)),
        ("CARGO_PKG_REPOSITORY", or_empty(&package.repository)),
        ("CARGO_PKG_VERSION", package.version.to_string()),
        ("CARGO_PKG_VERSION_MAJOR", package.version.major.to_string()),
        ("CARGO_PKG_VERSION_MINOR", package.version.minor.to_string()),
        ("CARGO_PKG_VERSION_PATCH", package.version.patch.to_string()),
        ("CARGO_PKG_VERSION_PRE", package.version.pre.to_string()),
    ];
    let binary = ("CARGO_BIN_NAME", target.is_bin().then(|| target.name.clone()));
    always.into_iter().map(|(name, value)| (name, Some(value))).chain([binary]).collect()
}
