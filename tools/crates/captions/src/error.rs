//! Why a file was refused, and where.

use std::fmt;

use kipagen_printable::printable;

use crate::file_kind::FileKind;
use crate::place::Excerpt;

/// What to do about a file that holds no transcript.
pub(crate) const WHERE_TO_GET_ONE: &str = "give the video's Korean captions as text: a paste of \
    YouTube's transcript panel, a yt-dlp subtitle file or Whisper's output (see docs/transcripts.md)";
/// A parser's account of a fault may quote the file, so it is cut after this many characters.
const LONGEST_CAUSE: usize = 120;

/// Why a file gave no sentences, in English. It prints as its message alone.
#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    /// Each excerpt has a note on its focus.
    pub labels: Vec<(Excerpt, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// What the file is instead of a transcript, if its first bytes tell.
    pub file_kind: Option<FileKind>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error {
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            file_kind: None,
        }
    }

    pub(crate) fn wrong_kind(kind: FileKind) -> Error {
        let (name, help) = match kind {
            FileKind::Program => ("a program", WHERE_TO_GET_ONE),
            FileKind::Recording => (
                "audio or video",
                "transcribe it first (docs/transcripts.md has the command for Whisper), and give the text",
            ),
            FileKind::Archive => ("an archive", "unpack it, and give the transcript in it"),
            FileKind::Document => ("a formatted document", "save it as plain text"),
            FileKind::Picture => ("a picture", WHERE_TO_GET_ONE),
        };
        Error { file_kind: Some(kind), ..Error::new(format!("this seems to be {name}")).help(help) }
    }

    pub(crate) fn broken(format: &str, line: u32, cause: &str) -> Error {
        let cause: String = cause.chars().take(LONGEST_CAUSE).collect();
        Error::new(format!("broken {format} at line {line}: {}", printable(&cause)))
            .help("the file may have been cut short or edited: download or save it again")
    }

    pub(crate) fn label(mut self, excerpt: Excerpt, note: &str) -> Error {
        self.labels.push((excerpt, note.to_owned()));
        self
    }

    pub(crate) fn note(mut self, note: &str) -> Error {
        self.notes.push(note.to_owned());
        self
    }

    pub(crate) fn help(mut self, help: &str) -> Error {
        self.help = Some(help.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
