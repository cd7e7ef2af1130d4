//! The rule for accepting weights. docs/repair.md gives it in words.

mod plausible;
mod rewrite;

use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

pub use self::plausible::{check, nests};
use self::rewrite::Rewritten;
pub use self::rewrite::{Edit, edits};
use super::doubts::{self, Doubt, Matter, Spot};
use super::mentions::Mentions;
use super::model::Leads;
use super::reading::{Step, subtree};
use super::search::{DOUBT_MARGIN, Guess, Move, REAL_VIDEO, Settled, is_disputed};
use super::text::Text;
use super::{Cause, Rejection, Repaired};

/// The least share of the tree that must be heard. Less is explained by small weights and a few
/// faults, and the true weights are then too far away for any move to find as a rival.
const LEAST_HEARD: f32 = 0.2;
/// A gap of three sentences or more is blamed if the reading fails after it.
const LONG_GAP: i16 = 13;

pub fn judge(text: &Text, settled: &Settled) -> Result<Repaired, Rejection> {
    let (best, heard) = (&settled.best, text.heard);
    let Rewritten { tree, origins, .. } = check(text, settled)
        .map_err(|(cause, places)| untrusted(text, &best.steps, cause, places))?;
    if (heard.len() as f32) < LEAST_HEARD * tree.sentences().len() as f32 {
        let doubt = Doubt { matter: Matter::Numbers, spots: vec![Spot::after(heard)], margin: 0.0 };
        let losses = losses(&best.steps);
        return Err(Rejection { cause: Cause::NotPinned, doubts: vec![doubt], losses });
    }

    let rivals = || settled.rivals.iter().flatten();
    let is_close = |rival: &Guess| best.margin(text, rival).by_text < DOUBT_MARGIN;
    let close: Vec<_> = rivals().filter(|(_, rival)| is_close(rival)).collect();
    let allowed = close.iter().filter(|(_, rival)| may_fit_sample(text, rival, &close));
    let mut doubts: Vec<Doubt> = allowed.map(|(by, rival)| doubt(text, best, *by, rival)).collect();
    let mentions = Mentions::new(&tree, &origins, heard);
    doubts.extend(mentions.unnamed(&best.weights, text.fits_sample));
    doubts.extend(mentions.only_answered(&best.weights, text.fits_sample));
    doubts::sort(&mut doubts);

    let rests_on_real_video = best.is_like_real()
        && rivals().any(|(_, rival)| {
            !rival.is_like_real()
                && (text.fits_sample)(&rival.weights)
                && best.margin(text, rival).by_text < REAL_VIDEO + DOUBT_MARGIN
        });
    Ok(Repaired { tree, origins, weights: best.weights, doubts, rests_on_real_video })
}

/// Whether the sample allows `rival`, alone or together with another of the `close` renamings.
fn may_fit_sample(text: &Text, rival: &Guess, close: &[&(Move, Guess)]) -> bool {
    let also_renamed = close.iter().filter_map(|(by, other)| match by {
        Move::Rename(names) if other.weights != rival.weights => {
            Some(Weights(names.carry(rival.weights.0)))
        }
        _ => None,
    });
    [rival.weights].into_iter().chain(also_renamed).any(|weights| (text.fits_sample)(&weights))
}

fn losses(steps: &[Step]) -> Vec<usize> {
    steps.iter().filter(|step| step.is_loss()).map(|step| step.at).collect()
}

/// The sentences that would tell `best` from `rival`.
fn doubt(text: &Text, best: &Guess, by: Move, rival: &Guess) -> Doubt {
    let either = |step: &Step, other| Spot {
        choices: step.said().into_iter().chain(other).collect(),
        ..Spot::of(step)
    };
    let [ours, theirs] = [best, rival].map(|it| Leads::new(&it.weights.scale()));
    let is_disputed = |step: &Step| is_disputed(step, [&ours, &theirs]);
    let (matter, mut spots): (_, Vec<Spot>) = match by {
        Move::Rename(names) => {
            let is_moved =
                |step: &Step| step.cell().is_some_and(|it| names.moved() & it.bit() != 0);
            // Where both weights suit all that follows a test, either cell may be the one tested.
            let tells = |at: usize| best.steps[subtree(&best.steps, at)].iter().any(is_disputed);
            let telling = best.steps.iter().enumerate().filter(|it| is_moved(it.1) && tells(it.0));
            let spot = |(_, step): (_, &Step)| either(step, step.said().map(|it| names.of(it)));
            (Matter::Names(names.moved()), telling.map(spot).collect())
        }
        Move::Flip(start) => {
            (Matter::Mark, vec![either(&best.steps[start], rival.steps[start].said())])
        }
        Move::Renumber => {
            let spot = |step: &Step| either(step, other_reading(step, rival));
            let disputed =
                best.steps.iter().filter(|step| step.said().is_some() && is_disputed(step));
            (Matter::Numbers, disputed.map(spot).collect())
        }
    };
    if spots.is_empty() {
        // If no sentence tells the two apart, the ones that would are missing at the end.
        spots.push(Spot::after(text.heard));
    }
    Doubt { matter, spots, margin: best.margin(text, rival).by_text }
}

/// What `rival` takes the heard sentence of `step` for, if that is something else.
fn other_reading(step: &Step, rival: &Guess) -> Option<Sentence> {
    let ours = step.taken()?;
    let from = rival.steps.partition_point(|other| other.at < step.at);
    let same_place = rival.steps[from..].iter().take_while(|other| other.at == step.at);
    same_place.filter_map(Step::taken).find(|theirs| theirs.bare() != ours.bare())
}

/// For a reading that can't be trusted. It asks about a long passage lost near the start or shortly
/// before a bad stretch, since what follows hangs on that; else about `places`; else about the
/// highest test that is unanswered.
pub fn untrusted(text: &Text, steps: &[Step], cause: Cause, mut places: Vec<usize>) -> Rejection {
    let refusal = |cause, matter, spots| Rejection {
        cause,
        doubts: vec![Doubt { matter, spots, margin: 0.0 }],
        losses: losses(steps),
    };
    let is_unanswered = |&at: &usize| text.heard[at].answer.is_none();
    let is_after_gap = |&at: &usize| {
        text.clock.boundaries[at].ends_span && text.clock.boundaries[at].gap >= LONG_GAP
    };
    if let Some(at) = (0..text.heard.len().min(3)).filter(is_unanswered).find(is_after_gap) {
        return refusal(Cause::LostOpening, Matter::Numbers, vec![Spot::lost_before(at)]);
    }
    if let Cause::Stretch(stretch) = &cause {
        let before = stretch.start.saturating_sub(stretch.len())..=stretch.start;
        if let Some(at) = before.filter(is_unanswered).rfind(is_after_gap) {
            return refusal(cause, Matter::Numbers, vec![Spot::lost_before(at)]);
        }
        places.extend(stretch.clone().find(is_unanswered));
    }
    places.retain(is_unanswered);
    if places.is_empty() {
        let open = steps.iter().filter(|step| step.said().is_some() && is_unanswered(&step.at));
        places.extend(open.min_by_key(|step| step.path.board.marks()).map(|step| step.at));
    }
    places.sort_unstable();
    refusal(cause, Matter::Anything, places.into_iter().map(Spot::heard).collect())
}
