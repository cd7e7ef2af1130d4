//! A string of speech in JSON.

/// Times are in seconds.
#[derive(Clone, Copy, Default)]
pub struct Phrase<'a> {
    pub text: &'a str,
    pub line: u32,
    pub start: Option<f64>,
    pub end: Option<f64>,
    /// It is a further word of the phrase before. Alone on a line, a word could pass for a title.
    pub continues_line: bool,
}
