//! The crates that a program is made of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Project {
    /// The program is the first.
    pub crates: Vec<Crate>,
    /// The dependencies that can't be inlined, each with the reason.
    pub outside: Vec<(String, &'static str)>,
}

#[derive(Default)]
pub struct Crate {
    pub root: PathBuf,
    pub edition: u16,
    /// None without Cargo, where they are left to the compiler.
    pub features: Option<BTreeSet<String>>,
    /// What it calls each library, and that one's place among the crates.
    pub dependencies: Vec<(String, usize)>,
    pub has_build_script: bool,
}

impl Project {
    pub fn of_file(root: &Path, edition: u16) -> Project {
        let program = Crate { root: root.to_owned(), edition, ..Crate::default() };
        Project { crates: vec![program], outside: Vec::new() }
    }

    /// Libraries of the program's edition, which every crate may use.
    pub fn with_libraries(mut self, libraries: &[(String, PathBuf)]) -> Project {
        let (first, edition) = (self.crates.len(), self.crates[0].edition);
        let library = |(_, root): &(_, PathBuf)| Project::of_file(root, edition).crates;
        self.crates.extend(libraries.iter().flat_map(library));
        for (user, one) in self.crates.iter_mut().enumerate() {
            let named = libraries.iter().map(|(name, _)| name.clone()).zip(first..);
            one.dependencies.splice(..0, named.filter(|&(_, index)| index != user));
        }
        self
    }
}
