//! The output folder: what it holds, what it was made from, and how it is replaced.

mod failure;
mod migration;
mod ownership;
mod packed_tree;
pub mod record;
mod saved_answers;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kipagen_captions::MAX_BYTES;
use kipagen_rule::emit::Module;
use kipagen_system::files;

pub use self::failure::Failure;
pub use self::packed_tree::packed_tree;
pub use self::record::{Record, RecordFile, Strategy};
pub use self::saved_answers::SavedAnswers;
pub use self::submissions::Submissions;
use crate::messages::text;

/// The folder that is used when none is named.
pub const DEFAULT: &str = "generated";

const MODULE: &str = "weights.rs";
const RECORD: &str = "record.json";
const KIPA: &str = "submissions/kipa.rs";
const RUNNER: &str = "submissions/runner.rs";
const BRACKET: &str = "submissions/bracket.rs";

#[derive(Clone)]
pub struct OutputFolder(PathBuf);

/// A folder as it is to be.
pub struct Staged {
    /// All but the record, by their paths within the folder.
    files: [(&'static str, String); 4],
    pub record: Record,
}

impl Staged {
    /// This fills in the record's digests of the files.
    pub fn new(module: &Module, submissions: Submissions, mut record: Record) -> Staged {
        let Submissions { kipa, runner, bracket } = submissions;
        let files = [(KIPA, kipa), (RUNNER, runner), (BRACKET, bracket), (MODULE, module.source())];
        let digests = files.iter().map(|(name, text)| ((*name).to_owned(), record::digest(text)));
        record.files = digests.collect();
        Staged { files, record }
    }

    pub fn kipa(&self) -> &str {
        &self.files[0].1
    }
}

impl OutputFolder {
    /// Nothing is read or made yet.
    pub fn open(path: &Path) -> OutputFolder {
        OutputFolder(path.to_owned())
    }

    /// The folder with a record that `submission` lies in, if any.
    pub fn around(submission: &Path) -> Option<OutputFolder> {
        let path =
            submission.parent().filter(|parent| parent.ends_with("submissions"))?.parent()?;
        let folder = OutputFolder::open(path);
        folder.has_record().then_some(folder)
    }

    /// The default folder of the project that the current folder lies within, if it has a record.
    pub fn of_enclosing_project() -> Option<OutputFolder> {
        let current = std::env::current_dir().ok()?;
        let mut up = PathBuf::new();
        for folder in current.ancestors() {
            let output = OutputFolder::open(&up.join(DEFAULT));
            if matches!(output.record(), Ok(RecordFile::Sound(_))) {
                return Some(output);
            }
            // A repository is a project of its own, wherever it lies.
            if folder.join(".git").exists() {
                break;
            }
            up.push("..");
        }
        None
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn name(&self) -> String {
        files::name(&self.0)
    }

    pub fn record_name(&self) -> String {
        files::name(&self.0.join(RECORD))
    }

    pub fn kipa_submission(&self) -> PathBuf {
        self.0.join(KIPA)
    }

    /// That for kipa is the first.
    pub fn submissions(&self) -> [PathBuf; 3] {
        [KIPA, RUNNER, BRACKET].map(|name| self.0.join(name))
    }

    /// Where typed answers wait for the transcript with this digest, until there is a record of it.
    pub fn saved_answers(&self, digest: &str) -> SavedAnswers {
        SavedAnswers::new(self.0.join(format!("answers-{digest}.json")))
    }

    pub fn has_record(&self) -> bool {
        self.0.join(RECORD).exists()
    }

    /// It is an error if the file can't be read, or is of a later release.
    pub fn record(&self) -> Result<RecordFile> {
        let path = self.0.join(RECORD);
        let name = self.record_name();
        if !path.try_exists().with_context(|| format!("cannot look for {name}"))? {
            return Ok(RecordFile::Absent);
        }
        migration::read(&files::read(&path, MAX_BYTES)?, &name)
    }

    /// Each file with its content. The record is the last, so that it is replaced last.
    pub fn contents(&self, staged: &Staged) -> Result<Vec<(PathBuf, String)>> {
        let all = staged.files.iter().cloned().chain([(RECORD, staged.record.json()?)]);
        Ok(all.map(|(name, content)| (self.0.join(name), content)).collect())
    }

    /// The files that are missing, or not as staged. A record in an earlier format is not stale.
    pub fn stale(&self, staged: &Staged, old: Option<&Record>) -> Vec<PathBuf> {
        let is_stale =
            |(name, content): &&(&str, String)| !files::holds(&self.0.join(name), content);
        let mut names: Vec<&str> =
            staged.files.iter().filter(is_stale).map(|file| file.0).collect();
        if !old.is_some_and(|old| old.is_like(&staged.record)) {
            names.push(RECORD);
        }
        names.into_iter().map(|name| self.0.join(name)).collect()
    }

    /// Not even `--force` overwrites the transcript, which may be the only copy.
    pub fn protect_transcript(&self, transcript: &Path) -> Result<()> {
        for path in [KIPA, RUNNER, BRACKET, MODULE, RECORD].map(|name| self.0.join(name)) {
            ensure!(
                !files::is_same(transcript, &path),
                "{} is the transcript, and would be overwritten; move it, or choose another folder with --out",
                files::name(&path)
            );
        }
        Ok(())
    }

    /// Fails if writing `staged` would lose something that kipagen did not write.
    fn protect_edits(&self, staged: &Staged) -> Result<()> {
        let old = self.record()?.if_sound();
        let mut theirs = self.edited(staged, old.as_ref());
        if old.is_none() && self.has_record() && !self.has_our_module() {
            theirs.push(RECORD);
        }
        let names: Vec<String> =
            theirs.iter().map(|name| files::name(&self.0.join(name))).collect();
        let names = names.join(", ");
        let objection = match old {
            Some(_) => text!("edited", names),
            None => text!("not-ours", names),
        };
        ensure!(theirs.is_empty(), Failure(objection));
        Ok(())
    }

    /// Replaces the folder's files. Another run that does so at the same time has to wait its turn.
    pub fn commit(&self, staged: &Staged, is_forced: bool) -> Result<()> {
        let _lock = files::lock_folder(&self.0)?;
        if !is_forced {
            self.protect_edits(staged)?;
        }
        files::replace(&self.contents(staged)?)
    }
}
