//! Whether a finding is settled. Nothing else decides that.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter};

use crate::ear::{Ear, Number};
use crate::evidence::Overruled;
use crate::finding::Finding;
use crate::tally::{self, Wanted};

/// What stands between a finding and a result.
pub struct Standing<'a> {
    /// The gravest first.
    pub open: Vec<OpenDoubt<'a>>,
    /// The next number that the listener has to show that they can hear.
    pub check: Option<Number>,
    pub overruled: Option<Overruled>,
    /// The notes that no answer has confirmed. They keep nothing from being settled.
    pub notes: Vec<OpenDoubt<'a>>,
}

#[derive(Clone, Copy)]
pub struct OpenDoubt<'a> {
    pub doubt: &'a Doubt,
    pub wanted: Wanted,
}

impl<'a> Standing<'a> {
    /// `unaided` is the finding for the text with no answers, if it has one.
    pub fn new(
        finding: &'a Finding,
        heard: &[Heard],
        overruled: Option<Overruled>,
        ear: &Ear,
        unaided: Option<&Finding>,
    ) -> Standing<'a> {
        let is_unconfirmed = |note: &&Doubt| tally::votes(note, heard).agreeing == 0;
        let notes = finding.notes.iter().filter(is_unconfirmed);
        let mut standing = Standing {
            open: Vec::new(),
            check: None,
            overruled,
            notes: notes.map(|doubt| OpenDoubt { doubt, wanted: Wanted::ONE }).collect(),
        };
        let needs_no_answers = unaided
            .is_some_and(|unaided| unaided.doubts.is_empty() && unaided.weights == finding.weights);
        if !needs_no_answers {
            let worth = tally::worth(&finding.doubts, heard, ear);
            let tallied = |doubt| OpenDoubt { doubt, wanted: Wanted::new(doubt, heard, worth) };
            standing.open = finding.doubts.iter().map(tallied).collect();
            standing.open.retain(|open| open.wanted.answers > 0);
            standing.check = ear.next_check();
        }
        standing
    }

    pub fn is_settled(&self) -> bool {
        self.open.is_empty() && self.check.is_none() && self.overruled.is_none()
    }

    /// The gravest doubt or, if it is settled, the gravest note.
    pub fn matter(&self) -> Option<Matter> {
        match (self.open.first(), self.check) {
            (Some(open), _) => Some(open.doubt.matter),
            (None, Some(_)) => Some(Matter::Unchecked),
            (None, None) => self.notes.first().map(|note| note.doubt.matter),
        }
    }

    /// Other names move two weights, while other numbers may be wrong on any board.
    pub fn allows_best_guess(&self) -> bool {
        self.overruled.is_none()
            && self.open.iter().all(|open| open.doubt.matter != Matter::Numbers)
    }
}
