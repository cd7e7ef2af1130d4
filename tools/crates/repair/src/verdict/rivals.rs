//! The doubts that close rivals leave, and the sentences that would settle them.

use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

use crate::doubts::{Doubt, Matter, Spot};
use crate::model::Leads;
use crate::reading::{Step, subtree};
use crate::search::{DOUBT_MARGIN, Dispute, Guess, Optimum, REAL_VIDEO, Rival, is_disputed};
use crate::text::HeardText;

pub fn doubts(text: &HeardText, Optimum { best, rivals }: &Optimum) -> Vec<Doubt> {
    let is_close = |rival: &&Rival| best.margin(text, &rival.guess).by_text < DOUBT_MARGIN;
    let close: Vec<&Rival> = rivals.iter().flatten().filter(is_close).collect();
    let allowed = close.iter().filter(|rival| may_fit_sample(text, rival.guess.weights, &close));
    allowed.map(|rival| doubt(text, best, rival)).collect()
}

/// Whether a rival would be close but for what the setter has published.
pub fn rests_on_real_video(text: &HeardText, Optimum { best, rivals }: &Optimum) -> bool {
    let would_be_close = |Rival { guess, .. }: &Rival| {
        !guess.is_like_real()
            && (text.fits_sample)(&guess.weights)
            && best.margin(text, guess).by_text < REAL_VIDEO + DOUBT_MARGIN
    };
    best.is_like_real() && rivals.iter().flatten().any(would_be_close)
}

/// Whether the sample allows `weights`, alone or together with another of the `close` renamings.
fn may_fit_sample(text: &HeardText, weights: Weights, close: &[&Rival]) -> bool {
    let also_renamed = close.iter().filter_map(|other| match other.dispute {
        Dispute::Names(names) if other.guess.weights != weights => {
            Some(Weights(names.carry(weights.0)))
        }
        _ => None,
    });
    [weights].into_iter().chain(also_renamed).any(|weights| (text.fits_sample)(&weights))
}

/// The sentences that would tell `best` from the rival.
fn doubt(text: &HeardText, best: &Guess, Rival { dispute, guess: rival }: &Rival) -> Doubt {
    let either = |step: &Step, other| Spot {
        choices: step.said().into_iter().chain(other).collect(),
        ..Spot::of(step)
    };
    let [ours, theirs] = [best, rival].map(|guess| Leads::new(&guess.weights.scale()));
    let is_disputed = |step: &Step| is_disputed(step, [&ours, &theirs]);
    let (matter, mut spots): (_, Vec<Spot>) = match *dispute {
        Dispute::Names(names) => {
            // Where both weights suit all that follows a test, either cell may be the one tested.
            let tells = |&(index, step): &(usize, &Step)| {
                step.cell().is_some_and(|cell| names.moved() & cell.bit() != 0)
                    && best.steps[subtree(&best.steps, index)].iter().any(is_disputed)
            };
            let telling = best.steps.iter().enumerate().filter(tells);
            let spot = |(_, step): (_, &Step)| either(step, step.said().map(|said| names.of(said)));
            (Matter::Names(names.moved()), telling.map(spot).collect())
        }
        Dispute::Mark(start) => {
            (Matter::Mark, vec![either(&best.steps[start], rival.steps[start].said())])
        }
        Dispute::Numbers => {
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
