//! Reading within a limit, and replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs4::FileExt;
use kipagen_printable::printable;
use same_file::Handle;
use tempfile::NamedTempFile;

use super::{interrupt, platform};

/// The start and end of the name of a file that is being written.
const TEMPORARY_PREFIX: &str = ".kipagen-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// How a path is named in messages.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        printable(&path.to_string_lossy())
    }
}

/// Reads a file, or standard input for `-`, of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let name = name(path);
    let too_large = || format!("{name} is larger than the limit of {limit} bytes");
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else if path.is_dir() {
        bail!("{name} is a folder; name a file in it");
    } else {
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        ensure!(length <= limit as u64, too_large());
        bytes.reserve(length as usize);
        Box::new(file)
    };
    source
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() <= limit, too_large());
    Ok(bytes)
}

/// Whether `target` is the file that `read` reads for `path`, under whatever name.
pub fn is_same(path: &Path, target: &Path) -> bool {
    // Opening a pipe could wait for ever.
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let source = if path == Path::new("-") { Handle::stdin().ok() } else { open(path) };
    source.is_some() && source == open(target)
}

/// Whether the file has this content. A checkout on Windows may have turned its line feeds into CRLF.
pub fn holds(path: &Path, content: &str) -> bool {
    path.is_file()
        && read(path, 2 * content.len()).is_ok_and(|bytes| {
            bytes == content.as_bytes()
                || str::from_utf8(&bytes).is_ok_and(|text| text.replace("\r\n", "\n") == content)
        })
}

/// Replaces the files that differ. All are written beside their targets before any is renamed.
pub fn replace(files: &[(PathBuf, String)]) -> Result<()> {
    let failure = |path: &Path| format!("cannot write {}", name(path));
    let _delay = interrupt::delay()?;
    let mut staged = Vec::new();
    for (path, content) in files {
        // A link keeps pointing at the file that it named.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        remove_leftovers(folder_of(&target));
        if !holds(path, content) {
            staged.push((stage(&target, content).with_context(|| failure(path))?, target));
        }
    }
    interrupt::check()?;
    for (temporary, target) in staged {
        temporary
            .persist(&target)
            .map_err(|error| error.error)
            .with_context(|| failure(&target))?;
    }
    Ok(())
}

/// Makes the folder if need be, and waits until no other process has it locked. The lock lasts as
/// long as the result.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let open = || {
        fs::create_dir_all(folder)?;
        platform::open_for_locking(folder)
    };
    let lock = open().with_context(|| format!("cannot write {}", name(folder)))?;
    // A file system without locks is still one to write to.
    let _ = FileExt::lock(&lock);
    Ok(lock)
}

/// The way from `folder`, which need not exist yet, to `file`.
pub fn path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder).ok()?;
    let existing = folder.ancestors().find(|ancestor| ancestor.exists())?;
    let folder = fs::canonicalize(existing).ok()?.join(folder.strip_prefix(existing).ok()?);
    let file = fs::canonicalize(folder_of(file)).ok()?.join(file.file_name()?);
    pathdiff::diff_paths(file, folder)
}

fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// Removes the temporary files of runs that were killed. A run that lives keeps its own locked.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && path.is_file()
            && File::open(&path).is_ok_and(|file| FileExt::try_lock(&file).is_ok())
        {
            // A leftover that cannot be removed does no harm.
            let _ = fs::remove_file(path);
        }
    }
}

fn stage(target: &Path, content: &str) -> Result<NamedTempFile> {
    let existing = fs::metadata(target).ok();
    ensure!(
        existing.as_ref().is_none_or(fs::Metadata::is_file),
        "it exists and is not a regular file"
    );
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;
    // The usual temporary file is private to its owner. One made like this follows the umask.
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // On a file system without locks this fails, and so does the test for a leftover.
    let _ = FileExt::try_lock(temporary.as_file());
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_after_some_files_are_staged_leaves_the_old_files() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&old, "before").unwrap();
        fs::create_dir(&blocked).unwrap();
        let files = [&old, &new, &blocked].map(|path| (path.clone(), "after".to_owned()));

        let error = replace(&files).unwrap_err();
        assert!(format!("{error:#}").ends_with("blocked: it exists and is not a regular file"));
        assert_eq!(fs::read_to_string(&old).unwrap(), "before");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn only_the_temporary_files_of_dead_runs_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        let theirs = folder.path().join(".tmpAbCdEf");
        fs::write(&theirs, "").unwrap();
        let living = stage(&target, "living").unwrap();
        let dead = stage(&target, "dead").unwrap().into_temp_path().keep().unwrap();
        remove_leftovers(folder.path());
        assert!(!dead.exists() && living.path().exists() && theirs.exists());
    }
}
