//! The shortest passages that would close what is open.
//!
//! A [`script`] is what will be heard, and its [`timeline`] says when. The [`plan`] chooses sentences
//! of it, and [`passage`] makes a [`Question`] of each.

mod passage;
mod plan;
mod question;
mod script;
mod timeline;

pub use self::passage::{HOUR, Passages};
pub use self::plan::{History, Planner};
pub use self::question::{Asked, Purpose, Question, Response, SoundExample, Task};
