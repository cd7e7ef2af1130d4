//! Times as transcripts write them.
//!
//! `usual` reads the padded clock times of the caption formats, which are safe to look for anywhere.
//! `loose` reads any padding, separator and unit, for where a time is expected.

pub mod arrow;
pub mod label;
pub mod loose;
mod stamp;
pub mod unit;
pub mod usual;

pub use stamp::{Stamp, Timing};
