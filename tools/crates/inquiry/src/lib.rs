//! From a transcript and a listener's answers to settled weights, or to the questions that would
//! settle them.
//!
//! An [`Inquiry`] holds a [`Transcript`] and the answers so far. Its [`outcome`](Inquiry::outcome) is
//! a [`Derived`] rule or a [`Refusal`], which has its [`Cause`] and any [`Question`]s. Each [`Reply`]
//! moves it on. All of these are data, and the caller words them.
//!
//! ```text
//! answer/    puts an answer in the place of what the recogniser wrote
//! finding/   the likeliest rule, as the text stands or repaired, and the doubts that the text leaves
//! standing   whether that is settled: the answers against each doubt, and the listener's `ear`
//! asking/    the shortest passages that would close what is open
//! ```
//!
//! ```
//! use kipagen_inquiry::{Inquiry, Method, Transcript};
//!
//! let transcript = Transcript::read(b"12XX\nO")?;
//! let mut inquiry = Inquiry::new(&transcript, Method::default());
//! assert_eq!(inquiry.outcome().unwrap().weights.0[..4], [1, 2, 1, 1]);
//!
//! // One answer against the text settles nothing, since anyone can mishear.
//! inquiry.add("1=13XX".parse().unwrap(), Method::default()).unwrap();
//! let refusal = inquiry.outcome().unwrap_err();
//! assert_eq!(refusal.questions[0].line, 1);
//! assert_eq!(refusal.best_guess.unwrap().weights.0[..4], [1, 1, 2, 1]);
//! # Ok::<(), kipagen_captions::Error>(())
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

pub mod answer;
mod asking;
mod ear;
mod evidence;
mod finding;
mod inquiry;
mod outcome;
mod reliance;
mod rules;
mod standing;
mod tally;
#[cfg(test)]
mod tests;
mod transcript;

pub use kipagen_repair::MAX_SENTENCES as MAX_REPAIRED;
pub use kipagen_repair::doubts::{Matter, Spot};

pub use self::answer::{Answer, At, Reply};
pub use self::asking::{HOUR, Question, SoundExample, Task};
pub use self::ear::Number;
pub use self::evidence::Effect;
pub use self::finding::{
    Cause, Fault, LikelyFault, Method, Repairing, Sign, Unrepaired, Witness, sign_of_mishearing,
};
pub use self::inquiry::{Entry, Inquiry, MAX_ANSWERS, Receipt, Unplaced};
pub use self::outcome::{Derived, Outcome, Refusal};
pub use self::rules::{Repair, Rules, Summary};
pub use self::transcript::{Testimony, Transcript};
