//! The moves from one guess to others.

use kipagen_rule::board::Cell;
use kipagen_rule::published::could_be_drawn;
use kipagen_rule::weights::{SolverFailure, Weights};
use rayon::prelude::*;

use super::decode::Effort;
use super::evidence::TreeEvidence;
use super::flips::{Flip, flips};
use super::guess::{DOUBT_MARGIN, Guess, MOST_DEFIED, REAL_VIDEO};
use super::{fit, names, numbers, renumber};
use crate::reading::{Action, Names, Step};
use crate::text::HeardText;

/// So many of the most confused pairs of cells are exchanged, since each needs two readings.
const PAIRS_EXCHANGED: usize = 2;
/// Two orders of a pair do about as well if they are fewer nats apart.
const CLOSE_EXCHANGE: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// The same weights, with a reading that forgets what was learnt about the recogniser.
    Reread,
    /// The same weights, with a much wider beam before each place where the reading has an unseen
    /// loss or defies the weights.
    Widen,
    /// The same numbers on other cells.
    Rename,
    /// Weights that are one or two steps away, and the smallest that reverse a narrow win which was
    /// heard at most once.
    Renumber,
    /// Weights that fit the tests as they were heard, in case one recurring repair only serves to
    /// suit wrong weights.
    Believe,
    /// Two cells that are close in weight and often confused, exchanged and with a new reading. If
    /// that comes close, each is also exchanged with its other neighbour by weight.
    Exchange,
    /// The other mark in a test near the root.
    Flip,
}

/// A guess that a move leads to from another.
#[derive(Clone)]
pub struct Rival {
    pub dispute: Dispute,
    pub guess: Guess,
}

/// What two guesses disagree about.
#[derive(Clone, Copy, PartialEq)]
pub enum Dispute {
    Names(Names),
    /// That of the test at this step.
    Mark(usize),
    /// The numbers, if anything but the reading.
    Numbers,
}

impl Move {
    pub const ALL: [Move; 7] = [
        Move::Reread,
        Move::Widen,
        Move::Rename,
        Move::Renumber,
        Move::Believe,
        Move::Exchange,
        Move::Flip,
    ];

    pub fn make(
        self,
        text: &HeardText,
        guess: &Guess,
        effort: Effort,
    ) -> Result<Vec<Rival>, SolverFailure> {
        let on_numbers = |guess| Rival { dispute: Dispute::Numbers, guess };
        Ok(match self {
            Move::Reread => vec![on_numbers(guess.afresh(text, guess.weights, effort))],
            Move::Widen => widen(text, guess, effort).into_iter().map(on_numbers).collect(),
            Move::Rename => rename(text, guess, effort),
            Move::Renumber => {
                renumber::guesses(text, guess, effort.width)?.into_iter().map(on_numbers).collect()
            }
            Move::Believe => believe(text, guess, effort).into_iter().map(on_numbers).collect(),
            Move::Exchange => exchange(text, guess, effort),
            Move::Flip => flip(text, guess),
        })
    }
}

/// The weights may be right, and the beam have been too narrow for a hard passage.
fn widen(text: &HeardText, guess: &Guess, effort: Effort) -> Option<Guess> {
    let may_be_right = guess.defied() <= MOST_DEFIED;
    may_be_right
        .then(|| Guess::read(text, guess.weights, &guess.steps, guess.habits, effort.thorough()))
}

fn rename(text: &HeardText, guess: &Guess, effort: Effort) -> Vec<Rival> {
    let renamed =
        |names| Rival { dispute: Dispute::Names(names), guess: guess.renamed(text, names) };

    // Far names are taken if they are better, but they are never rivals, since whole rows or
    // columns exchanged would be a rival for any text. The habits are learnt anew for each, which
    // may make yet other names the best.
    let far = std::iter::successors(with_far_names(text, guess), |far| with_far_names(text, far));
    if let Some(far) = far.last() {
        let names = Names::between(&guess.weights, &far.weights);
        return vec![Rival { dispute: names.map_or(Dispute::Numbers, Dispute::Names), guess: far }];
    }

    let mut near: Vec<Rival> = names::near(text, guess).into_par_iter().map(renamed).collect();
    // The closest may come closer with a reading of its own, in which a mention was lost instead.
    let guesses = near.iter_mut().map(|rival| &mut rival.guess);
    if let Some(closest) = guesses.min_by(|a, b| a.cost.total_cmp(&b.cost))
        && closest.cost < guess.cost + DOUBT_MARGIN
    {
        *closest = closest.afresh(text, closest.weights, effort);
    }
    near
}

/// The guess with the names that explain its mentions best, if that beats it.
fn with_far_names(text: &HeardText, guess: &Guess) -> Option<Guess> {
    let mut searches = vec![(guess.habits.by_sound_alone(), 0.0), (guess.habits, 0.0)];
    if !guess.is_like_real() && could_be_drawn(&guess.weights) {
        searches.push((guess.habits, REAL_VIDEO));
    }
    searches.into_par_iter().find_map_first(|(habits, pull)| {
        let names = names::likeliest(text, &guess.steps, &habits, pull);
        if names == Names::unchanged() {
            return None;
        }
        let renamed = guess.renamed(text, names);
        renamed.beats(guess).then_some(renamed)
    })
}

/// A reading can suit wrong weights by making the same repair wherever they fail, and no other
/// weights then show promise on it. So these are fitted to its tests as they were heard.
fn believe(text: &HeardText, guess: &Guess, effort: Effort) -> Option<Guess> {
    let as_heard = |step: &Step| {
        let heard = step.taken().and(text.heard[step.at].best())?;
        let is_free = step.path.board.get(heard.cell()?).is_none();
        is_free.then_some(Step { action: Action::Take(heard), ..*step })
    };
    // Repaired ones count twice, so that weights which need as many other repairs are a rival too.
    let repaired = guess.steps.iter().filter(|step| as_heard(step) != Some(**step));
    let tests: Vec<Step> = guess.steps.iter().chain(repaired).filter_map(as_heard).collect();
    let scale = numbers::improved(guess.weights.scale(), &TreeEvidence::new(&tests, &guess.habits));
    let weights = numbers::canonical(&scale)?;
    // They get the wide beam, since they have to beat a guess that `widen` has given it.
    (weights != guess.weights).then(|| guess.afresh(text, weights, effort.thorough()))
}

/// If a cell is often heard as one of nearly its weight, a reading can suit the wrong order of the
/// two by testing either at will. The right order then shows no promise until it is read anew.
fn exchange(text: &HeardText, guess: &Guess, effort: Effort) -> Vec<Rival> {
    let sorted: Vec<Cell> = guess.weights.scale().sorted(u16::MAX).collect();
    let with_neighbour = |names: Names| Rival {
        dispute: Dispute::Names(names),
        guess: guess.afresh(text, Weights(names.carry(guess.weights.0)), effort),
    };
    let rivals_from = |pair: Names| {
        let renamed = guess.renamed(text, pair);
        let exchanged = renamed.afresh(text, renamed.weights, effort);
        let is_close = exchanged.cost < guess.cost + CLOSE_EXCHANGE;
        let mut rivals = vec![Rival { dispute: Dispute::Names(pair), guess: exchanged }];
        // If either order of the two does about as well, a third cell may belong between them.
        if is_close {
            let shares_one_cell = |other: &Names| (other.moved() & pair.moved()).count_ones() == 1;
            let beside = sorted.windows(2).map(Names::cycle).filter(shares_one_cell);
            let beside: Vec<Names> = beside.collect();
            rivals.par_extend(beside.into_par_iter().map(with_neighbour));
        }
        rivals
    };
    let mut pairs = names::confused(text, &guess.steps, &sorted);
    pairs.truncate(PAIRS_EXCHANGED);
    pairs.into_par_iter().flat_map_iter(rivals_from).collect()
}

fn flip(text: &HeardText, guess: &Guess) -> Vec<Rival> {
    let rough = fit::with_range(&guess.weights.scale(), fit::ROUGH_RANGE);
    let with_whole_weights = |Flip { start, steps, rough }| {
        let rounded = numbers::rounded(
            &rough,
            numbers::HEAVIEST_TRIED,
            &TreeEvidence::new(&steps, &guess.habits),
        );
        let guess = Guess::new(text, numbers::canonical(&rounded)?, steps, guess.habits);
        Some(Rival { dispute: Dispute::Mark(start), guess })
    };
    flips(&guess.steps, &rough, &guess.habits)
        .into_par_iter()
        .filter_map(with_whole_weights)
        .collect()
}
