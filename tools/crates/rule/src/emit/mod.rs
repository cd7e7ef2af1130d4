//! Weights and trees to source code.

mod export;
mod file;
mod module;
mod pack;

pub use export::{check_function, graph};
pub use file::{Caveats, is_generated};
pub use module::{Module, Rule};
pub use pack::pack;
