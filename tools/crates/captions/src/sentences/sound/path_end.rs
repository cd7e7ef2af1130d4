//! The best path to a point in the lattice, in one number, so that `min` picks the cheaper of two.

use super::costs::Cost;

/// Sounds that are aligned at a time. With more, a position or a cost could overflow its bits.
pub const WINDOW: usize = 1024;
const POSITION_BITS: u32 = 12;

/// A path's cost in the high bits, and the position where its last step began in the low ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathEnd(u32);

impl PathEnd {
    pub const START: PathEnd = PathEnd(0);
    /// No path leads here. It leaves room for the costs that are added to it.
    pub const NONE: PathEnd = PathEnd(u32::MAX / 2);

    pub fn plus(self, cost: Cost) -> PathEnd {
        PathEnd(self.0 + (cost << POSITION_BITS))
    }

    /// The same path, as it starts a new step at `position`.
    pub fn leaving(self, position: usize) -> PathEnd {
        PathEnd(self.cost() << POSITION_BITS | position as u32)
    }

    pub fn cost(self) -> Cost {
        self.0 >> POSITION_BITS
    }

    pub fn start(self) -> usize {
        (self.0 % (1 << POSITION_BITS)) as usize
    }
}
