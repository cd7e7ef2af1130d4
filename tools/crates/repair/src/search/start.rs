//! From no weights to whole ones: reading and fitting in turn, each making the other better.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{CELLS, Cell, cells_in};
use kipagen_rule::published::{FIRST_RULE, is_of_first_rule};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Scale;

use super::decode::Effort;
use super::guess::{Guess, tune_channel, tune_speaker};
use super::{fit, moves, names, numbers};
use crate::model::losses::Losses;
use crate::model::{Habits, Learnt, Model};
use crate::reading::{Change, Step, heard_nodes};
use crate::text::Text;

/// A start that works has arrived well before so many rounds.
const MOST_ROUNDS: usize = 16;
/// For so many rounds a start holds on to what it assumes, which early readings would only spoil.
const FIRST_ROUNDS: usize = 2;
/// A start is given up after two rounds that don't lower its cost by this much.
const PROGRESS: f32 = 30.0;
/// Right weights fail on hardly a leaf of their reading, and wrong ones on more than this share.
pub const MOST_DEFIED: f32 = 0.03;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Assumption {
    /// Nearly every word is right.
    Words,
    /// Cells mostly sound as they should, and the weights are to be learnt.
    Sounds,
    /// The same, and the first sentence was lost.
    LostOpening,
    /// The same, and it opens with the published first rule.
    FirstRule,
    /// The weights are evenly spaced, and how each cell sounds is to be learnt.
    EvenWeights,
}

impl Assumption {
    /// For the first reading, which has only a rough order of the weights to go by.
    fn habits(self) -> Habits {
        let usual = Habits::default();
        match self {
            Assumption::Words => {
                Habits { like_error: 0.01, other_error: 0.005, outliers: 1.0, random: 1.0, ..usual }
            }
            Assumption::Sounds | Assumption::LostOpening | Assumption::FirstRule => {
                Habits { outliers: 0.3, extremeness: 1.0, ..usual }
            }
            Assumption::EvenWeights => {
                Habits { like_error: 0.25, other_error: 0.25, cell: 10.0, ..usual }
            }
        }
    }
}

/// The cheapest guess whose weights hold up. The error is the last reading.
pub fn start(
    text: &Text,
    assumption: Assumption,
    width: usize,
    heaviest: u32,
) -> Result<Guess, Vec<Step>> {
    let (mut scale, mut steps) = (first_scale(text.heard, assumption), Vec::new());
    let is_nameless = assumption == Assumption::EvenWeights;
    let (mut habits, mut least, mut last_gain) = (assumption.habits(), f32::INFINITY, FIRST_ROUNDS);
    let mut best: Option<Guess> = None;
    for round in 1..=MOST_ROUNDS {
        let is_early = round <= FIRST_ROUNDS;
        let learnt = Learnt::new(text, &steps, &habits);
        let lost_opening = assumption == Assumption::LostOpening && is_early;
        let has_first_rule = assumption == Assumption::FirstRule
            || is_early && !lost_opening && sounds_like_first_rule(text.heard);
        let model = Model { has_first_rule, ..learnt.with_weights(&scale) };
        steps = model.read(&[], Effort { lost_opening, ..Effort::new(width) });
        model.reconsider(&mut steps);

        if !is_nameless || round >= FIRST_ROUNDS {
            (steps, scale) = fitted(steps, scale);
        }
        if is_nameless && round == FIRST_ROUNDS {
            let names = names::likeliest(text, &steps, &habits.by_sound_alone(), 0.0);
            steps = Change::Rename(names).apply(&steps).collect();
            scale = Scale::new(names.carry(scale.weights));
        }
        if is_nameless || !is_early {
            tune_channel(text, &steps, &mut habits);
        } else {
            habits = Habits::default();
        }
        let cost = tune_speaker(text, &steps, &scale, &mut habits)
            + Losses::new(text, &steps, &habits).cost(&steps);
        // A reading that is trusted too far only finds itself again.
        habits.precedent = habits.precedent.max(Habits::default().precedent);
        habits.outliers = habits.outliers.max(0.01);
        if is_nameless && round < FIRST_ROUNDS {
            continue;
        }

        if cost < least - PROGRESS {
            (least, last_gain) = (cost, round);
        }
        if let Some(guess) = whole(text, &steps, &scale, habits, (width, heaviest)) {
            let is_again = best.as_ref().is_some_and(|it| it.weights == guess.weights);
            let is_done = is_again || guess.defied() < MOST_DEFIED / 10.0;
            if best.as_ref().is_none_or(|it| guess.cost < it.cost) {
                // The next round starts from other weights, so its cost doesn't compare.
                (best, least, last_gain) = (Some(guess), f32::INFINITY, round);
            }
            if is_done {
                break;
            }
            scale = stretched(&scale, &steps);
        }
        if round >= last_gain + 2 {
            break;
        }
    }
    best.filter(|it| it.defied() < 2.0 * MOST_DEFIED).ok_or(steps)
}

/// With the cells that are tested least further from the rest. Most of the tree has those cells
/// shared evenly, so few leaves tell how far out they are. If they are too moderate, a reading
/// invents tests to suit them, while it takes the opposite error as it is.
fn stretched(scale: &Scale, steps: &[Step]) -> Scale {
    let (cells, nodes) = (names::rarest_first(steps), heard_nodes(steps));
    let heavy: Vec<Cell> = scale.sorted(u16::MAX).skip(CELLS / 2).collect();
    let mut weights = scale.weights;
    let with_one_more = |cell: &Cell| {
        let sign = if heavy.contains(cell) { 1.0 } else { -1.0 };
        weights[cell.index()] += sign * scale.range() / 2.0;
        let scale = Scale::new(weights);
        (fit::cost(&scale, &nodes), scale)
    };
    let weakest =
        cells[..names::RARE_CELLS].iter().map(with_one_more).min_by(|a, b| a.0.total_cmp(&b.0));
    weakest.map_or(scale.clone(), |it| fit::with_range(&it.1, fit::ROUGH_RANGE))
}

/// None unless the fit has made the weights sure, as it does once they explain the reading.
fn whole(
    text: &Text,
    steps: &[Step],
    rough: &Scale,
    habits: Habits,
    (width, heaviest): (usize, u32),
) -> Option<Guess> {
    if rough.range() <= fit::ROUGH_RANGE / 2.0 {
        return None;
    }
    let rounded = numbers::rounded(rough, heaviest, &heard_nodes(steps));
    let weights = numbers::canonical(&rounded)?;
    Some(Guess::read(text, weights, steps, habits.for_whole_weights(), Effort::new(width)))
}

fn fitted(steps: Vec<Step>, scale: Scale) -> (Vec<Step>, Scale) {
    let scale = fit::refit(scale, &heard_nodes(&steps));
    let cost = |(steps, scale): &(Vec<Step>, Scale)| fit::cost(scale, &heard_nodes(steps));
    // A flip must gain more than the misheard mark that it supposes.
    let flipped = moves::flips(&steps, &scale).map(|(_, steps, scale)| (steps, scale));
    let flipped = flipped.map(|it| (cost(&it) + 4.0, it)).min_by(|a, b| a.0.total_cmp(&b.0));
    let kept = (steps, scale);
    flipped.filter(|it| it.0 < cost(&kept)).map_or(kept, |it| it.1)
}

fn sounds_like_first_rule(heard: &[Heard]) -> bool {
    heard.iter().take(4).filter_map(Heard::best).filter(|&it| is_of_first_rule(it)).count() >= 2
}

/// Evenly spaced weights, in an order that needs no tree: whoever holds a heavy cell tends to win by
/// it. The published first rule names three of the lightest cells and the heaviest.
fn first_scale(heard: &[Heard], assumption: Assumption) -> Scale {
    let (mut wins, mut tests) = ([0.0; CELLS], [4.0; CELLS]);
    for sentence in heard.iter().filter_map(Heard::best) {
        if let Sentence::Test { cell, mark, winner: Some(winner), .. } = sentence {
            wins[cell.index()] += if mark == winner { 1.0 } else { -1.0 };
            tests[cell.index()] += 1.0;
        }
    }
    let mut shares: [f64; CELLS] = std::array::from_fn(|index| wins[index] / tests[index]);
    if assumption == Assumption::FirstRule || sounds_like_first_rule(heard) {
        cells_in(FIRST_RULE.x).for_each(|cell| shares[cell.index()] = -1.0);
        cells_in(FIRST_RULE.o).for_each(|cell| shares[cell.index()] = 1.0);
    }
    let mut ranks = [0.0; CELLS];
    let order: Vec<Cell> = Scale::new(shares).sorted(u16::MAX).collect();
    (0..).zip(order).for_each(|(rank, cell)| ranks[cell.index()] = f64::from(rank));
    fit::with_range(&Scale::new(ranks), 8.0)
}
