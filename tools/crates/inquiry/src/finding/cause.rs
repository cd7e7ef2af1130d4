//! Why there is no result.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter};
use kipagen_repair::{self as repair, Rejection};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

use super::plain::{self, Fault};
use crate::answer::At;
use crate::ear::Number;
use crate::transcript::Testimony;

/// The numbers are those of heard sentences.
#[derive(Clone, Debug)]
pub enum Cause {
    /// The text has this fault, and was not repaired for that reason.
    AsItStands(Fault, Unrepaired),
    MostlyMissing,
    /// The sentences don't follow each other as any rule's do.
    NotARule,
    TooPoor,
    LostOpening,
    /// These sentences don't follow the rule that the rest do.
    Stretch(Range<usize>),
    /// So many of the closest games would have to be misheard.
    CloseGames {
        count: usize,
        may_be_meant: bool,
    },
    InDoubt(Matter),
    /// The answer for that place gave this sentence, and the rest has another there, or none.
    Overruled {
        place: At,
        at: usize,
        called_for: Option<Sentence>,
    },
    /// The listener took this number for the one that sounds like it.
    Misheard(Number),
    /// `answers` are those that the weights rest on, each with its first sentence.
    AgainstSample {
        weights: Box<Weights>,
        answers: Vec<(At, usize)>,
    },
}

#[derive(Clone, Debug)]
pub enum Unrepaired {
    /// Mishearing can't be the cause, or no search was wanted.
    NotTried,
    TooShort,
    TooLong,
    /// These are the repairs that were not wanted.
    Strict(Vec<LikelyFault>),
}

#[derive(Clone, Debug)]
pub struct LikelyFault {
    pub heard: Range<usize>,
    pub said: Vec<Sentence>,
}

/// No rule was found.
pub struct NoFinding {
    pub cause: Cause,
    /// Where listening may lead to one.
    pub doubts: Vec<Doubt>,
    /// The heard sentences before which something seems to be lost.
    pub losses: Vec<usize>,
}

impl From<Cause> for NoFinding {
    fn from(cause: Cause) -> NoFinding {
        NoFinding { cause, doubts: Vec::new(), losses: Vec::new() }
    }
}

impl NoFinding {
    /// For a text with `fault` that repair has rejected.
    pub fn new(testimony: Testimony, fault: Fault, rejection: Rejection) -> NoFinding {
        let Rejection { cause, doubts, losses } = rejection;
        let cause = match cause {
            repair::RejectionCause::TooLong => Cause::AsItStands(fault, Unrepaired::TooLong),
            repair::RejectionCause::Solver(failure) => {
                Cause::AsItStands(Fault::Solver(failure.to_string()), Unrepaired::NotTried)
            }
            _ if is_mostly_missing(testimony) => return Cause::MostlyMissing.into(),
            repair::RejectionCause::NotARule => Cause::NotARule,
            _ if testimony.is_short() => return too_short(testimony, fault),
            repair::RejectionCause::TooPoor => Cause::TooPoor,
            repair::RejectionCause::LostOpening => Cause::LostOpening,
            repair::RejectionCause::Stretch(stretch) => Cause::Stretch(stretch),
            repair::RejectionCause::CloseGames(count) => {
                let is_exact = testimony.heard.iter().all(|heard| heard.exact);
                Cause::CloseGames {
                    count,
                    may_be_meant: is_exact && plain::tree(testimony.heard).is_ok(),
                }
            }
            repair::RejectionCause::NotPinned => Cause::InDoubt(Matter::Numbers),
        };
        NoFinding { cause, doubts, losses }
    }
}

/// A short text is most likely just what it seems.
fn too_short(testimony: Testimony, fault: Fault) -> NoFinding {
    let spot = if fault.may_be_meant() { None } else { fault.spot(testimony.heard) };
    let doubt = spot.map(|spot| Doubt { matter: Matter::Numbers, spots: vec![spot], margin: 0.0 });
    NoFinding {
        doubts: Vec::from_iter(doubt),
        ..Cause::AsItStands(fault, Unrepaired::TooShort).into()
    }
}

/// A short rule that is whole, or nearly, may be a hand-written one instead.
pub fn is_mostly_missing(testimony: Testimony) -> bool {
    let said = || testimony.heard.iter().filter_map(Heard::best);
    let opened = said().filter(|sentence| sentence.winner().is_none()).count();
    let closed = said().filter(|sentence| sentence.cell().is_none()).count();
    2 * testimony.heard.len() < published::SIZE[0]
        && (opened > closed || !testimony.is_short() && plain::tree(testimony.heard).is_err())
}
