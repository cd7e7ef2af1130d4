//! The crates that a program is made of.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Project {
    /// The program is the first.
    pub crates: Vec<Crate>,
    /// The dependencies that can't be inlined, each with the reason.
    pub outside: Vec<(String, &'static str)>,
    /// Why Cargo's project can't be bundled. Its binary must not pass for a lone file then.
    pub failure: Option<String>,
}

#[derive(Default)]
pub struct Crate {
    pub root: PathBuf,
    pub edition: u16,
    /// None without Cargo, where they are left to the compiler.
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
    /// `None` for a variable that Cargo leaves unset.
    pub variables: HashMap<&'static str, Option<String>>,
    /// What `file!()` is relative to.
    pub base: PathBuf,
}

impl Project {
    pub fn of_file(root: &Path, edition: u16) -> Project {
        let program = Crate { root: root.to_owned(), edition, ..Crate::default() };
        Project { crates: vec![program], ..Project::default() }
    }

    /// Libraries of the program's edition, which every crate may use, in place of any of that name.
    pub fn with_libraries(mut self, libraries: &[(String, PathBuf)]) -> Project {
        let (first, edition) = (self.crates.len(), self.crates[0].edition);
        for (_, root) in libraries {
            let settings = self.crates[0].settings.as_ref().map(|_| Settings::default());
            self.crates.push(Crate { root: root.clone(), edition, settings, ..Crate::default() });
        }
        for (user, one) in self.crates.iter_mut().enumerate() {
            let named = libraries.iter().map(|(name, _)| name.clone()).zip(first..);
            one.dependencies.retain(|(name, _)| libraries.iter().all(|given| given.0 != *name));
            one.dependencies.splice(..0, named.filter(|&(_, index)| index != user));
        }
        self
    }
}
