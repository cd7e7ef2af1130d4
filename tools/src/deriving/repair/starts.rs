//! Several starts of the search, on every core, until two of them agree.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::accept::{self, Settled};
use super::channel::Text;
use super::search::Estimate;
use super::thresholds::{
    HOPELESS_AFTER, MOST_FAULTS_ALONE, MOST_ROUNDS, SHARP, STARTS, WORK_OF_ALL,
};

pub enum Outcome<'a> {
    /// Exact weights, and a reading that is plausible under them or not.
    Settled(Settled<'a>, bool),
    Unsettled(Estimate<'a>),
}

impl Outcome<'_> {
    fn cost(&self) -> (bool, f32) {
        match self {
            Outcome::Settled(settled, _) => (false, settled.cost()),
            Outcome::Unsettled(estimate) => (true, estimate.reading.cost),
        }
    }

    fn work(&self) -> usize {
        let (Outcome::Settled(Settled { estimate, .. }, _) | Outcome::Unsettled(estimate)) = self;
        estimate.work()
    }

    /// Which cell has which weight is left to acceptance.
    fn numbers(&self) -> Option<[u32; 16]> {
        let Outcome::Settled(settled, true) = self else { return None };
        let mut numbers = settled.weights.0;
        numbers.sort_unstable();
        Some(numbers)
    }
}

/// The cheapest outcome of the fewest first starts in which it occurs twice, or that use up the budget. Later
/// starts may run meanwhile, but have no say, so the result is the same on any number of cores.
pub fn search<'a>(text: &'a Text<'a>, progress: &(dyn Fn(f64) + Sync)) -> Outcome<'a> {
    let (count, budget) = (STARTS.len(), WORK_OF_ALL * text.funded());
    let is_enough =
        |done: &[&Outcome]| agree(done) || done.iter().map(|it| it.work()).sum::<usize>() > budget;
    let outcomes: Mutex<Vec<Option<Outcome>>> = Mutex::new((0..count).map(|_| None).collect());
    let (needed, rounds) = (AtomicUsize::new(count), AtomicUsize::new(0));
    (0..count).par_bridge().for_each(|index| {
        let goes_on = || {
            progress(rounds.fetch_add(1, Relaxed) as f64 / (count * (MOST_ROUNDS + 4)) as f64);
            index < needed.load(Relaxed)
        };
        let outcome = (index < needed.load(Relaxed)).then(|| run(text, index, goes_on));
        let mut outcomes = outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        outcomes[index] = outcome;
        let done: Vec<&Outcome> = outcomes.iter().map_while(Option::as_ref).collect();
        if let Some(enough) = (2..=done.len()).find(|&length| is_enough(&done[..length])) {
            needed.fetch_min(enough, Relaxed);
        }
    });
    let outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
    let counted: Vec<Outcome> = outcomes.into_iter().take(needed.into_inner()).flatten().collect();
    let is_confirmed = agree(&counted.iter().collect::<Vec<_>>());
    match counted.into_iter().min_by(cheaper).expect("the first start always counts") {
        Outcome::Settled(settled, true)
            if !is_confirmed && settled.fault_rate() > MOST_FAULTS_ALONE =>
        {
            Outcome::Unsettled(settled.estimate)
        }
        outcome => outcome,
    }
}

fn cheaper(a: &Outcome, b: &Outcome) -> std::cmp::Ordering {
    let (a, b) = (a.cost(), b.cost());
    a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
}

fn agree(outcomes: &[&Outcome]) -> bool {
    let best = outcomes.iter().min_by(|a, b| cheaper(a, b)).and_then(|best| best.numbers());
    best.is_some() && outcomes.iter().filter(|outcome| outcome.numbers() == best).count() > 1
}

fn run<'a>(text: &'a Text<'a>, index: usize, goes_on: impl Fn() -> bool) -> Outcome<'a> {
    let (blind_rounds, lost_opening, rare_cells) = STARTS[index];
    // A late first cue makes a lost opening the likelier case.
    let lost_opening = lost_opening != (index > 0 && text.clock.boundaries[0].gap > 0);
    let mut estimate = Estimate::new(text, index as u64, rare_cells);
    estimate.start(lost_opening);
    for _ in 1..blind_rounds {
        if goes_on() && !estimate.is_spent() {
            estimate.start(lost_opening);
        }
    }
    for round in 0..=MOST_ROUNDS {
        estimate.fit(round);
        let is_hopeless = round >= HOPELESS_AFTER.0 && estimate.misfit() > HOPELESS_AFTER.1;
        let is_last = round == MOST_ROUNDS || is_hopeless || estimate.is_spent() || !goes_on();
        if round >= 2
            && goes_on()
            && estimate.misfit() < SHARP
            && let Some(settled) = Settled::from_rough(estimate.clone())
        {
            let is_plausible = accept::flaw(&settled.estimate, &settled.weights.scale()).is_none();
            return Outcome::Settled(settled, is_plausible);
        }
        if is_last {
            break;
        }
        estimate.reread(round + 1);
    }
    Outcome::Unsettled(estimate)
}
