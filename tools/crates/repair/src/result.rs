//! What repair gives.

use std::ops::Range;

use kipagen_rule::tree::Tree;
use kipagen_rule::weights::{SolverFailure, Weights};

use crate::doubts::{Doubt, Matter};

/// The likeliest rule. It follows the answers if it can, but may overrule some.
pub struct Repaired {
    pub tree: Tree,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    /// What the text alone leaves open, the gravest first. The caller weighs the answers, since it
    /// knows how far they can be trusted.
    pub doubts: Vec<Doubt>,
    /// A rival was ruled out only by what the setter has published.
    pub rests_on_real_video: bool,
}

impl Repaired {
    /// Whether the search found other weights that explain the text nearly as well.
    pub fn has_rival(&self) -> bool {
        self.doubts
            .iter()
            .any(|doubt| matches!(doubt.matter, Matter::Names(_) | Matter::Mark | Matter::Numbers))
    }
}

/// Why a text was refused.
#[derive(Debug)]
pub enum RejectionCause {
    TooLong,
    /// The sentences don't follow each other as any rule's do.
    NotARule,
    TooPoor,
    /// A long passage was lost near the start, and the weights found don't hold up.
    LostOpening,
    /// These heard sentences don't follow the rule that the rest do.
    Stretch(Range<usize>),
    /// So many of the closest games would have to be misheard.
    CloseGames(usize),
    /// Too little of the rule was heard to rule out other numbers.
    NotPinned,
    Solver(SolverFailure),
}

/// No rule, with what a listener could do about that.
#[derive(Debug)]
pub struct Rejection {
    pub cause: RejectionCause,
    pub doubts: Vec<Doubt>,
    /// The heard sentences before which something seems to be lost.
    pub losses: Vec<usize>,
}

impl From<RejectionCause> for Rejection {
    fn from(cause: RejectionCause) -> Rejection {
        Rejection { cause, doubts: Vec::new(), losses: Vec::new() }
    }
}

impl From<SolverFailure> for Rejection {
    fn from(failure: SolverFailure) -> Rejection {
        RejectionCause::Solver(failure).into()
    }
}
