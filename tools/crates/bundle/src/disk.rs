//! A program's files, read from disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use kipagen_system::files;

use crate::load::loader::MAX_SOURCE_BYTES;
use crate::project::Project;

#[derive(Default)]
pub struct Disk {
    /// A root that has been read already, since a pipe can be read only once.
    root: Option<(PathBuf, String)>,
    /// The canonical path of each file that was asked for.
    read: Mutex<Vec<PathBuf>>,
}

impl Disk {
    /// The path of a root that came on standard input.
    pub const STDIN: &str = "<stdin>";

    pub fn with_root(project: &Project, text: String) -> Disk {
        Disk { root: Some((project.crates[0].root.clone(), text)), ..Disk::default() }
    }

    pub fn read(&self, path: &Path) -> Result<Option<String>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).extend(fs::canonicalize(path));
        match &self.root {
            Some((root, text)) if root == path => Ok(Some(text.clone())),
            _ if path.is_file() => Ok(Some(as_text(path, files::read(path, MAX_SOURCE_BYTES)?)?)),
            _ => Ok(None),
        }
    }

    pub fn has_read(&self, path: &Path) -> bool {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        fs::canonicalize(path).is_ok_and(|path| read.contains(&path))
    }
}

pub fn as_text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).with_context(|| format!("{} is not UTF-8 text", files::name(path)))
}
