//! Whether a reading's edits look like mishearing, or like text that belongs to no such rule.

use std::ops::Range;

use kipagen_captions::sentences::Slot;
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use rustc_hash::{FxHashMap, FxHashSet};

use super::familiar::is_familiar;
use super::rewrite::{Edit, Rewritten};
use crate::model::{Leads, channel};
use crate::reading::{Action, Step};
use crate::result::RejectionCause;
use crate::search::{Guess, MOST_DEFIED, Optimum};
use crate::text::{HeardText, duration};

/// A word that is read as another is a fault if the channel finds that less likely than this, and
/// otherwise the recogniser's way of writing it.
const UNUSUAL: f32 = 0.03;
/// The largest share of sentences that may have a fault. The margins were measured below it.
const MOST_FAULTS: f32 = 0.33;
/// How improbable a stretch's faults may be at the rate of the rest. A lost place that is soon
/// found again stays below it, and fifty sentences of another game don't.
const MOST_BURST: f32 = 35.0;
/// The largest share of a text that may be set aside. A quarter is a whole branch below the second
/// test, and wrong weights for the top cells could fail on just that.
const MOST_DISPENSABLE: f32 = 0.2;
/// A stretch is held against at least this rate, or a few faults in a clean text would be a burst.
const LEAST_USUAL_FAULTS: f32 = 0.02;
/// A bad stretch is taken to have so many times the usual rate of faults, and [`BURST_EXCESS`] more.
/// That is well above chance at any usual rate, and below what another game's sentences give.
const BURST_FACTOR: f32 = 2.0;
const BURST_EXCESS: f32 = 0.1;
/// The closest games are one in so many of the leaves, which takes in the wins by 1.
const CLOSE_ONE_IN: usize = 5;
/// So many copies of a sentence that are all written alike show that the recogniser repeats itself.
const FEWEST_ALIKE: usize = 3;
/// How improbable it may be that faults crowd into the closest games. Mishearing is blind to the score, so
/// there the rule differs from the weights, as "X wins a draw" does.
const MOST_CROWDING: f32 = 10.0;
/// Fewer faults than this in an hour may be one odd spelling, wherever they are.
const FEWEST_CROWDED: usize = 16;
/// The heard wins that weights may leave undecided. True weights leave only those where two
/// sentences were joined across a loss that no clock shows: a few in an hour.
const MOST_UNDECIDED: usize = 10;
/// A loss of more sentences in a row is long. A recogniser loses about ten at most, which is one of
/// its windows.
const LONG_LOSS: usize = 40;

/// A result as a tree or, if it has a flaw, the cause and the heard sentences that show it.
pub fn check(
    text: &HeardText,
    optimum: &Optimum,
) -> Result<Rewritten, (RejectionCause, Vec<usize>)> {
    let best = &optimum.best;
    let too_poor = || (RejectionCause::TooPoor, Vec::new());
    let leads = Leads::new(&best.weights.scale());
    let rewritten = Rewritten::new(&best.steps, &best.weights, text.heard).ok_or_else(too_poor)?;
    let faults = faults(text, best, &leads, &rewritten.origins);
    if rate(&faults) > MOST_FAULTS
        || long_losses(text, &rewritten) > 1
        || optimum.rivals.is_none()
        || best.defied() > MOST_DEFIED
    {
        Err(too_poor())
    } else if let Some(stretch) = burst(&faults) {
        Err((RejectionCause::Stretch(stretch), Vec::new()))
    } else if let Some(places) = close_games(&best.steps, &leads, &faults) {
        Err((RejectionCause::CloseGames(places.len()), places))
    } else if undecided_wins(text, &best.steps, &leads) > MOST_UNDECIDED * hours(faults.len()) {
        Err(too_poor())
    } else {
        Ok(rewritten)
    }
}

/// The stretch into which a result's faults crowd, if the rest of the text may decide without it.
pub fn dispensable_stretch(text: &HeardText, optimum: &Optimum) -> Option<Range<usize>> {
    let best = &optimum.best;
    optimum.rivals.as_ref()?;
    let rewritten = Rewritten::new(&best.steps, &best.weights, text.heard)?;
    let leads = Leads::new(&best.weights.scale());
    let stretch = burst(&faults(text, best, &leads, &rewritten.origins))?;
    let is_short = stretch.len() as f32 <= MOST_DISPENSABLE * text.heard.len() as f32;
    (is_short && is_familiar(text.heard, stretch.clone())).then_some(stretch)
}

fn rate(faults: &[bool]) -> f32 {
    faults.iter().filter(|&&fault| fault).count() as f32 / faults.len() as f32
}

/// About how long so many sentences take to say, and at least 1.
fn hours(sentences: usize) -> usize {
    (sentences / published::SIZE[0]).max(1)
}

/// For each heard sentence, whether the reading departs from it in a way that is neither plain to
/// see, as loops, fragments and the clock's gaps are, nor the recogniser's usual way with a word.
fn faults(text: &HeardText, guess: &Guess, leads: &Leads, origins: &[Option<usize>]) -> Vec<bool> {
    let emissions = channel::emissions(text, &guess.steps, &guess.habits);
    let mut wordings: FxHashMap<Sentence, Vec<usize>> = FxHashMap::default();
    for (said, written) in
        guess.steps.iter().filter_map(|step| step.taken().zip(text.written[step.at]))
    {
        wordings.entry(said).or_default().push(written.wording);
    }
    wordings
        .retain(|_, all| all.len() >= FEWEST_ALIKE && all.iter().all(|&wording| wording == all[0]));
    let used: FxHashSet<usize> = origins.iter().flatten().copied().collect();
    let mut faults = vec![false; text.heard.len()];
    for step in &guess.steps {
        let heard = &text.heard[step.at];
        faults[step.at] |= match step.action {
            Action::Take(said) if used.contains(&step.at) => {
                let is_changed = |slot: Slot| {
                    slot.value(said).is_some_and(|value| !heard.words[slot as usize].may_be(value))
                };
                let is_unusual = is_changed(Slot::Mark)
                    || is_changed(Slot::Ending)
                    || step.is_edit(text.heard) && emissions[step.at].of(said) < UNUSUAL;
                // A clip that is written the same way every time is one fault, and not many.
                is_unusual && !wordings.contains_key(&said)
                    || step.nodes().any(|node| leads.is_defied_by(&node))
            }
            // The tree has no place for a branch that is read twice or out of turn.
            Action::Take(_) | Action::Drop => !text.is_scrap(step.at),
            Action::Invent(_) | Action::Skip => {
                let beside = &text.heard[step.at.saturating_sub(1)..=step.at];
                text.clock.boundaries[step.at].gap == 0
                    && beside.iter().all(|heard| !heard.readings.is_empty())
            }
            Action::Resume(_) => true,
        };
    }
    faults
}

/// How many long passages within the text must have been lost with no trace on the clock. One may
/// have been cut out. More show weights that need large subtrees where the rule has small ones.
fn long_losses(text: &HeardText, Rewritten { tree, edits, .. }: &Rewritten) -> usize {
    let is_long = |edit: &&Edit| {
        let places = text.clock.boundaries.iter().take(edit.heard.end + 1).skip(edit.heard.start);
        let mut gap: i32 =
            places.filter(|place| place.ends_span).map(|place| i32::from(place.gap)).sum();
        let unseen = tree.sentences()[edit.said.clone()].iter().skip_while(|&&said| {
            gap -= i32::from(duration(said));
            gap >= 0
        });
        unseen.count() > LONG_LOSS + edit.heard.len()
    };
    edits.iter().filter(is_long).count()
}

/// How often a winner was heard where the weights have none yet, and no heard sentence goes on from
/// there. Weights that are too coarse for the narrow wins leave many. At a gap, the winner may be a
/// later sentence's.
fn undecided_wins(text: &HeardText, steps: &[Step], leads: &Leads) -> usize {
    let is_undecided = |(index, step): &(usize, &Step)| {
        let Some(Sentence::Test { cell, mark, winner, .. }) = step.taken() else { return false };
        text.heard[step.at].best().and_then(Sentence::winner).is_some()
            && leads.certain_winner(step.path.board.with(cell, mark)).is_none()
            && (winner.is_some() || steps.get(index + 1).is_some_and(Step::is_loss))
            && text.written[step.at].is_some_and(|written| !written.borders_gap)
    };
    steps.iter().enumerate().filter(is_undecided).count()
}

/// The faults in the closest fifth of the leaves, if those are too many to be chance.
fn close_games(steps: &[Step], leads: &Leads, faults: &[bool]) -> Option<Vec<usize>> {
    let leaf = |step: &Step| {
        let leaf = step.nodes().last()?;
        let [x, o] = leads.worst(leaf.board);
        leaf.winner.map(|_| (x.max(o), step.at))
    };
    let mut leaves: Vec<(f32, usize)> =
        steps.iter().filter(|step| !step.is_loss()).filter_map(leaf).collect();
    leaves.sort_by(|a, b| a.0.total_cmp(&b.0));
    let close = leaves.get(leaves.len() / CLOSE_ONE_IN)?.0;
    let places: Vec<usize> = leaves.iter().map(|leaf| leaf.1).collect();
    let (inside, outside) = places.split_at(leaves.partition_point(|leaf| leaf.0 <= close));
    crowded_faults(inside, outside, faults)
}

/// The faults `inside`, if those are too many to be chance.
fn crowded_faults(inside: &[usize], outside: &[usize], faults: &[bool]) -> Option<Vec<usize>> {
    let found: Vec<usize> = inside.iter().copied().filter(|&at| faults[at]).collect();
    let elsewhere = outside.iter().filter(|&&at| faults[at]).count();
    let rate = (found.len() + elsewhere) as f32 / (inside.len() + outside.len()) as f32;
    // The log-likelihood ratio of two Poisson rates to one.
    let term = |count: usize, of: usize| {
        count as f32 * (count.max(1) as f32 / (rate * of.max(1) as f32)).ln()
    };
    let surprise = term(found.len(), inside.len()) + term(elsewhere, outside.len());
    (found.len() >= FEWEST_CROWDED * hours(faults.len())
        && found.len() as f32 > rate * inside.len() as f32
        && surprise > MOST_CROWDING)
        .then_some(found)
}

/// The stretch that a much higher rate of faults explains best, if it is too bad to be chance.
fn burst(faults: &[bool]) -> Option<Range<usize>> {
    let usual = rate(faults).clamp(LEAST_USUAL_FAULTS, MOST_FAULTS);
    let high = BURST_FACTOR * usual + BURST_EXCESS;
    let mut worst = None;
    let mut most = MOST_BURST;
    let mut start = 0;
    let mut surprise = 0.0;
    for (at, &fault) in faults.iter().enumerate() {
        surprise += if fault { high / usual } else { (1.0 - high) / (1.0 - usual) }.ln();
        if surprise <= 0.0 {
            start = at + 1;
            surprise = 0.0;
        } else if surprise > most {
            worst = Some(start..at + 1);
            most = surprise;
        }
    }
    worst
}
