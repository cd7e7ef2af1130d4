//! The source model: what a speaker of some rule says next.

mod fit;
mod leads;
mod order;
mod outcome;
mod rounding;
mod shifts;

pub use fit::{Observation, Rough, misfits};
pub use leads::Leads;
pub use order::{Choice, RareCells, TestOrder};
pub use outcome::{Outcomes, redundancy};
pub use rounding::{complexity, steps, whole_weights};
pub use shifts::{better_shift, groups, leap};
