//! From any transcript file to the sentences that were heard in it.
//!
//! ```text
//! bytes → text → cues → timed words → heard sentences
//! ```
//!
//! [`read`] tells the encoding and the format from the content. It takes the *cues* out of the file,
//! which are what the screen shows and when, and keeps each spoken word once. That gives a [`Stream`]:
//! one text that knows the [`Place`] and the [`Time`] of every word.
//!
//! [`sentences::read`] finds the rule's sentences in a stream, by their spelling or else by their
//! sound. Each is a [`Heard`](sentences::Heard), with all the readings that it may have.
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
//! Either step may refuse the file with an [`Error`]. That is data, and the caller words it.
//!
//! ```
//! use kipagen_captions::{Error, FileKind};
//!
//! let error = kipagen_captions::read(b"#!/bin/sh\necho hello\n").unwrap_err();
//! assert_eq!(error, Error::WrongKind(FileKind::Program));
//! ```
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

mod colours;
mod cues;
mod encoding;
mod error;
mod file_kind;
mod formats;
mod letters;
mod limits;
mod place;
mod quantile;
mod repetition;
mod screen;
pub mod sentences;
mod stream;
mod time;

pub use error::{Damage, Error, TextKind};
pub use file_kind::FileKind;
pub use limits::{Limit, MAX_BYTES, MAX_DEPTH};
pub use place::{Excerpt, Place, Time};
pub use repetition::Repetition;
pub use stream::{Stream, UnreadTimes};
pub use time::usual::clock;

/// What was said in a transcript file of any format and encoding.
pub fn read(bytes: &[u8]) -> Result<Stream, Error> {
    Limit::Bytes.check(bytes.len())?;
    let (text, encoding) = encoding::decode(bytes)?;
    Limit::DecodedBytes.check(text.len())?;
    let (cues, format) = formats::read(&text)?;
    Ok(screen::spoken(cues, format, encoding))
}
