//! Where the rules depart from what the recogniser wrote.

use std::fmt;
use std::ops::Range;

use super::Transcript;
use crate::deriving::repair::{self, Edit};
use crate::deriving::sentences::{Heard, Sentence};
use crate::deriving::tree::Tree;
use crate::problem::{Place, printable};

const SENTENCES_SHOWN: usize = 12;

/// A place where the transcript was not taken as it was heard.
#[derive(Clone, Debug)]
pub struct Repair {
    pub(crate) place: Place,
    pub(crate) heard: String,
    pub(crate) read_as: String,
    /// An answer says so.
    pub(crate) is_answered: bool,
}

impl Repair {
    /// The line of the transcript, counted from 1.
    pub fn line(&self) -> u32 {
        self.place.line
    }

    /// The second of the video, if the transcript has times.
    pub fn seconds(&self) -> Option<f64> {
        self.place.time.map(|time| time.seconds())
    }

    /// What the transcript has, shortened. Empty for sentences that were lost.
    pub fn heard(&self) -> &str {
        &self.heard
    }

    /// What was taken to be said, shortened. Empty for text that was left out.
    pub fn read_as(&self) -> &str {
        &self.read_as
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (place, heard, read_as) =
            (self.place, printable(&self.heard), printable(&self.read_as));
        match (heard.is_empty(), read_as.is_empty()) {
            (true, _) => write!(f, "{place}: heard nothing, put in \"{read_as}\"")?,
            (_, true) => write!(f, "{place}: heard \"{heard}\", left it out")?,
            _ => write!(f, "{place}: heard \"{heard}\", read as \"{read_as}\"")?,
        }
        f.write_str(if self.is_answered { " (answered)" } else { "" })
    }
}

/// The sentences on one line; a long passage ends in a count.
pub fn summarise(sentences: &[Sentence]) -> String {
    let mut parts: Vec<String> =
        sentences.iter().take(SENTENCES_SHOWN).map(Sentence::to_string).collect();
    if sentences.len() > SENTENCES_SHOWN {
        parts.push(format!("… ({} sentences)", sentences.len()));
    }
    parts.join(" ")
}

/// The text that an edit of `heard` changes, or the sentence beside the place where it adds some.
pub fn span(edit: &Edit, heard: &[Heard]) -> Range<usize> {
    let first = edit.heard.start.min(heard.len() - 1);
    heard[first].span.start..heard[first.max(edit.heard.end.saturating_sub(1))].span.end
}

impl Transcript {
    /// The repairs, and for each sentence of the tree which of the hearing it is.
    pub(super) fn repairs(
        &self,
        tree: &Tree,
        origins: &[Option<usize>],
    ) -> (Vec<Repair>, Vec<Option<usize>>) {
        let (heard, written) = (self.heard(), &self.hearing.heard);
        let as_written = |origin: &Option<usize>| match &heard[(*origin)?].span {
            _ if self.answers.is_empty() => *origin,
            span => (!span.is_empty()).then(|| self.number(span.start) - 1),
        };
        let sources: Vec<Option<usize>> = origins.iter().map(as_written).collect();
        let repair = |edit: Edit| {
            let span = span(&edit, written);
            Repair {
                place: self.place(span.start),
                heard: if edit.heard.is_empty() { String::new() } else { self.stream.quote(span) },
                read_as: summarise(&tree.sentences()[edit.said.clone()]),
                is_answered: origins[edit.said]
                    .iter()
                    .flatten()
                    .any(|&at| heard[at].answer.is_some()),
            }
        };
        (repair::edits(tree, &sources, written).into_iter().map(repair).collect(), sources)
    }
}
