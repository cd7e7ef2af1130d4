//! The likeliest hypotheses that have come equally far, one for each state.

use std::cmp::Ordering;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::path::Path;
use super::reading::Action;
use crate::deriving::repair::channel::Ticks;
use crate::deriving::repair::thresholds::REACH;

/// Each action of a hypothesis that survived, with the index of the action before it.
pub type Trail = Vec<(Action, u32)>;

#[derive(Clone, Copy)]
pub struct Hypothesis {
    /// Of all the ways to this state, over that of the best hypothesis a sentence ago.
    pub chance: f64,
    pub path: Path,
    /// What is left of the clock's gap for lost sentences to fill.
    pub gap: Ticks,
    /// Sentences lost in a row just now, beyond what the clock shows.
    pub lost: u8,
    /// Where in the trail its latest action is.
    pub latest: u32,
}

impl Hypothesis {
    pub fn start(path: Path) -> Hypothesis {
        Hypothesis { chance: 1.0, path, gap: 0, lost: 0, latest: u32::MAX }
    }

    pub fn actions(&self, trail: &Trail) -> Vec<Action> {
        let entry = |index: u32| trail.get(index as usize).copied();
        let backwards = std::iter::successors(entry(self.latest), |&(_, before)| entry(before));
        let mut actions: Vec<Action> = backwards.map(|(action, _)| action).collect();
        actions.reverse();
        actions
    }

    pub fn state(&self) -> (Path, Ticks) {
        (self.path, self.gap)
    }
}

struct Entry {
    hypothesis: Hypothesis,
    /// The action that made it, which is not in the trail yet, and the chance of that way alone.
    action: Action,
    way: f64,
}

pub struct Beam {
    width: usize,
    reach: f64,
    /// What a hypothesis must exceed to be of interest.
    pub cutoff: f64,
    entries: Vec<Entry>,
    index: FxHashMap<(Path, Ticks), usize>,
    /// Where two ways meet, this draws one by its chance. With none, the likelier is kept.
    rng: Option<Rng>,
    /// If set, nothing else is taken.
    only: Option<Action>,
}

impl Beam {
    pub fn new(rng: Option<Rng>) -> Beam {
        Beam {
            width: 0,
            reach: 0.0,
            cutoff: 0.0,
            entries: Vec::new(),
            index: FxHashMap::default(),
            rng,
            only: None,
        }
    }

    pub fn open(&mut self, width: usize, cutoff: f64) {
        (self.width, self.reach, self.cutoff) = (width, (width as f64).powi(-REACH), cutoff);
        self.only = None;
    }

    /// Takes one action alone, however unlikely.
    pub fn open_for(&mut self, action: Action) {
        (self.cutoff, self.only) = (0.0, Some(action));
    }

    pub fn offer(&mut self, hypothesis: Hypothesis, action: Action) {
        let way = hypothesis.chance;
        if way <= self.cutoff || self.only.is_some_and(|only| only != action) {
            return;
        }
        self.cutoff = self.cutoff.max(way * self.reach);
        let slot = *self.index.entry(hypothesis.state()).or_insert(self.entries.len());
        let Some(rival) = self.entries.get_mut(slot) else {
            self.entries.push(Entry { hypothesis, action, way });
            if self.entries.len() == 2 * self.width {
                self.trim();
                let states = self.entries.iter().map(|entry| entry.hypothesis.state());
                self.index.extend(states.zip(0..));
            }
            return;
        };
        let chance = rival.hypothesis.chance + way;
        if self.rng.as_mut().map_or(way > rival.way, |rng| rng.f64() * chance < way) {
            *rival = Entry { hypothesis, action, way };
        }
        rival.hypothesis.chance = chance;
    }

    fn trim(&mut self) {
        self.index.clear();
        if self.entries.len() > self.width {
            let (_, first_left_out, _) = self.entries.select_nth_unstable_by(self.width, likelier);
            self.cutoff = self.cutoff.max(first_left_out.hypothesis.chance);
            self.entries.truncate(self.width);
        }
        self.entries.retain(|entry| entry.hypothesis.chance >= self.cutoff);
    }

    /// The survivors, likeliest first.
    pub fn close(&mut self, trail: &mut Trail) -> Vec<Hypothesis> {
        self.trim();
        self.entries.sort_unstable_by(likelier);
        let record = |Entry { hypothesis, action, .. }| {
            trail.push((action, hypothesis.latest));
            Hypothesis { latest: trail.len() as u32 - 1, ..hypothesis }
        };
        self.entries.drain(..).map(record).collect()
    }
}

/// A total order, so that ties fall the same way whatever the sorting algorithm.
fn likelier(a: &Entry, b: &Entry) -> Ordering {
    let (a, b) = (&a.hypothesis, &b.hypothesis);
    b.chance.total_cmp(&a.chance).then_with(|| a.state().cmp(&b.state()))
}
