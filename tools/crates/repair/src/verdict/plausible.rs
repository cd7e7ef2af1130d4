//! Whether a reading's edits look like mishearing, or like text that belongs to no such rule.

use std::ops::Range;

use kipagen_captions::sentences::{Heard, Slot};
use kipagen_rule::published;
use kipagen_rule::sentence::{Opener, Sentence};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite::{Edit, Rewritten};
use crate::Cause;
use crate::model::{Leads, channel};
use crate::reading::{Action, Step};
use crate::search::{Guess, MOST_DEFIED, Settled};
use crate::text::{Repeat, Text, duration};

/// In a rule, 만일 follows the tests that name no winner. In a text that is one, however badly
/// heard, it is at least this much likelier there than elsewhere.
const LEAST_NESTING: f32 = 0.15;
/// A word that is read as another is a fault if the channel finds that less likely than this, and
/// otherwise the recogniser's way of writing it.
const UNUSUAL: f32 = 0.03;
/// The largest share of sentences that may have a fault. The margins were measured below it.
const MOST_FAULTS: f32 = 0.33;
/// How improbable a stretch's faults may be at the rate of the rest. A lost place that is soon
/// found again stays below it, and fifty sentences of another game don't.
const MOST_BURST: f32 = 35.0;
/// The same for faults that crowd into the closest games. Mishearing is blind to the score, so
/// there the rule differs from the weights, as "X wins a draw" does.
const MOST_CROWDING: f32 = 10.0;
/// Fewer faults than this in an hour may be one odd spelling, wherever they are.
const FEWEST_CROWDED: usize = 16;
/// The heard wins that weights may leave undecided. True weights leave only those where two
/// sentences were joined across a loss that no clock shows: a few in an hour.
const MOST_UNDECIDED: usize = 10;
/// Sentences in a row. A recogniser loses about ten at most, which is one of its windows.
const LONG_LOSS: usize = 40;

/// Whether the sentences follow each other at all as a rule's do. Shuffled ones don't.
pub fn nests(heard: &[Heard]) -> bool {
    // By whether the sentence before is open, then whether this one opens a chain.
    let mut counts = [[0.0f32; 2]; 2];
    for (before, next) in heard.windows(2).filter_map(|pair| pair[0].best().zip(pair[1].best())) {
        if let Sentence::Test { opener: opener @ (Opener::If | Opener::ElseIf), .. } = next {
            counts[usize::from(before.winner().is_none())][usize::from(opener == Opener::If)] +=
                1.0;
        }
    }
    let [elsewhere, after_open] = counts.map(|[goes_on, opens]| opens / (goes_on + opens).max(1.0));
    // A few chains show nothing, nor does a recogniser that always writes the same opener.
    counts[1].iter().sum::<f32>() < 30.0
        || !(0.1..0.9).contains(&elsewhere)
        || after_open - elsewhere >= LEAST_NESTING
}

/// A result as a tree or, if it has a flaw, the cause and the heard sentences that show it.
pub fn check(text: &Text, settled: &Settled) -> Result<Rewritten, (Cause, Vec<usize>)> {
    let (best, too_poor) = (&settled.best, || (Cause::TooPoor, Vec::new()));
    let leads = Leads::new(&best.weights.scale());
    let rewritten = Rewritten::new(&best.steps, &best.weights, text.heard).ok_or_else(too_poor)?;
    let faults = faults(text, best, &leads, &rewritten.origins);
    let rate = faults.iter().filter(|&&fault| fault).count() as f32 / faults.len() as f32;
    let (stretch, surprise) = burst(&faults, rate.clamp(0.02, MOST_FAULTS));
    if rate > MOST_FAULTS
        || long_losses(text, &rewritten) > 1
        || settled.rivals.is_none()
        || best.defied() > MOST_DEFIED
    {
        Err(too_poor())
    } else if surprise > MOST_BURST {
        Err((Cause::Stretch(stretch), Vec::new()))
    } else if let Some(places) = close_games(&best.steps, &leads, &faults) {
        Err((Cause::CloseGames(places.len()), places))
    } else if undecided_wins(text, &best.steps, &leads) > MOST_UNDECIDED * hours(faults.len()) {
        Err(too_poor())
    } else {
        Ok(rewritten)
    }
}

/// About how long so many sentences take to say, and at least 1.
fn hours(sentences: usize) -> usize {
    (sentences / published::SIZE[0]).max(1)
}

/// For each heard sentence, whether the reading departs from it in a way that is neither plain to
/// see, as loops, fragments and the clock's gaps are, nor the recogniser's usual way with a word.
fn faults(text: &Text, guess: &Guess, leads: &Leads, origins: &[Option<usize>]) -> Vec<bool> {
    let emissions = channel::emissions(text, &guess.steps, &guess.habits);
    let mut wordings: FxHashMap<Sentence, Vec<usize>> = FxHashMap::default();
    for (said, written) in guess.steps.iter().filter_map(|it| it.taken().zip(text.written[it.at])) {
        wordings.entry(said).or_default().push(written.wording);
    }
    wordings.retain(|_, all| all.len() > 2 && all.iter().all(|&it| it == all[0]));
    let used: FxHashSet<usize> = origins.iter().flatten().copied().collect();
    let mut faults = vec![false; text.heard.len()];
    for step in &guess.steps {
        let heard = &text.heard[step.at];
        faults[step.at] |= match step.action {
            Action::Take(said) if used.contains(&step.at) => {
                let is_changed = |slot: Slot| {
                    slot.value(said).is_some_and(|it| !heard.words[slot as usize].may_be(it))
                };
                let is_unusual = is_changed(Slot::Mark)
                    || is_changed(Slot::Ending)
                    || step.is_edit(text.heard) && emissions[step.at].of(said) < UNUSUAL;
                // A clip that is written the same way every time is one fault, and not many.
                is_unusual && !wordings.contains_key(&said)
                    || step.nodes().any(|node| leads.is_defied_by(&node))
            }
            // The tree has no place for a branch that is read twice or out of turn.
            Action::Take(_) | Action::Drop => {
                !heard.readings.is_empty() && text.repeats[step.at] != Repeat::Loop
            }
            Action::Invent(_) | Action::Skip => {
                let beside = &text.heard[step.at.saturating_sub(1)..=step.at];
                text.clock.boundaries[step.at].gap == 0
                    && beside.iter().all(|it| !it.readings.is_empty())
            }
            Action::Resume(_) => true,
        };
    }
    faults
}

/// How many long passages within the text must have been lost with no trace on the clock. One may
/// have been cut out. More show weights that need large subtrees where the rule has small ones.
fn long_losses(text: &Text, Rewritten { tree, edits, .. }: &Rewritten) -> usize {
    let is_long = |edit: &&Edit| {
        let places = text.clock.boundaries.iter().take(edit.heard.end + 1).skip(edit.heard.start);
        let mut gap: i32 = places.filter(|it| it.ends_span).map(|it| i32::from(it.gap)).sum();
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
fn undecided_wins(text: &Text, steps: &[Step], leads: &Leads) -> usize {
    let is_undecided = |(index, step): &(usize, &Step)| {
        let Some(Sentence::Test { cell, mark, winner, .. }) = step.taken() else { return false };
        text.heard[step.at].best().and_then(Sentence::winner).is_some()
            && leads.certain_winner(step.path.board.with(cell, mark)).is_none()
            && (winner.is_some() || steps.get(index + 1).is_some_and(Step::is_loss))
            && text.written[step.at].is_some_and(|it| !it.borders_gap)
    };
    steps.iter().enumerate().filter(is_undecided).count()
}

/// The faults in the closest fifth of the leaves, if those are too many to be chance.
fn close_games(steps: &[Step], leads: &Leads, faults: &[bool]) -> Option<Vec<usize>> {
    let leaf = |step: &Step| {
        let leaf = step.nodes().last().filter(|_| !step.is_loss())?;
        let [x, o] = leads.worst(leaf.board);
        leaf.winner.map(|_| (x.max(o), step.at))
    };
    let mut leaves: Vec<(f32, usize)> = steps.iter().filter_map(leaf).collect();
    leaves.sort_by(|a, b| a.0.total_cmp(&b.0));
    let close = leaves.get(leaves.len() / 5)?.0;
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

/// The stretch that a much higher rate of faults explains best, and by how many nats.
fn burst(faults: &[bool], usual: f32) -> (Range<usize>, f32) {
    let high = 2.0 * usual + 0.1;
    let (mut best, mut start, mut surprise) = ((0..faults.len(), 0.0), 0, 0.0);
    for (at, &fault) in faults.iter().enumerate() {
        surprise += if fault { high / usual } else { (1.0 - high) / (1.0 - usual) }.ln();
        if surprise <= 0.0 {
            (start, surprise) = (at + 1, 0.0);
        } else if surprise > best.1 {
            best = (start..at + 1, surprise);
        }
    }
    best
}
