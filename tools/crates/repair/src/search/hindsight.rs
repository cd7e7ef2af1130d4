//! Second thoughts about tests that bear on a whole subtree.
//!
//! Whether a cell or mark high in the tree was heard rightly shows only over the sentences below
//! it, long after a beam has had to choose. So each test is tried again with all of those in view.

use kipagen_rule::board::cells_in;

use super::HOPELESS;
use crate::model::Model;
use crate::reading::{Change, Names, Step, subtree};

/// The beam sees the whole of a subtree with fewer steps.
const SMALLEST_SUBTREE: usize = 6;

impl Model<'_> {
    /// Makes the best change, if any helps, at each test from the root down.
    pub fn reconsider(&self, steps: &mut [Step]) {
        let cost = |step: &Step| -self.chance(step).max(f32::MIN_POSITIVE).ln();
        let mut costs: Vec<f32> = steps.iter().map(cost).collect();
        for start in 0..steps.len() {
            let Some(tested) = steps[start].cell() else { continue };
            let below = subtree(steps, start);
            if below.len() < SMALLEST_SUBTREE {
                continue;
            }
            let extra = |change: Change| {
                let mut extra = 0.0;
                for (step, before) in change.apply(&steps[below.clone()]).zip(&costs[start..]) {
                    extra += cost(&step) - before;
                    if extra > HOPELESS {
                        break;
                    }
                }
                (extra, change)
            };
            let others = cells_in(steps[start].path.board.free() & !tested.bit());
            let exchanges = others.map(|other| Change::Rename(Names::cycle(&[tested, other])));
            let best =
                exchanges.chain([Change::OtherMark]).map(extra).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, change)) = best.filter(|&(extra, _)| extra < -0.01) {
                change.make(steps, start);
                below.for_each(|index| costs[index] = cost(&steps[index]));
            }
        }
    }
}
