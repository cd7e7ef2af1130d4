//! The likeliest rule, as the text stands or repaired, and the doubts that the text leaves of it.

mod cause;
mod former;
pub mod plain;
mod seams;
mod signs;

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_repair::mentions::{Mentions, ONLY_ANSWERED};
use kipagen_repair::{self as repair, Edit, FitsSample, Memory, Rejection, Repaired};
use kipagen_rule::board::Results;
use kipagen_rule::published;
use kipagen_rule::sentence::{Sentence, in_shorthand};
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;
use rustc_hash::FxHashSet;

pub use self::cause::{Cause, LikelyFault, NoFinding, Unrepaired};
pub use self::former::Former;
pub use self::plain::{Fault, Witness};
use self::plain::{Plain, Weighted};
pub use self::seams::Seams;
pub use self::signs::{Sign, sign_of_mishearing};
use crate::transcript::Testimony;

#[derive(Clone, Copy, PartialEq)]
pub enum Repairing {
    On,
    /// Fail, and point at what would have been repaired.
    OnlyToShow,
    /// Fail at once.
    Off,
}

/// How to derive. It must stay the same throughout an inquiry, but for `progress`.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    pub repairing: Repairing,
    pub fits_sample: FitsSample<'a>,
    /// It is told the share of the work allowed that has been done.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Method<'_> {
    fn default() -> Self {
        Method { repairing: Repairing::On, fits_sample: &|_| true, progress: &|_| {} }
    }
}

pub struct Finding {
    pub tree: Tree,
    pub results: Results,
    /// For each sentence of the tree, which heard one it is, if any.
    pub origins: Vec<Option<usize>>,
    pub weights: Weights,
    /// The gravest first. There is no result until the answers have closed them all.
    pub doubts: Vec<Doubt>,
    /// What can't be ruled out of a text that is taken at its word.
    pub notes: Vec<Doubt>,
    pub is_repaired: bool,
    pub rests_on_real_video: bool,
    pub fits_sample: bool,
}

/// `was_repaired` if the text needed repair before its latest answer. It is then not taken at its
/// word even if it now could be, since that answer may have mended it wrongly.
pub fn find(
    testimony: Testimony,
    method: Method,
    memory: &mut Memory,
    was_repaired: bool,
) -> Result<Finding, NoFinding> {
    let mut search = || search(testimony, method, memory);
    let mut finding = match plain::read(testimony) {
        Plain::Sound(weighted) => match was_repaired.then(search) {
            Some(Ok(repaired)) => Finding::repaired(repaired),
            _ => Finding::at_its_word(testimony, weighted, method),
        },
        // A rule may really ask twice. It doesn't if it makes sense with the two set apart.
        Plain::Suspect(weighted, at, cell) => match search() {
            Ok(repaired) if repaired.weights == weighted.weights && !repaired.has_rival() => {
                Finding::at_its_word(testimony, weighted, method)
            }
            Ok(repaired) => accept(testimony, Fault::AsksTwice(at, cell), repaired, method)?,
            Err(_) => {
                let spot = Spot { choices: vec![weighted.tree.sentences()[at]], ..Spot::heard(at) };
                let doubt =
                    Doubt { matter: Matter::AskedTwice(cell), spots: vec![spot], margin: 0.0 };
                let mut finding = Finding::at_its_word(testimony, weighted, method);
                let list =
                    if testimony.is_short() { &mut finding.notes } else { &mut finding.doubts };
                list.insert(0, doubt);
                finding
            }
        },
        Plain::Broken(fault) => {
            if method.repairing == Repairing::Off || fault.spot(testimony.heard).is_none() {
                return Err(Cause::AsItStands(fault, Unrepaired::NotTried).into());
            }
            match search() {
                Ok(repaired) => accept(testimony, fault, repaired, method)?,
                Err(rejection) => return Err(NoFinding::new(testimony, fault, rejection)),
            }
        }
    };
    finding.hold_against_first_rule(testimony.heard, method);
    finding.fits_sample = (method.fits_sample)(&finding.weights);
    Ok(finding)
}

fn search(
    testimony: Testimony,
    method: Method,
    memory: &mut Memory,
) -> Result<Repaired, Rejection> {
    let cues = testimony.transcript.stream.cues();
    let repaired = memory.repair(testimony.heard, &cues, method.fits_sample, method.progress)?;
    // Few sentences can be bent to many rules, and no listening makes up for the missing ones.
    let has_other_numbers = repaired.doubts.iter().any(|doubt| doubt.matter == Matter::Numbers);
    if repaired.has_rival() && testimony.is_short()
        || has_other_numbers && cause::is_mostly_missing(testimony)
    {
        return Err(repair::RejectionCause::NotPinned.into());
    }
    Ok(repaired)
}

/// The repair of a text with `fault`, if repair is wanted.
fn accept(
    testimony: Testimony,
    fault: Fault,
    repaired: Repaired,
    method: Method,
) -> Result<Finding, NoFinding> {
    let finding = Finding::repaired(repaired);
    if method.repairing == Repairing::On {
        return Ok(finding);
    }
    let likely =
        |Edit { heard, said }| LikelyFault { heard, said: finding.tree.sentences()[said].to_vec() };
    let likely = finding.edits(testimony.heard).into_iter().map(likely).collect();
    Err(Cause::AsItStands(fault, Unrepaired::Strict(likely)).into())
}

impl Finding {
    fn repaired(repaired: Repaired) -> Finding {
        let Repaired { tree, origins, weights, mut doubts, rests_on_real_video } = repaired;
        // The tree may differ from the search's reading, and an answer that agrees with the tree
        // would then never count.
        let read: FxHashSet<_> =
            origins.iter().copied().zip(tree.sentences().iter().map(|said| said.bare())).collect();
        let is_as_read = |spot: &Spot| {
            spot.is_lost
                || spot
                    .choices
                    .first()
                    .is_some_and(|said| read.contains(&(Some(spot.at), said.bare())))
        };
        for doubt in doubts.iter_mut().filter(|doubt| doubt.spots.iter().any(is_as_read)) {
            doubt.spots.retain(is_as_read);
        }
        Finding {
            results: tree.results(),
            tree,
            origins,
            weights,
            doubts,
            notes: Vec::new(),
            is_repaired: true,
            rests_on_real_video,
            fits_sample: true,
        }
    }

    /// A text that needs no repair is in doubt only where answers have made it so.
    fn at_its_word(testimony: Testimony, weighted: Weighted, method: Method) -> Finding {
        let Weighted { tree, results, weights } = weighted;
        let origins = testimony.one_to_one();
        let mentions = Mentions::new(&tree, &origins, testimony.heard);
        let mut doubts = mentions.only_answered(&weights, method.fits_sample);
        // The published first rule confirms an answer as well as a second one does.
        if doubts.is_empty() && !published::is_like_real(tree.sentences(), &weights) {
            doubts = unmirrored_corrections(testimony, &tree, &mentions);
        }
        let notes = mentions.unnamed(&weights, method.fits_sample);
        Finding {
            tree,
            results,
            origins,
            weights,
            doubts,
            notes,
            is_repaired: false,
            rests_on_real_video: false,
            fits_sample: true,
        }
    }

    /// Few made-up games come within one exchange of the real one, so that is likelier a mishearing.
    fn hold_against_first_rule(&mut self, heard: &[Heard], method: Method) {
        let mentions = Mentions::new(&self.tree, &self.origins, heard);
        let Some(exchanged) = mentions.with_first_rule(&self.weights) else { return };
        if !(method.fits_sample)(&exchanged.weights) {
            return;
        }
        let is_answered = exchanged.cells.iter().any(|&cell| mentions.is_answered(cell));
        let is_likelier =
            !is_answered && self.doubts.is_empty() && method.repairing == Repairing::On;
        let is_decided = is_likelier && !(method.fits_sample)(&self.weights);
        let mut spots = mentions.spots(exchanged.cells);
        if is_likelier {
            spots.iter_mut().for_each(|spot| spot.choices.reverse());
            self.results = exchanged.tree.results();
            self.tree = exchanged.tree;
            self.weights = exchanged.weights;
            self.notes.clear();
        }
        if !is_decided {
            let [first, second] = exchanged.cells;
            self.doubts
                .insert(0, Doubt { matter: Matter::FirstRule(first, second), spots, margin: 0.0 });
        }
    }

    pub fn as_former(&self, heard: &[Heard]) -> Former {
        Former::new(self.weights, &self.tree, &self.origins, heard)
    }

    pub fn hold_against(&mut self, former: &Former, heard: &[Heard]) {
        let Some(doubt) = former.doubt(&self.weights, &self.tree, &self.origins, heard) else {
            return;
        };
        let outline = |doubt: &Doubt| -> Vec<(usize, String)> {
            doubt.spots.iter().map(|spot| (spot.at, in_shorthand(&spot.choices))).collect()
        };
        if self.doubts.iter().all(|known| outline(known) != outline(&doubt)) {
            self.doubts.push(doubt);
        }
    }

    pub fn seams(&self, heard: &[Heard]) -> Seams {
        Seams::new(&self.edits(heard), heard)
    }

    pub fn edits(&self, heard: &[Heard]) -> Vec<Edit> {
        repair::edits(&self.tree, &self.origins, heard)
    }

    /// What the tree has for a heard sentence, if it has a place for it.
    pub fn reading_of(&self, at: usize) -> Option<Sentence> {
        let index = self.origins.iter().position(|&origin| origin == Some(at))?;
        Some(self.tree.sentences()[index])
    }

    /// The places of its doubts and notes, but for those in lost passages.
    pub fn heard_spots(&self) -> impl Iterator<Item = &Spot> {
        let spots = self.doubts.iter().chain(&self.notes).flat_map(|doubt| &doubt.spots);
        spots.filter(|spot| !spot.is_lost)
    }
}

/// In a whole rule, each sentence but the first has a mirror image that confirms it.
fn unmirrored_corrections(testimony: Testimony, tree: &Tree, mentions: &Mentions) -> Vec<Doubt> {
    let unmirrored = if testimony.is_short() { testimony.heard.len() } else { 1 };
    let doubt = |at: usize| {
        let cell = tree.sentences()[..=at].iter().rev().find_map(|sentence| sentence.cell())?;
        let spots = vec![mentions.against_written(at, tree.sentences()[at])];
        Some(Doubt { matter: Matter::Answered(cell), spots, margin: ONLY_ANSWERED })
    };
    (0..unmirrored).filter(|&at| testimony.heard[at].is_corrected()).filter_map(doubt).collect()
}
