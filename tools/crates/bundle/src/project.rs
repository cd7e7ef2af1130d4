//! The crates that a program is made of.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

/// Gives a source file's text, or `None` if there is no such file.
pub type ReadFile<'a> = &'a (dyn Fn(&Path) -> Result<Option<String>> + Sync);

/// Environment variables by name. `None` is for one that Cargo leaves unset.
pub type Variables = HashMap<String, Option<String>>;

#[derive(Default)]
pub struct Project {
    /// The program is the first.
    pub crates: Vec<Crate>,
    /// The dependencies that can't be inlined, each with the reason.
    pub outside: Vec<(String, &'static str)>,
    /// Why Cargo's project can't be bundled. It is kept here, since a binary of such a project
    /// must be refused, and not be taken for a lone file.
    pub failure: Option<String>,
    /// `None` without Cargo.
    pub configuration: Option<Configuration>,
}

/// What Cargo's configuration means for all the crates.
pub struct Configuration {
    /// Where Cargo is run, and so finds it.
    pub folder: PathBuf,
    /// The names that `--cfg` sets.
    pub conditions: BTreeSet<String>,
}

#[derive(Default)]
pub struct Crate {
    /// What rustc is told to call it.
    pub name: String,
    pub root: PathBuf,
    pub edition: u16,
    /// `None` without Cargo. Then the judge's compiler evaluates `cfg!` and `env!`.
    pub settings: Option<Settings>,
    /// What it calls each library, and that one's place among the crates.
    pub dependencies: Vec<(String, usize)>,
    /// Only for someone else's crate, from a registry or from git.
    pub licence: Option<String>,
}

/// What Cargo tells rustc of a crate.
#[derive(Default)]
pub struct Settings {
    pub features: BTreeSet<String>,
    pub variables: Variables,
    /// What `file!()` is relative to.
    pub base: PathBuf,
}

impl Project {
    pub fn of_file(root: &Path, edition: u16) -> Project {
        let program = Crate { root: root.to_owned(), edition, ..Crate::default() };
        Project { crates: vec![program], ..Project::default() }
    }

    /// Adds libraries that every crate may use. They have the program's edition, and each replaces
    /// any dependency of its name.
    pub fn with_libraries(mut self, libraries: &[(String, PathBuf)]) -> Project {
        let first = self.crates.len();
        let edition = self.crates[0].edition;
        for (name, root) in libraries {
            let settings = self.crates[0].settings.as_ref().map(|_| Settings::default());
            self.crates.push(Crate {
                name: name.clone(),
                root: root.clone(),
                edition,
                settings,
                ..Crate::default()
            });
        }
        for (user, member) in self.crates.iter_mut().enumerate() {
            let named = libraries.iter().map(|(name, _)| name.clone()).zip(first..);
            member
                .dependencies
                .retain(|(name, _)| libraries.iter().all(|(given, _)| given != name));
            member.dependencies.splice(..0, named.filter(|&(_, index)| index != user));
        }
        self
    }
}
