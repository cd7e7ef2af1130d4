//! The likeliest hypotheses that have come equally far, one for each state.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::trail::{Link, Trail};
use crate::model::losses::Lag;
use crate::path::TreePath;
use crate::reading::Action;

/// A hypothesis may be less likely than the best by this power of the beam's width: two faults in
/// a narrow beam, and a lost passage in a wide one.
const REACH: f64 = 4.0;

/// Hypotheses that have the same state are merged, since the rest of the text suits them equally.
type StateKey = u64;

/// A reading of the text so far.
#[derive(Clone, Copy)]
pub struct Hypothesis {
    /// The chance of all the ways to this state, relative to the best hypothesis a sentence ago.
    pub chance: f64,
    pub path: TreePath,
    pub lag: Lag,
    /// Where in the trail its latest action is.
    pub latest: Link,
}

impl Hypothesis {
    pub fn start(path: TreePath) -> Hypothesis {
        Hypothesis { chance: 1.0, path, lag: Lag::default(), latest: Link::NONE }
    }

    pub fn times(self, chance: f32) -> Hypothesis {
        Hypothesis { chance: self.chance * f64::from(chance), ..self }
    }

    pub fn moved(self, path: TreePath, lag: Lag) -> Hypothesis {
        Hypothesis { path, lag, ..self }
    }

    pub fn recorded(self, action: Action, trail: &mut Trail) -> Hypothesis {
        Hypothesis { latest: trail.push(self.latest, action), ..self }
    }

    pub fn state(&self) -> StateKey {
        self.path.future() ^ u64::from(self.lag.gap.cast_unsigned())
    }
}

struct Contender {
    hypothesis: Hypothesis,
    /// The action that made it, which is not in the trail yet, and the chance of that way alone.
    action: Action,
    way: f64,
}

#[derive(Default)]
pub struct Beam {
    width: usize,
    reach: f64,
    /// What a hypothesis must exceed to be of interest.
    pub cutoff: f64,
    entries: Vec<Contender>,
    index: FxHashMap<StateKey, usize>,
}

impl Beam {
    pub fn open(&mut self, width: usize, cutoff: f64) {
        self.width = width;
        self.reach = (width as f64).powf(-REACH);
        self.cutoff = cutoff;
    }

    pub fn offer(&mut self, hypothesis: Hypothesis, action: Action) {
        let way = hypothesis.chance;
        if way <= self.cutoff {
            return;
        }
        self.cutoff = self.cutoff.max(way * self.reach);
        let slot = *self.index.entry(hypothesis.state()).or_insert(self.entries.len());
        let Some(rival) = self.entries.get_mut(slot) else {
            self.entries.push(Contender { hypothesis, action, way });
            if self.entries.len() == 2 * self.width {
                self.trim();
                let states = self.entries.iter().map(|entry| entry.hypothesis.state());
                self.index.extend(states.zip(0..));
            }
            return;
        };
        let chance = rival.hypothesis.chance + way;
        if way > rival.way {
            *rival = Contender { hypothesis, action, way };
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

    /// For each state, the likeliest action that was offered for it, and the chance of that.
    #[cfg(test)]
    pub fn ways(&self) -> impl Iterator<Item = (Action, f64)> {
        self.entries.iter().map(|entry| (entry.action, entry.way))
    }

    /// The survivors, likeliest first.
    pub fn close(&mut self, trail: &mut Trail) -> Vec<Hypothesis> {
        self.trim();
        self.entries.sort_unstable_by(likelier);
        self.entries.drain(..).map(|entry| entry.hypothesis.recorded(entry.action, trail)).collect()
    }
}

/// A total order, so that ties fall the same way whatever the sorting algorithm.
fn likelier(a: &Contender, b: &Contender) -> Ordering {
    let [a, b] = [&a.hypothesis, &b.hypothesis];
    b.chance.total_cmp(&a.chance).then_with(|| a.state().cmp(&b.state()))
}
