//! How a transcript was read, for the user and for the record.

use std::path::Path;

use kipagen_inquiry::answer::anchors;
use kipagen_inquiry::{Repair, Rules, Sign};
use kipagen_printable::printable;
use kipagen_system::files;
use serde::Serialize;

use super::{Input, Origin};
use crate::cli::{advice, terminal};
use crate::messages::{self, Text, place, text};
use crate::output::record::{Reading, Source, StoredRepair};
use crate::stand_in;

const REPAIRS_SHOWN: usize = 5;
/// A poor recogniser loses less than this share of the sentences.
const LARGE_SHARE: f64 = 0.15;

/// Those of the transcript are None if a record doesn't have them.
#[derive(Serialize)]
pub struct Counts {
    sentences: usize,
    exact: Option<usize>,
    by_sound: Option<usize>,
    unreadable: Option<usize>,
    skipped: Option<usize>,
    nodes: usize,
}

impl Counts {
    pub fn new(rules: &Rules, reading: Option<&Reading>) -> Counts {
        Counts {
            sentences: rules.tree.sentences().len(),
            exact: reading.map(|reading| reading.exact),
            by_sound: reading.map(|reading| reading.by_sound),
            unreadable: reading.map(|reading| reading.unreadable),
            skipped: reading.map(|reading| reading.skipped),
            nodes: rules.tree.node_count(),
        }
    }
}

impl Input {
    /// How the transcript itself was read. None if there is none, or its record doesn't say.
    pub fn reading(&self) -> Option<Reading> {
        match &self.origin {
            Origin::Weights => return None,
            Origin::Stored { source, .. } => return source.as_ref()?.reading.clone(),
            Origin::File(_) => {}
        }
        let stream = &self.transcript.stream;
        let hearing = &self.transcript.hearing;
        let readable = hearing.heard.iter().filter(|heard| !heard.readings.is_empty());
        let exact = readable.clone().filter(|heard| heard.exact).count();
        let by_sound = readable.count() - exact;
        Some(Reading {
            format: stream.format.clone(),
            encoding: stream.encoding.to_owned(),
            exact,
            by_sound,
            unreadable: hearing.heard.len() - exact - by_sound,
            skipped: hearing.skipped,
        })
    }

    /// What a record in `folder` keeps of how `rules` came about. None for the sentences of a record
    /// that doesn't say.
    pub fn source(&self, rules: &Rules, folder: &Path) -> Option<Source> {
        let path = match &self.origin {
            Origin::Stored { source, .. } => return source.as_deref().cloned(),
            Origin::Weights => return Some(Source::default()),
            Origin::File(path) => path,
        };
        let is_relative = path != "-" && Path::new(path).is_relative();
        let from_folder = is_relative.then(|| files::path_from(folder, Path::new(path))).flatten();
        Some(Source {
            path: Some(path.clone()),
            path_from_folder: from_folder.map(|path| path.to_string_lossy().into_owned()),
            digest: self.digest(),
            reading: self.reading(),
            answers: self.answers.clone(),
            anchors: anchors(&self.transcript, &self.answers),
            repairs: rules.repairs.iter().map(StoredRepair::from).collect(),
            doubt: rules.doubt,
            questions: rules.questions.clone(),
            unconfirmed_line: rules.unconfirmed_line,
            rests_on_real_video: rules.rests_on_real_video,
            grown: rules.grown,
        })
    }

    /// Gives the rules back with the repairs and doubts of the transcript that they came from.
    pub(super) fn report(&self, mut rules: Rules) -> Rules {
        let repairs_shown = match &self.origin {
            Origin::Weights => return rules,
            Origin::File(_) => {
                if let Some(reading) = self.reading() {
                    terminal::remark(counts(&self.name, &reading));
                }
                REPAIRS_SHOWN
            }
            Origin::Stored { source, is_settled } => {
                rules.is_settled = *is_settled;
                if let Some(source) = source {
                    restore(&mut rules, source);
                }
                terminal::remark(match source.as_ref().and_then(|source| source.path.as_deref()) {
                    Some(path) => text!("made-from", name = &self.name, path = printable(path)),
                    None => text!("from-record", name = &self.name),
                });
                // They were listed when the record was made.
                0
            }
        };
        let repairs = rules.repairs.len();
        terminal::remark(text!("tree", nodes = rules.tree.node_count(), repairs));
        for answer in self.answers() {
            terminal::remark(text!("answered", answer));
        }
        let shown = if self.options.show_repairs { repairs } else { repairs.min(repairs_shown) };
        for repair in &rules.repairs[..shown] {
            terminal::remark(format_args!(
                "  {}",
                terminal::local(messages::rules::repair(repair))
            ));
        }
        if (1..repairs).contains(&shown) {
            terminal::remark(text!("more-repairs", count = repairs - shown));
        }
        self.report_limits(&rules);
        rules
    }

    /// What the result assumes, and what it leaves open.
    fn report_limits(&self, rules: &Rules) {
        let grown = rules.grown;
        let sentences = rules.tree.sentences().len();
        if grown as f64 > LARGE_SHARE * sentences as f64 {
            terminal::note(text!("grown", grown, sentences));
        }
        if rules.rests_on_real_video {
            terminal::note(text!("rests-on-real-video"));
        }
        // The stand-in has no video to listen to.
        if stand_in::is(&rules.tree) {
            return terminal::warn(text!("stand-in"));
        }
        let Some(doubt) = rules.doubt.map(messages::rules::doubt) else { return };
        if rules.is_settled {
            return terminal::note(text!("at-its-word", doubt));
        }
        terminal::warn(text!("provisional", doubt));
        if !rules.questions.is_empty() {
            let advice = advice::on(&rules.questions, self.options.video.as_deref());
            terminal::remark(format_args!("  {}", advice.replace('\n', "\n  ")));
        }
    }
}

fn restore(rules: &mut Rules, source: &Source) {
    rules.repairs = source.repairs.iter().map(Repair::from).collect();
    rules.doubt = source.doubt;
    rules.questions = source.questions.clone();
    rules.unconfirmed_line = source.unconfirmed_line;
    rules.rests_on_real_video = source.rests_on_real_video;
    rules.grown = source.grown;
}

fn counts(name: &str, reading: &Reading) -> Text {
    let &Reading { ref format, ref encoding, exact, by_sound, unreadable, skipped } = reading;
    let unreadable = if unreadable > 0 { text!("unreadable", unreadable) } else { Text::default() };
    text!("counts", name, format, encoding, exact, by_sound, unreadable, skipped)
}

pub fn sign(sign: Sign) -> Text {
    match sign {
        Sign::ReadBySound(by_sound) => text!("sign-by-sound", by_sound),
        Sign::AsksTwice(cell, at) => {
            text!("sign-asks-again", cell = place::of_cell(cell), place = place::of(at))
        }
        Sign::Unmirrored(unmirrored) => text!("sign-unmirrored", unmirrored),
        Sign::DoubtfulRoot => text!("sign-root"),
    }
}
