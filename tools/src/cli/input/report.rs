//! How a transcript was read, for the user and for the record.

use serde::Serialize;

use super::{Input, Origin};
use crate::cli::{ask, terminal};
use crate::deriving::stand_in;
use crate::deriving::transcript::{Repair, Rules, recall_doubt};
use crate::messages::text;
use crate::output::record::{RepairReport, Source};

const REPAIRS_SHOWN: usize = 5;
/// A poor recogniser loses less than this share of the sentences.
const LARGE_SHARE: f64 = 0.15;

#[derive(Serialize)]
pub struct Counts {
    sentences: usize,
    exact: usize,
    by_sound: usize,
    unreadable: usize,
    skipped: usize,
    nodes: usize,
}

impl Input {
    pub fn counts(&self, rules: &Rules) -> Counts {
        let hearing = &self.transcript.hearing;
        let unreadable = hearing.heard.iter().filter(|heard| heard.readings.is_empty()).count();
        let exact =
            hearing.heard.iter().filter(|heard| heard.exact && !heard.readings.is_empty()).count();
        Counts {
            sentences: rules.tree.sentences().len(),
            exact,
            by_sound: hearing.heard.len() - exact - unreadable,
            unreadable,
            skipped: hearing.skipped,
            nodes: rules.tree.node_count(),
        }
    }

    /// What a record keeps of how `rules` came about. None for the stand-in, and for the sentences
    /// of a record that doesn't say.
    pub fn source(&self, rules: &Rules) -> Option<Source> {
        let path = match &self.origin {
            Origin::Stored(None) if !self.transcript.answers.is_empty() => self.name.clone(),
            Origin::Stored(source) => return source.clone(),
            Origin::Weights => return Some(Source::default()),
            Origin::File(path) => path.clone(),
        };
        Some(Source {
            path: Some(path),
            digest: self.digest(),
            answers: self.transcript.answers.clone(),
            repairs: rules.repairs.iter().map(RepairReport::from).collect(),
            doubt: rules.doubt.clone(),
            questions: rules.questions.clone(),
            unconfirmed_line: rules.unconfirmed_line,
            rests_on_real_video: rules.rests_on_real_video,
            grown: rules.grown,
        })
    }

    /// Gives the rules back with the repairs and doubts of the transcript that they came from.
    pub(super) fn report(&self, mut rules: Rules) -> Rules {
        let mut answers = self.transcript.answers.clone();
        match &self.origin {
            Origin::Weights => {
                return Rules {
                    doubt: None,
                    questions: Vec::new(),
                    unconfirmed_line: None,
                    ..rules
                };
            }
            Origin::Stored(Some(source)) => {
                rules.repairs = source.repairs.iter().map(Repair::from).collect();
                (rules.doubt, rules.questions) = (source.doubt.clone(), source.questions.clone());
                (rules.unconfirmed_line, answers) =
                    (source.unconfirmed_line, source.answers.clone());
                (rules.rests_on_real_video, rules.grown) =
                    (source.rests_on_real_video, source.grown);
            }
            Origin::File(_) | Origin::Stored(None) => {}
        }
        let (name, stream) = (&self.name, &self.transcript.stream);
        let Counts { exact, by_sound, unreadable, skipped, nodes, .. } = self.counts(&rules);
        let unreadable = if unreadable > 0 { text!("unreadable", unreadable) } else { "".into() };
        let repairs = rules.repairs.len();
        let (format, encoding) = (&stream.format, stream.encoding);
        terminal::remark(text!(
            "counts", name, format, encoding, exact, by_sound, unreadable, skipped
        ));
        terminal::remark(text!("tree", nodes, repairs));
        for answer in answers {
            terminal::remark(text!("answered", answer));
        }
        let shown = if self.options.show_repairs { repairs } else { repairs.min(REPAIRS_SHOWN) };
        for repair in &rules.repairs[..shown] {
            terminal::remark(format_args!("  {}", terminal::local(repair.text())));
        }
        if shown < repairs {
            terminal::remark(text!("more-repairs", count = repairs - shown));
        }
        let (grown, sentences) = (rules.grown, rules.tree.sentences().len());
        if grown as f64 > LARGE_SHARE * sentences as f64 {
            terminal::warn(text!("grown", grown, sentences));
        }
        if rules.rests_on_real_video {
            terminal::warn(text!("rests-on-real-video"));
        }
        // The stand-in has no video to listen to.
        if stand_in::is(&rules.tree) {
            terminal::warn(text!("stand-in"));
        } else if let Some(doubt) = rules.doubt.as_ref().filter(|_| !rules.questions.is_empty()) {
            let advice =
                ask::advice(&rules.questions, self.options.video.as_deref()).replace('\n', "\n  ");
            terminal::warn(format_args!("{}\n  {advice}", terminal::local(recall_doubt(doubt))));
        }
        rules
    }
}
