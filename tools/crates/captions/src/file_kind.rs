//! What a file is, if it is no transcript.

use infer::MatcherType;

/// Characters that are looked at to tell typed text from other data.
const SAMPLE: usize = 1000;

/// A kind of file that people give in place of a transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An executable for Linux, macOS or Windows, or a script that starts with `#!`.
    Program,
    /// Audio or video.
    Recording,
    Archive,
    /// A PDF, or the file of a word processor or a spreadsheet.
    Document,
    Picture,
    /// Other binary data, or text in an encoding that isn't read.
    Illegible,
    WebPage,
    /// JSON in which no text reads as the rules.
    OtherJson,
}

impl FileKind {
    /// By its first bytes. `text` is what `bytes` decode to.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Option<FileKind> {
        let signature = infer::get(bytes)?;
        match (signature.matcher_type(), signature.extension()) {
            (_, "sh") => Some(FileKind::Program),
            (_, "pdf" | "rtf") => Some(FileKind::Document),
            // Some signatures are two letters that a title may start with too, as in `MZ세대`.
            _ if is_typed(text) => None,
            (_, "elf" | "exe" | "mach" | "class" | "wasm") => Some(FileKind::Program),
            (MatcherType::Audio | MatcherType::Video, _) => Some(FileKind::Recording),
            (MatcherType::Archive, _) => Some(FileKind::Archive),
            (MatcherType::Doc | MatcherType::Book, _) => Some(FileKind::Document),
            (MatcherType::Image, _) => Some(FileKind::Picture),
            _ => None,
        }
    }
}

/// Whether it opens with words, and with nothing that a keyboard lacks.
fn is_typed(text: &str) -> bool {
    let sample = || text.chars().take(SAMPLE);
    sample().any(char::is_whitespace)
        && sample().all(|symbol| symbol.is_whitespace() || !symbol.is_control())
}
