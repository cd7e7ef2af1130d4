//! From any transcript file to the sentences that were heard in it.
//!
//! ```text
//! bytes → timed words → heard sentences
//! ```
//!
//! [`read`] tells the encoding and the format from the content, and gives a [`Stream`]: one text that
//! knows the [`Place`] and the [`Time`] of every word. [`sentences::read`] finds the rule's sentences
//! in that, by their spelling or else by their sound. Each is a [`Heard`](sentences::Heard), with all
//! the readings that it may have. Either step may refuse the file with an [`Error`].
//!
//! ```
//! use kipagen_captions::sentences;
//!
//! let srt = "1\n00:01:05,000 --> 00:01:08,000\n만약 일행 이열이 엑스라면 오가 이겼습니다\n";
//! let stream = kipagen_captions::read(srt.as_bytes())?;
//! let heard = &sentences::read(&stream)?.heard[0];
//!
//! assert_eq!(heard.best().unwrap().to_string(), "만일 1행 2열이 X라면 O가 이겼습니다.");
//! assert_eq!(stream.place(heard.span.start).time.unwrap().to_string(), "1:05");
//! # Ok::<(), kipagen_captions::Error>(())
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

mod error;
mod formats;
mod place;
pub mod sentences;

pub use error::{Error, Excerpt};
pub use formats::{MAX_BYTES, Stream, clock, read};
pub use place::{Place, Time};
