//! The cheapest guesses that have come equally far, one for each path.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::path::Path;
use super::reading::Action;

/// Each action of a guess that survived, with the index of the action before it.
pub type Trail = Vec<(Action, u32)>;

#[derive(Clone, Copy)]
pub struct Guess {
    pub cost: f32,
    pub path: Path,
    /// Sentences lost in a row just now.
    pub lost: u8,
    /// Where in the trail its latest action is.
    pub latest: u32,
}

impl Guess {
    pub fn start(path: Path) -> Guess {
        Guess { cost: 0.0, path, lost: 0, latest: u32::MAX }
    }

    pub fn actions(&self, trail: &Trail) -> Vec<Action> {
        let entry = |index: u32| trail.get(index as usize).copied();
        let backwards = std::iter::successors(entry(self.latest), |&(_, before)| entry(before));
        let mut actions: Vec<Action> = backwards.map(|(action, _)| action).collect();
        actions.reverse();
        actions
    }
}

pub struct Beam {
    width: usize,
    /// How far behind the best a guess may fall.
    reach: f32,
    /// What a guess must stay under to be of interest.
    pub cutoff: f32,
    /// Each with the action that made it, which is not in the trail yet.
    guesses: Vec<(Guess, Action)>,
    index: FxHashMap<Path, usize>,
}

impl Beam {
    pub fn new(width: usize, reach: f32, cutoff: f32) -> Beam {
        let index = FxHashMap::with_capacity_and_hasher(2 * width, Default::default());
        Beam { width, reach, cutoff, guesses: Vec::with_capacity(2 * width), index }
    }

    pub fn offer(&mut self, guess: Guess, action: Action) {
        if guess.cost >= self.cutoff {
            return;
        }
        self.cutoff = self.cutoff.min(guess.cost + self.reach);
        let slot = *self.index.entry(guess.path).or_insert(self.guesses.len());
        match self.guesses.get_mut(slot) {
            Some((rival, _)) if rival.cost <= guess.cost => {}
            Some(rival) => *rival = (guess, action),
            None => self.guesses.push((guess, action)),
        }
        if self.guesses.len() == 2 * self.width {
            self.trim();
            self.index.clear();
            self.index.extend(
                self.guesses.iter().enumerate().map(|(slot, (guess, _))| (guess.path, slot)),
            );
        }
    }

    fn trim(&mut self) {
        if self.guesses.len() > self.width {
            let (_, (first_left_out, _), _) =
                self.guesses.select_nth_unstable_by(self.width, cheaper);
            self.cutoff = self.cutoff.min(first_left_out.cost);
            self.guesses.truncate(self.width);
        }
        self.guesses.retain(|(guess, _)| guess.cost <= self.cutoff);
    }

    /// The survivors, cheapest first.
    pub fn finish(mut self, trail: &mut Trail) -> Vec<Guess> {
        self.trim();
        self.guesses.sort_unstable_by(cheaper);
        let record = |(guess, action): (Guess, Action)| {
            trail.push((action, guess.latest));
            Guess { latest: trail.len() as u32 - 1, ..guess }
        };
        self.guesses.into_iter().map(record).collect()
    }
}

/// A total order, so that ties fall the same way whatever the sorting algorithm.
fn cheaper((a, _): &(Guess, Action), (b, _): &(Guess, Action)) -> Ordering {
    a.cost.total_cmp(&b.cost).then_with(|| a.path.cmp(&b.path))
}
