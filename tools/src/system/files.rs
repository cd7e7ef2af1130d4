//! Reading within a limit, and replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::problem::printable;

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

pub fn holds(path: &Path, content: &str) -> bool {
    let same_length =
        fs::metadata(path).is_ok_and(|metadata| metadata.len() == content.len() as u64);
    same_length && fs::read(path).is_ok_and(|bytes| bytes == content.as_bytes())
}

/// Replaces the files that differ. All are written beside their targets before any is renamed.
pub fn replace(files: &[(PathBuf, String)]) -> Result<()> {
    let failure = |path: &Path| format!("cannot write {}", name(path));
    let mut staged = Vec::new();
    for (path, content) in files.iter().filter(|(path, content)| !holds(path, content)) {
        // A link keeps pointing at the file that it named.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        staged.push((stage(&target, content).with_context(|| failure(path))?, target));
    }
    for (temporary, target) in staged {
        temporary
            .persist(&target)
            .map_err(|error| error.error)
            .with_context(|| failure(&target))?;
    }
    Ok(())
}

fn stage(target: &Path, content: &str) -> Result<NamedTempFile> {
    use std::os::unix::fs::PermissionsExt;

    let existing = fs::metadata(target).ok();
    ensure!(
        existing.as_ref().is_none_or(fs::Metadata::is_file),
        "it exists and is not a regular file"
    );
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let permissions =
        existing.map_or(fs::Permissions::from_mode(0o666), |metadata| metadata.permissions());
    let mut temporary = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}
