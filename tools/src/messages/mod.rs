//! Words for the engines' data, in English and Korean. Nothing reads them back.

pub mod answer;
mod fault;
mod file;
pub mod place;
pub mod problem;
pub mod question;
pub mod refusal;
pub mod rules;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use self::text::text;
pub use self::text::{Language, Text};
