//! The source file that `judge` or `verify` is given.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use kipagen_bundle::{self as bundling, Disk, cargo};
use kipagen_captions::{Error, FileKind};
use kipagen_judge::JUDGE_LIMIT;
use kipagen_system::compiler::{SourceFile, SourceLanguage};
use kipagen_system::{files, rustc};

use super::terminal;
use super::wrong_call::wrong_call;

pub const OTHER_LANGUAGE: &str =
    "not a .rs, .cpp or .py file; put any other program's command after `--`";
/// The endings of programs that kipagen can't build. A transcript may have any other.
const OTHER_ENDINGS: &str = "adb asm awk bash bf c class clj cr cs d dart erl ex exe exs f f90 fs go \
    groovy hs jar java jl js kt kts lisp lua m mjs ml nim out pas php pl ps1 r rb scala scm sh swift \
    tcl ts vb zig";
/// The kind of a file shows within so many bytes.
const SIGNATURE_BYTES: u64 = 4096;

fn is_in_other_language(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    OTHER_ENDINGS.split(' ').any(|other| ending.eq_ignore_ascii_case(other))
}

/// Whether the file is one that the system runs, by its first bytes.
fn is_executable(path: &Path) -> bool {
    // Reading a pipe would use up the transcript in it.
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return false };
    let mut start = Vec::new();
    file.take(SIGNATURE_BYTES).read_to_end(&mut start).is_ok()
        && matches!(kipagen_captions::read(&start), Err(Error::WrongKind(FileKind::Program)))
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some() && SourceLanguage::of(path).is_some()
}

/// Whether the file is a program, rather than a transcript.
pub fn is_program(path: &Path) -> bool {
    is_source(path) || is_in_other_language(path) || is_executable(path)
}

/// A binary of a Cargo project is bundled, since that is what would be submitted.
pub fn read(path: &Path) -> Result<SourceFile> {
    let other_language = || wrong_call(format!("{} is {OTHER_LANGUAGE}", files::name(path)));
    if !is_source(path) && is_executable(path) {
        let name = files::name(path);
        return Err(wrong_call(format!("{name} is a program; put its command after `--`")));
    } else if is_in_other_language(path) {
        return Err(other_language());
    }
    let mut source = SourceFile::read(path)?;
    if SourceLanguage::of(path).is_none()
        && !String::from_utf8_lossy(&source.bytes).contains("fn main")
    {
        return Err(other_language());
    }
    if source.language == SourceLanguage::Rust
        && let Some(project) = cargo::around(path)
    {
        let disk = Disk::default();
        let edition = rustc::judge_edition();
        match bundling::checked(&project, edition, &|path| disk.read(path), terminal::warn) {
            Ok(bundle) => {
                source.name = format!("the bundle of {}", source.name);
                source.bytes = bundle.into_bytes();
                terminal::note(format_args!("{} is {} bytes", source.name, source.bytes.len()));
            }
            // The file may need nothing of its project. Its verdict is then the one that the judge
            // would give it as it stands.
            Err(error) => terminal::warn(format_args!(
                "{} is compiled alone, as it can't be bundled: {error:#}",
                source.name
            )),
        }
    }
    Ok(source)
}

pub fn warn_if_too_long(SourceFile { name, bytes, .. }: &SourceFile) {
    let size = bytes.len();
    if size > JUDGE_LIMIT {
        let over = size - JUDGE_LIMIT;
        terminal::warn(format_args!(
            "{name} is {size} bytes, {over} over the problem's limit of {JUDGE_LIMIT}"
        ));
    }
}
