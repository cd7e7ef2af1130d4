//! Words and numbers from text that may have a BOM, blank lines, and LF, CRLF or CR at line ends.

use std::io::{self, BufRead, ErrorKind};
use std::ops::RangeInclusive;

const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_BLANK_LINES: usize = 10_000;
/// A quotation this long shows a whole row of the widest grid.
const QUOTED_LENGTH: usize = 60;

/// Reads no further than the line that it needs, so it suits a dialogue too.
pub struct WordReader<R> {
    source: R,
    line: String,
    line_number: usize,
    /// How many bytes of `line` have been handed out.
    used: usize,
    /// Whether the last line ended in CR. An LF may follow, but waiting for it could stall a dialogue.
    is_after_cr: bool,
}

impl<R: BufRead> WordReader<R> {
    pub fn new(source: R) -> Self {
        WordReader { source, line: String::new(), line_number: 0, used: 0, is_after_cr: false }
    }

    /// Runs `reader`, and adds to its error the line at which it stopped.
    pub fn read<T>(
        mut self,
        reader: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        reader(&mut self).map_err(|cause| format!("line {}: {cause}", self.line_number.max(1)))
    }

    /// The next word. `what` names it in errors, here and below.
    pub fn word(&mut self, what: &str) -> Result<&str, String> {
        self.expect(what)?;
        let word = self.line[self.used..].split_whitespace().next().unwrap_or_default();
        self.used += word.len();
        Ok(word)
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
        number(self.word(what)?, what, &range)
    }

    /// A line of exactly `count` numbers.
    pub fn numbers(
        &mut self,
        count: usize,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, String> {
        self.expect(what)?;
        let words = self.line[self.used..].split_whitespace();
        let numbers: Vec<_> =
            words.map(|word| number(word, what, &range)).collect::<Result<_, _>>()?;
        self.used = self.line.len();
        if numbers.len() != count {
            let plural = if count == 1 { "" } else { "s" };
            return Err(format!(
                "expected {count} number{plural} for {what}, found {}",
                numbers.len()
            ));
        }
        Ok(numbers)
    }

    /// Checks that nothing follows `last`.
    pub fn end(&mut self, last: &str) -> Result<(), String> {
        if self.find_word()? {
            let rest = quoted(self.line[self.used..].trim_end());
            return Err(format!("expected the input to end after {last}, found {rest}"));
        }
        Ok(())
    }

    fn expect(&mut self, what: &str) -> Result<(), String> {
        if self.find_word()? { Ok(()) } else { Err(format!("the input ends before {what}")) }
    }

    /// Moves to the start of the next word, if there is one.
    fn find_word(&mut self) -> Result<bool, String> {
        for _ in 0..=MAX_BLANK_LINES + 1 {
            let is_blank = |symbol: char| symbol.is_whitespace() || symbol == '\u{feff}';
            let rest = self.line[self.used..].trim_start_matches(is_blank);
            self.used = self.line.len() - rest.len();
            if !rest.is_empty() {
                return Ok(true);
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
        Err(format!("more than {MAX_BLANK_LINES} blank lines in a row"))
    }

    fn next_line(&mut self) -> Result<bool, String> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.used = 0;
        self.read_line(&mut bytes).map_err(|error| format!("cannot read: {error}"))?;
        if bytes.is_empty() {
            return Ok(false);
        }
        self.line_number += 1;
        if bytes.len() > MAX_LINE_BYTES {
            return Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes"));
        }
        self.line = String::from_utf8(bytes)
            .map_err(|_| "this is not UTF-8 text; save the input as UTF-8 or ASCII")?;
        Ok(true)
    }

    /// Reads up to and including a line's end, or until `line` is over the limit.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        while line.len() <= MAX_LINE_BYTES {
            let available = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome?,
            };
            if std::mem::take(&mut self.is_after_cr) && available.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = available.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.map_or(available.len(), |end| end + 1);
            line.extend(&available[..length]);
            self.source.consume(length);
            if end.is_some() || length == 0 {
                self.is_after_cr = line.ends_with(b"\r");
                break;
            }
        }
        Ok(())
    }
}

fn number(word: &str, what: &str, range: &RangeInclusive<usize>) -> Result<usize, String> {
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "expected {what}, from {} to {}, found {}",
            range.start(),
            range.end(),
            quoted(word)
        )),
    }
}

/// Users' text for a message: short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_LENGTH).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    fn first_number(source: impl Read) -> Result<usize, String> {
        WordReader::new(BufReader::new(source)).read(|input| input.number("a digit", 0..=9))
    }

    #[test]
    fn a_bom_and_blank_lines_are_skipped_but_counted() {
        assert_eq!(first_number("\u{feff}\r\n \t\r\n 7 \r\n".as_bytes()), Ok(7));
        assert_eq!(
            first_number("\u{feff}\r\n\n17\r\n".as_bytes()).unwrap_err(),
            r#"line 3: expected a digit, from 0 to 9, found "17""#
        );
    }

    #[test]
    fn each_kind_of_line_end_counts_once_even_across_reads() {
        for capacity in [1, 2, 64] {
            let source = BufReader::with_capacity(capacity, &b"1 2\r3\r\n\r\r\n\nx"[..]);
            let outcome = WordReader::new(source).read(|input| {
                assert_eq!(input.numbers(2, "a pair", 0..=9)?, [1, 2]);
                assert_eq!(input.numbers(1, "a digit", 0..=9)?, [3]);
                input.end("the digit")
            });
            assert!(outcome.unwrap_err().starts_with("line 6: "), "{capacity}");
        }
    }

    #[test]
    fn endless_input_is_refused() {
        assert!(first_number(io::repeat(b'1')).unwrap_err().contains("longer than the limit"));
        assert!(first_number(io::repeat(b'\n')).unwrap_err().contains("blank lines"));
    }

    #[test]
    fn other_encodings_are_refused() {
        assert!(first_number(&b"\xff\xfe7\0\n\0"[..]).unwrap_err().contains("not UTF-8"));
    }

    #[test]
    fn quotations_are_short_and_inert() {
        assert_eq!(quoted("\x1b[2J"), r#""\u{1b}[2J""#);
        assert_eq!(quoted(&"가".repeat(99)), format!("\"{}\"...", "가".repeat(60)));
    }
}
