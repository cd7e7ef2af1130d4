//! The actions of all the hypotheses of a beam search, which share their earlier ones.

use crate::reading::Action;

/// A trail is not swept before it has grown by so many actions, which the cache still holds.
const LEAST_GROWTH: usize = 1 << 14;

/// Where an action is in the trail.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl Link {
    /// What comes before the first action.
    pub const NONE: Link = Link(u32::MAX);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub struct Trail {
    /// Each with the action before it.
    actions: Vec<(Action, Link)>,
    /// How many were left by the last sweep.
    kept: usize,
}

impl Trail {
    pub fn push(&mut self, before: Link, action: Action) -> Link {
        self.actions.push((action, before));
        Link(self.actions.len() as u32 - 1)
    }

    /// From the first action to `latest`.
    pub fn up_to(&self, latest: Link) -> impl Iterator<Item = Action> + use<> {
        let entry = |link: Link| self.actions.get(link.index()).copied();
        let backwards = std::iter::successors(entry(latest), |&(_, before)| entry(before));
        backwards.map(|(action, _)| action).collect::<Vec<_>>().into_iter().rev()
    }

    pub fn needs_sweeping(&self) -> bool {
        self.actions.len() > 2 * self.kept + LEAST_GROWTH
    }

    /// Forgets the actions that lead to none of `ends`, and moves those to their new places. Nearly
    /// all hypotheses die out, and a wide beam on a long text would fill the memory with them.
    pub fn sweep(&mut self, ends: Vec<&mut Link>) {
        let mut is_needed = vec![false; self.actions.len()];
        for end in &ends {
            let mut index = end.index();
            while is_needed.get(index) == Some(&false) {
                is_needed[index] = true;
                index = self.actions[index].1.index();
            }
        }
        let mut places = vec![Link::NONE; self.actions.len()];
        let moved = |places: &[Link], link: Link| *places.get(link.index()).unwrap_or(&Link::NONE);
        self.kept = 0;
        for index in (0..places.len()).filter(|&index| is_needed[index]) {
            let (action, before) = self.actions[index];
            self.actions[self.kept] = (action, moved(&places, before));
            places[index] = Link(self.kept as u32);
            self.kept += 1;
        }
        self.actions.truncate(self.kept);
        for end in ends {
            *end = moved(&places, *end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_keeps_just_what_leads_to_the_ends() {
        let mut trail = Trail::default();
        let dead = trail.push(Link::NONE, Action::Skip);
        let shared = trail.push(Link::NONE, Action::Drop);
        trail.push(dead, Action::Skip);
        let mut ends = [Action::Skip, Action::Drop].map(|action| trail.push(shared, action));

        trail.sweep(ends.iter_mut().collect());
        assert_eq!(trail.actions.len(), 3);
        assert_eq!(
            ends.map(|end| Vec::from_iter(trail.up_to(end))),
            [[Action::Drop, Action::Skip], [Action::Drop, Action::Drop]]
        );
    }
}
