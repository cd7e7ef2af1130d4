//! Comparing a program's output with the expected one.

use std::fmt::Write;

use kipagen_printable::printable;

const DIFFERENCES_SHOWN: usize = 5;
const EXCERPT_LENGTH: usize = 100;

/// The lines as they are judged: without CR, trailing spaces or blank lines at the end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

pub struct Difference {
    /// The first line that differs, counted from 0.
    pub line: usize,
    /// The first few such lines, as expected and as printed.
    pub diff: String,
}

pub fn compare(expected: &str, printed: &str) -> Option<Difference> {
    let (mut wanted, mut got) = (lines(expected), lines(printed));
    let pairs = std::iter::repeat_with(|| (wanted.next(), got.next()));
    let pairs = pairs.take_while(|&pair| pair != (None, None)).enumerate();
    let wrong: Vec<_> = pairs.filter(|(_, (a, b))| a != b).take(DIFFERENCES_SHOWN).collect();
    let line = wrong.first()?.0;

    let mut diff = String::new();
    for (index, (wanted, got)) in wrong {
        // A long line is shown from just before the place where it goes wrong.
        let same = wanted.unwrap_or("").chars().zip(got.unwrap_or("").chars());
        let same = same.take_while(|(a, b)| a == b).count();
        let skipped = if same < EXCERPT_LENGTH - 20 { 0 } else { same - 20 };
        let show = |line: Option<&str>| match line {
            None => "(no such line)".to_owned(),
            Some(line) if skipped == 0 => excerpt(line),
            Some(line) => {
                format!("...{}", excerpt(&line.chars().skip(skipped).collect::<String>()))
            }
        };
        let _ = writeln!(diff, "@@ line {}\n- {}\n+ {}", index + 1, show(wanted), show(got));
    }
    Some(Difference { line, diff })
}

/// The start of a line of a program's output, fit for a terminal.
pub fn excerpt(line: &str) -> String {
    match line.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => printable(&line[..end]) + "...",
        None => printable(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_at_the_ends_of_lines_is_forgiven() {
        for printed in ["1 2\n3", "1 2\r\n3\r\n", "1 2 \t\n3  \n\n \n"] {
            assert!(compare("1 2\n3\n", printed).is_none(), "{printed:?}");
        }
        for (printed, line) in
            [("", 0), ("12\n3", 0), ("1 2\n\n3", 1), ("1 2", 1), ("1 2\n3\n4", 2)]
        {
            assert_eq!(compare("1 2\n3\n", printed).unwrap().line, line, "{printed:?}");
        }
    }

    #[test]
    fn the_diff_shows_where_a_long_line_goes_wrong() {
        let start = "7 ".repeat(500);
        let diff = compare(&format!("{start}8"), &format!("{start}9\n\x1b[0m")).unwrap().diff;
        let near = "7 ".repeat(10);
        let expected = format!(
            "@@ line 1\n- ...{near}8\n+ ...{near}9\n@@ line 2\n- (no such line)\n+ \u{fffd}[0m\n"
        );
        assert_eq!(diff, expected);
    }
}
