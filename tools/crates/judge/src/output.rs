//! Comparing a program's output with the expected one.

use kipagen_printable::visible;

/// Each takes four lines at most, and twenty are shown.
const DIFFERENCES_SHOWN: usize = 5;
/// In characters. It fits a wide terminal.
const EXCERPT_LENGTH: usize = 100;
/// How many characters an excerpt has on either side of a difference, at the least.
const CONTEXT_LENGTH: usize = 20;

/// The lines as they are judged: without CR, trailing spaces or blank lines at the end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

pub struct Difference {
    /// The first line that differs, counted from 0.
    pub line: usize,
    /// The first few such lines, as expected and as printed. It is fit for a terminal.
    pub diff: String,
}

pub fn compare(expected: &str, printed: &str) -> Option<Difference> {
    let (mut wanted, mut got) = (lines(expected), lines(printed));
    let pairs = std::iter::repeat_with(|| (wanted.next(), got.next()));
    let pairs = pairs.take_while(|&pair| pair != (None, None)).enumerate();
    let wrong: Vec<_> =
        pairs.filter(|(_, (wanted, got))| wanted != got).take(DIFFERENCES_SHOWN).collect();
    let &(line, _) = wrong.first()?;
    let diff = wrong.into_iter().map(|(index, (wanted, got))| hunk(index, wanted, got)).collect();
    Some(Difference { line, diff })
}

fn hunk(index: usize, wanted: Option<&str>, got: Option<&str>) -> String {
    let [wanted_symbols, got_symbols] = [wanted, got].map(|line| line.unwrap_or("").chars());
    let same = wanted_symbols.clone().zip(got_symbols.clone());
    let same = same.take_while(|(wanted, got)| wanted == got).count();
    // A long line is shown from just before the place where it goes wrong.
    let skipped = if same < EXCERPT_LENGTH - CONTEXT_LENGTH { 0 } else { same - CONTEXT_LENGTH };
    let show = |line: Option<&str>| match line {
        None => "(no such line)".to_owned(),
        Some(line) if skipped == 0 => excerpt(line),
        Some(line) => format!("...{}", excerpt(&line.chars().skip(skipped).collect::<String>())),
    };
    let mut hunk = format!("@@ line {}\n- {}\n+ {}\n", index + 1, show(wanted), show(got));

    // Outside ASCII, a visible character can still look just like another.
    let first = [wanted_symbols, got_symbols].map(|mut symbols| symbols.nth(same));
    if wanted.is_some() && got.is_some() && first.iter().flatten().any(|symbol| !symbol.is_ascii())
    {
        let [wanted, got] = first.map(code_point);
        hunk += &format!("? column {}: expected {wanted}, printed {got}\n", same + 1);
    }
    hunk
}

fn code_point(symbol: Option<char>) -> String {
    match symbol {
        Some(symbol) => format!("U+{:04X}", u32::from(symbol)),
        None => "the end of the line".to_owned(),
    }
}

/// The start of a line of a program's output, with its invisible characters written out.
pub fn excerpt(line: &str) -> String {
    visible(&cut(line))
}

/// The start of a line, with `...` for the rest.
pub fn cut(line: &str) -> String {
    match line.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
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
            "@@ line 1\n- ...{near}8\n+ ...{near}9\n@@ line 2\n- (no such line)\n+ \\u{{1b}}[0m\n"
        );
        assert_eq!(diff, expected);
    }

    #[test]
    fn lines_that_look_alike_are_told_apart() {
        for (expected, printed, shown) in [
            ("4\u{a0}5", "4 5", "- 4\\u{a0}5\n+ 4 5\n? column 2: expected U+00A0, printed U+0020"),
            ("4 5", "4\t5", "- 4 5\n+ 4\\t5"),
            (
                "7",
                "7\u{200b}",
                "- 7\n+ 7\\u{200b}\n? column 2: expected the end of the line, printed U+200B",
            ),
            ("NO", "N\u{41e}", "- NO\n+ N\u{41e}\n? column 2: expected U+004F, printed U+041E"),
        ] {
            assert_eq!(compare(expected, printed).unwrap().diff, format!("@@ line 1\n{shown}\n"));
        }
    }
}
