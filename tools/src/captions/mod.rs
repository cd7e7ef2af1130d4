//! Bytes to one stream of text that keeps line and time.

mod stream;

pub use stream::Stream;

use crate::problem::{Place, Problem};

pub const MAX_BYTES: usize = 64 << 20;

pub fn read(bytes: &[u8]) -> Result<Stream, Problem> {
    let text = str::from_utf8(bytes).map_err(|error| Problem::new(error.to_string()))?;
    let mut stream = Stream::default();
    (stream.format, stream.encoding) = ("plain text", "UTF-8");
    for (line, piece) in (1..).zip(text.lines()) {
        stream.push(Place { line, time: None }, piece);
    }
    Ok(stream)
}
