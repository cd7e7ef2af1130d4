//! The moves from one guess to others, and the loop that tries them until none gains. The moves that
//! then lose narrowly are the rivals.

use kipagen_rule::board::Cell;
use kipagen_rule::published::{HEAVIEST, could_be_drawn};
use kipagen_rule::weights::{Scale, SolverFailure, Weights};

use super::decode::Effort;
use super::guess::{Guess, REAL_VIDEO};
use super::{DOUBT_MARGIN, HOPELESS, MOST_DEFIED, fit, names, numbers};
use crate::model::outcome::sure;
use crate::model::{Leads, Learnt, Model, complexity};
use crate::reading::{Action, Change, Names, Step, heard_nodes, subtree};
use crate::text::Text;

/// A search that still gains after so many moves is lost.
const MOST_MOVES: usize = 50;
/// So many of the most promising other numbers get a reading of their own.
const NUMBERS_READ: usize = 12;

/// How a guess differs from the one before.
#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Rename(Names),
    /// The test at this step has the other mark, and the weights suit that.
    Flip(usize),
    /// A new reading, under the same numbers or others.
    Renumber,
}

pub struct Settled {
    pub best: Guess,
    /// None if the search did not come to rest.
    pub rivals: Option<Vec<(Move, Guess)>>,
}

type Tried = Result<Vec<(Move, Guess)>, SolverFailure>;

pub fn settle(text: &Text, mut best: Guess, width: usize) -> Result<Settled, SolverFailure> {
    let moves: [fn(&Text, &Guess, Effort) -> Tried; 7] =
        [reread, widen, rename, renumber, believe, exchange, flip];
    let (mut rivals, mut next, effort) = (Vec::new(), 0, Effort::new(width));
    for _ in 0..MOST_MOVES {
        let Some(make) = moves.get(next) else {
            return Ok(Settled { best, rivals: Some(rivals) });
        };
        let tried = make(text, &best, effort)?;
        let cheapest = tried.iter().map(|it| &it.1).min_by(|a, b| a.cost.total_cmp(&b.cost));
        if let Some(better) = cheapest.filter(|it| it.beats(&best)) {
            // The first two moves only read again, which seldom gains more after a slight gain.
            let is_slight =
                better.weights == best.weights && better.cost > best.cost - HOPELESS / 2.0;
            (best, rivals, next) =
                (better.clone(), Vec::new(), if is_slight { (next + 1).min(2) } else { 0 });
        } else {
            rivals.extend(tried.into_iter().filter(|it| it.1.weights != best.weights));
            next += 1;
        }
    }
    Ok(Settled { best, rivals: None })
}

fn reread(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    Ok(vec![(Move::Renumber, guess.afresh(text, guess.weights, effort))])
}

/// The weights may be right, and the beam have been too narrow for a hard passage.
fn widen(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    if guess.defied() > MOST_DEFIED {
        return Ok(Vec::new());
    }
    let wider = Guess::read(text, guess.weights, &guess.steps, guess.habits, effort.thorough());
    Ok(vec![(Move::Renumber, wider)])
}

/// A reading can suit wrong weights by making the same repair wherever they fail, and no other
/// weights then show promise on it. So these are fitted to its tests as they were heard.
fn believe(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    let as_heard = |step: &Step| {
        let heard = step.taken().and(text.heard[step.at].best())?;
        let is_free = step.path.board.get(heard.cell()?).is_none();
        is_free.then_some(Step { action: Action::Take(heard), ..*step })
    };
    // Repaired ones count twice, so that weights which need as many other repairs are a rival too.
    let repaired = guess.steps.iter().filter(|step| as_heard(step) != Some(**step));
    let tests: Vec<Step> = guess.steps.iter().chain(repaired).filter_map(as_heard).collect();
    let scale = numbers::improved(guess.weights.scale(), &heard_nodes(&tests));
    let weights = numbers::canonical(&scale).filter(|&it| it != guess.weights);
    // They have to beat a guess that `widen` has fitted to its own weights.
    let read = |weights| (Move::Renumber, guess.afresh(text, weights, effort.thorough()));
    Ok(Vec::from_iter(weights.map(read)))
}

/// If a cell is often heard as one of nearly its weight, a reading can suit the wrong order of the
/// two by testing either at will. The right order then shows no promise until it is read anew.
fn exchange(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    let sorted: Vec<Cell> = guess.weights.scale().sorted(u16::MAX).collect();
    let mut tried = Vec::new();
    for names in names::confused(text, &guess.steps, &sorted).into_iter().take(2) {
        let renamed = guess.renamed(text, names);
        let rival = renamed.afresh(text, renamed.weights, effort);
        let is_close = rival.cost < guess.cost + HOPELESS / 2.0;
        tried.push((Move::Rename(names), rival));
        // If either order of the two does about as well, a third cell may belong between them.
        let beside = sorted
            .windows(2)
            .map(Names::cycle)
            .filter(|it| (it.moved() & names.moved()).is_power_of_two());
        for other in beside.filter(|_| is_close) {
            let weights = Weights(other.carry(guess.weights.0));
            tried.push((Move::Rename(other), guess.afresh(text, weights, effort)));
        }
    }
    Ok(tried)
}

fn rename(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    let renamed = |names| (Move::Rename(names), guess.renamed(text, names));
    // Far ones are never rivals, since whole rows or columns exchanged would be one for any text.
    let towards_real = (!guess.is_like_real() && could_be_drawn(&guess.weights))
        .then_some((guess.habits, REAL_VIDEO));
    let searches =
        [(guess.habits.by_sound_alone(), 0.0), (guess.habits, 0.0)].into_iter().chain(towards_real);
    let far = searches.map(|(habits, pull)| names::likeliest(text, &guess.steps, &habits, pull));
    let better = far.filter(|it| it.moved() != 0).map(renamed).find(|it| it.1.beats(guess));
    if let Some(better) = better {
        return Ok(vec![better]);
    }
    let mut near: Vec<(Move, Guess)> = guess.other_names(text).map(renamed).collect();
    // The closest may come closer with a reading of its own, in which a mention was lost instead.
    let closest = near.iter_mut().map(|it| &mut it.1).min_by(|a, b| a.cost.total_cmp(&b.cost));
    if let Some(rival) = closest.filter(|it| it.cost < guess.cost + DOUBT_MARGIN) {
        *rival = rival.afresh(text, rival.weights, effort);
    }
    Ok(near)
}

fn flip(text: &Text, guess: &Guess, _: Effort) -> Tried {
    let rough = fit::with_range(&guess.weights.scale(), fit::ROUGH_RANGE);
    let whole = |(start, steps, rough): (usize, Vec<Step>, Scale)| {
        let weights =
            numbers::canonical(&numbers::rounded(&rough, 2 * HEAVIEST, &heard_nodes(&steps)))?;
        Some((Move::Flip(start), Guess::new(text, weights, steps, guess.habits)))
    };
    Ok(flips(&guess.steps, &rough).filter_map(whole).collect())
}

/// If a mark near the root is wrong, a fit splits the difference, and then neither mark looks
/// better. So each is tried the other way with rough weights of its own.
pub fn flips(steps: &[Step], rough: &Scale) -> impl Iterator<Item = (usize, Vec<Step>, Scale)> {
    let ceiling = fit::cost(rough, &heard_nodes(steps)) + HOPELESS;
    (0..steps.len()).filter_map(move |start| {
        let is_near_root = steps[start].path.board.marks() <= 2;
        let cell = steps[start]
            .cell()
            .filter(|_| is_near_root && subtree(steps, start).len() > steps.len() / 10)?;
        let mut flipped = steps.to_vec();
        Change::OtherMark.make(&mut flipped, start);
        let nodes = heard_nodes(&flipped);
        let rough = fit::with_best_weight(rough, cell, &nodes);
        (fit::cost(&rough, &nodes) < ceiling).then(|| (start, flipped, fit::refit(rough, &nodes)))
    })
}

fn renumber(text: &Text, guess: &Guess, effort: Effort) -> Tried {
    let (ours, nodes) = (guess.weights.scale(), heard_nodes(&guess.steps));
    let ceiling = numbers::promise(&ours, &nodes, f32::INFINITY) + HOPELESS;
    let rough = fit::refit(fit::with_range(&ours, fit::ROUGH_RANGE), &nodes);
    let others = numbers::smallest(&guess.weights, &nodes)?.into_iter();
    let others =
        others.chain(numbers::steps(&ours)).chain(numbers::roundings(&rough, 2 * HEAVIEST));
    let mut ranked: Vec<_> =
        others.map(|it| (numbers::promise(&it, &nodes, ceiling), it)).collect();
    ranked.retain(|it| it.0 < ceiling);
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let results = guess.weights.results();
    let promising = ranked.into_iter().map(|it| it.1).filter(|it| !it.gives(&results));

    let learnt = Learnt::new(text, &guess.steps, &guess.habits);
    let model = learnt.with_weights(&sure(&ours));
    let read = |scale: Scale| {
        let other = learnt.with_weights(&sure(&scale));
        let spare = HOPELESS + complexity(&ours) - complexity(&scale);
        let mut steps = read_disputed(&guess.steps, [&model, &other], spare, effort.width)?;
        other.reconsider(&mut steps);
        Some((Move::Renumber, Guess::new(text, numbers::canonical(&scale)?, steps, guess.habits)))
    };
    Ok(promising.take(NUMBERS_READ).filter_map(read).collect())
}

/// Whether two weights see any node of a step differently.
pub fn is_disputed(step: &Step, [ours, theirs]: [&Leads; 2]) -> bool {
    step.nodes().any(|node| ours.certain_winner(node.board) != theirs.certain_winner(node.board))
}

/// Reads again under the second model, but only around the steps that it disputes. None once that
/// costs `spare` more than under the first.
fn read_disputed(
    steps: &[Step],
    models: [&Model; 2],
    mut spare: f32,
    width: usize,
) -> Option<Vec<Step>> {
    let (mut read, mut done) = (Vec::new(), 0);
    let leads = models.map(|model| &model.outcomes.leads);
    while let Some(step) = steps[done..].iter().find(|step| is_disputed(step, leads)) {
        // What was misread may lie a little before, and its effects last longer.
        let [start, end] = [step.at.saturating_sub(6), step.at + 12]
            .map(|at| steps.partition_point(|it| it.at < at).max(done));
        let part = models[1].read_part(&steps[start..end], width);
        spare -= models[1].cost(&part) - models[0].cost(&steps[start..end]);
        if spare < 0.0 {
            return None;
        }
        read.extend(steps[done..start].iter().chain(&part));
        done = end;
    }
    read.extend(&steps[done..]);
    Some(read)
}
