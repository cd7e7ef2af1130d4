//! Finding a reading: decoding under a model, and re-estimating the model from the reading.

mod beam;
mod decode;
mod estimate;
mod hindsight;
mod path;
mod reading;

pub use decode::Effort;
pub use estimate::{Estimate, renamed};
pub use reading::{Action, Reading, Step};
