//! A rule as it is given out, with where it departs from what the recogniser wrote.

use kipagen_captions::Place;
use kipagen_repair::doubts::Matter;
use kipagen_repair::{self as repair, Edit};
use kipagen_rule::board::Results;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use serde::{Deserialize, Serialize};

use crate::asking::Question;
use crate::finding::{Fault, plain};
use crate::transcript::Testimony;

const SENTENCES_SHOWN: usize = 12;

/// A tree, and where its sentences came from.
#[derive(Debug)]
pub struct Rules {
    pub tree: Tree,
    pub results: Results,
    /// For each sentence of the tree, which written one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub repairs: Vec<Repair>,
    /// False for a best guess.
    pub is_settled: bool,
    /// The gravest doubt that is left, and the first questions. Settled rules have those only if
    /// they were taken at their word.
    pub doubt: Option<Matter>,
    pub questions: Vec<Question>,
    /// That of the first sentence, if two weights rest on it and nothing else confirms it.
    pub unconfirmed_line: Option<u32>,
    /// Other weights were ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
    /// How many of the tree's sentences were never heard, but grown from the weights.
    pub grown: usize,
}

/// A place where the transcript was not taken as it was written.
#[derive(Clone, Debug)]
pub struct Repair {
    pub place: Place,
    /// Shortened, and empty for sentences that were lost.
    pub heard: String,
    pub read_as: Summary,
    /// An answer says so.
    pub is_answered: bool,
}

/// Some sentences on one line. There may be none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub shown: String,
    /// How many there are, if that is more than are shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
}

impl Summary {
    pub fn of(sentences: &[Sentence]) -> Summary {
        let shown: Vec<String> =
            sentences.iter().take(SENTENCES_SHOWN).map(Sentence::to_string).collect();
        let count = (sentences.len() > SENTENCES_SHOWN).then_some(sentences.len());
        Summary { shown: shown.join(" "), count }
    }
}

impl Rules {
    /// The tree as it stands, whether or not any weights fit it.
    pub fn as_heard(testimony: Testimony) -> Result<Rules, Fault> {
        let tree = plain::tree(testimony.heard)?;
        Ok(Rules::new(testimony, tree.results(), tree, &testimony.one_to_one()))
    }

    /// With no doubt. `origins` are among the testimony's sentences.
    pub(crate) fn new(
        testimony: Testimony,
        results: Results,
        tree: Tree,
        origins: &[Option<usize>],
    ) -> Rules {
        let Testimony { transcript, heard } = testimony;
        let as_written = |origin: &Option<usize>| {
            let span = &heard[(*origin)?].span;
            if span.is_empty() { None } else { Some(transcript.number(span.start) - 1) }
        };
        let written_origins: Vec<Option<usize>> = origins.iter().map(as_written).collect();
        let written = transcript.unanswered();
        let repair = |edit: Edit| Repair {
            place: written.place(edit.heard.start),
            heard: if edit.heard.is_empty() {
                String::new()
            } else {
                transcript.stream.quote(written.span(edit.heard))
            },
            read_as: Summary::of(&tree.sentences()[edit.said.clone()]),
            is_answered: origins[edit.said].iter().flatten().any(|&at| heard[at].answer.is_some()),
        };
        let repairs =
            repair::edits(&tree, &written_origins, written.heard).into_iter().map(repair).collect();
        Rules {
            results,
            tree,
            origins: written_origins,
            repairs,
            is_settled: true,
            doubt: None,
            questions: Vec::new(),
            unconfirmed_line: None,
            rests_on_real_video: false,
            grown: origins.iter().filter(|origin| origin.is_none()).count(),
        }
    }
}
