//! The output folder: what it holds, what it was made from, and how it is replaced.

mod packed_tree;
pub mod record;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kipagen_captions::MAX_BYTES;
use kipagen_rule::emit::{self, Module};
use kipagen_system::files;

pub use self::packed_tree::packed_tree;
pub use self::record::{Record, Strategy};
pub use self::submissions::Submissions;

const MODULE: &str = "weights.rs";
const RECORD: &str = "record.json";
const SUBMISSIONS: &str = "submissions";

#[derive(Clone)]
pub struct OutputFolder(PathBuf);

/// Every file of a folder, as it is to be.
pub struct Staged(pub Vec<(PathBuf, String)>);

impl OutputFolder {
    /// Nothing is read or made yet.
    pub fn open(path: &Path) -> OutputFolder {
        OutputFolder(path.to_owned())
    }

    /// The folder with a record that `submission` lies in, if any.
    pub fn around(submission: &Path) -> Option<OutputFolder> {
        let path = submission.parent().filter(|parent| parent.ends_with(SUBMISSIONS))?.parent()?;
        Some(OutputFolder::open(path)).filter(OutputFolder::has_record)
    }

    pub fn name(&self) -> String {
        files::name(&self.0)
    }

    pub fn record_name(&self) -> String {
        files::name(&self.0.join(RECORD))
    }

    pub fn kipa_submission(&self) -> PathBuf {
        self.submission("kipa")
    }

    fn submission(&self, problem: &str) -> PathBuf {
        self.0.join(SUBMISSIONS).join(problem).with_extension("rs")
    }

    pub fn has_record(&self) -> bool {
        self.0.join(RECORD).exists()
    }

    /// The inner error is a damaged record. It is not an absent one: the stand-in must never
    /// replace it.
    pub fn record(&self) -> Result<Option<Result<Record>>> {
        let (path, name) = (self.0.join(RECORD), self.record_name());
        if !path.try_exists().with_context(|| format!("cannot look for {name}"))? {
            return Ok(None);
        }
        Record::parse(&files::read(&path, MAX_BYTES)?, &name).map(Some)
    }

    pub fn stage(&self, module: &Module, all: &Submissions, record: &Record) -> Result<Staged> {
        let submissions = all.by_problem().map(|(name, it)| (self.submission(name), it.to_owned()));
        let others =
            [(self.0.join(MODULE), module.source()), (self.0.join(RECORD), record.json()?)];
        Ok(Staged(submissions.into_iter().chain(others).collect()))
    }

    /// The files that are missing, or not as staged.
    pub fn stale<'a>(&self, staged: &'a Staged) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
        staged.0.iter().filter(|(path, content)| !files::holds(path, content)).map(|it| &it.0)
    }

    /// Not even `--force` overwrites the transcript, which may be the only copy.
    pub fn protect_transcript(&self, staged: &Staged, transcript: &Path) -> Result<()> {
        for (path, _) in &staged.0 {
            ensure!(
                !files::is_same(transcript, path),
                "{} is the transcript, and would be overwritten; move it, or choose another folder with --out",
                files::name(path)
            );
        }
        Ok(())
    }

    /// With no valid record, only the header of the module shows that a folder's files are ours.
    pub fn protect_others_files(&self, staged: &Staged) -> Result<()> {
        if files::read(&self.0.join(MODULE), MAX_BYTES).is_ok_and(|it| emit::is_generated(&it)) {
            return Ok(());
        }
        let theirs = self.stale(staged).filter(|path| path.exists());
        let theirs: Vec<String> = theirs.map(|path| files::name(path)).collect();
        ensure!(
            theirs.is_empty(),
            "kipagen did not write {}; choose another folder with --out, or overwrite with --force",
            theirs.join(", ")
        );
        Ok(())
    }

    pub fn commit(&self, staged: &Staged) -> Result<()> {
        files::replace(&staged.0)
    }
}
