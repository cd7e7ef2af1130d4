//! Where the rules depart from what the recogniser wrote.

use std::fmt;
use std::ops::Range;

use kipagen_captions::Place;
use kipagen_captions::sentences::Heard;
use kipagen_printable::printable;
use kipagen_repair::{self as repair, Edit};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;

use super::Transcript;
use crate::messages::{Text, text};
use crate::problem::PlaceText;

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

    pub(crate) fn text(&self) -> Text {
        let (place, heard) = (self.place.text(), printable(&self.heard));
        let read_as = recall_summary(&printable(&self.read_as));
        let repair = match (heard.is_empty(), read_as.is_empty()) {
            (true, _) => text!("put-in", place, read_as),
            (_, true) => text!("left-out", place, heard),
            _ => text!("read-as", place, heard, read_as),
        };
        if self.is_answered { text!("as-answered", repair) } else { repair }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}

/// The sentences on one line; a long passage ends in a count.
pub fn summarise(sentences: &[Sentence]) -> Text {
    let parts: Vec<_> = sentences.iter().take(SENTENCES_SHOWN).map(Sentence::to_string).collect();
    let (shown, count) = (parts.join(" "), sentences.len());
    if count > SENTENCES_SHOWN { text!("summary", shown, count) } else { shown.into() }
}

/// A summary in both languages, from the English that a repair keeps.
fn recall_summary(english: &str) -> Text {
    let parts =
        english.split_once(" … (").and_then(|(shown, rest)| Some((shown, rest.split_once(' ')?.0)));
    Text::recall(english, parts.map(|(shown, count)| text!("summary", shown, count)))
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
                read_as: summarise(&tree.sentences()[edit.said.clone()]).to_string(),
                is_answered: origins[edit.said]
                    .iter()
                    .flatten()
                    .any(|&at| heard[at].answer.is_some()),
            }
        };
        (repair::edits(tree, &sources, written).into_iter().map(repair).collect(), sources)
    }
}
