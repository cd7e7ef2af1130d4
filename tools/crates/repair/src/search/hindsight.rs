//! Second thoughts about tests that bear on a whole subtree.
//!
//! Whether a cell or mark high in the tree was heard rightly shows only over the sentences below
//! it, long after a beam has had to choose. So each test is tried again with all of those in view.

use kipagen_rule::board::cells_in;

use crate::model::Model;
use crate::reading::{Change, Names, Step, subtree};

/// The beam sees the whole of a subtree with fewer steps.
const SMALLEST_SUBTREE: usize = 6;
/// A change is given up once it has cost so many nats, since the rest of the subtree seldom repays
/// that.
const HOPELESS_CHANGE: f32 = 40.0;
/// A smaller gain may be an error of rounding.
const LEAST_GAIN: f32 = 0.01;

/// Makes the best change, if any helps, at each test from the root down.
pub fn reconsider(model: &Model, steps: &mut [Step]) {
    let cost = |step: &Step| -model.chance(step).max(f32::MIN_POSITIVE).ln();
    let mut costs: Vec<f32> = steps.iter().map(cost).collect();
    for start in 0..steps.len() {
        let Some(tested) = steps[start].cell() else { continue };
        let below = subtree(steps, start);
        if below.len() < SMALLEST_SUBTREE {
            continue;
        }
        let with_extra_cost = |change: Change| {
            let mut extra = 0.0;
            for (step, before) in change.apply(&steps[below.clone()]).zip(&costs[start..]) {
                extra += cost(&step) - before;
                if extra > HOPELESS_CHANGE {
                    break;
                }
            }
            (extra, change)
        };
        let others = cells_in(steps[start].path.board.free() & !tested.bit());
        let exchanges = others.map(|other| Change::Rename(Names::cycle(&[tested, other])));
        let changes = exchanges.chain([Change::OtherMark]).map(with_extra_cost);
        if let Some((extra, change)) = changes.min_by(|a, b| a.0.total_cmp(&b.0))
            && extra < -LEAST_GAIN
        {
            change.make(steps, start);
            for index in below {
                costs[index] = cost(&steps[index]);
            }
        }
    }
}
