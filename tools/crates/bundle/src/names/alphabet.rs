//! Short names, shortest first.

use super::std_names;

const UP_TO_THREE_LETTERS: usize = 26 + 26 * 26 + 26 * 26 * 26;

/// `a` to `z`, then `aa` and on, without keywords and the names that std can bring into scope.
pub fn names(in_capitals: bool) -> impl Iterator<Item = String> {
    let first = if in_capitals { b'A' } else { b'a' };
    let spell = move |mut number: usize| {
        let mut name = String::new();
        while number > 0 {
            name.insert(0, char::from(first + ((number - 1) % 26) as u8));
            number = (number - 1) / 26;
        }
        name
    };
    const KEYWORDS: &[&str] = &[
        "as", "do", "fn", "if", "in", "box", "dyn", "for", "gen", "let", "mod", "mut", "pub",
        "raw", "ref", "std", "try", "use",
    ];
    let is_free = |name: &String| {
        name.len() == 1
            || !KEYWORDS.contains(&name.as_str())
                && !std_names::is_item(name)
                && !std_names::is_member(name)
    };
    // `KEYWORDS` has none of four letters or more, so longer names are a letter and a number.
    let letters = (1..=UP_TO_THREE_LETTERS).map(spell).filter(is_free);
    letters.chain((1000..).map(move |number| format!("{}{number}", char::from(first))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_distinct_identifiers() {
        let all: std::collections::HashSet<String> = names(false).take(20_000).collect();
        assert_eq!(all.len(), 20_000);
        assert!(all.iter().all(|name| syn::parse_str::<syn::Ident>(name).is_ok() && name != "io"));
    }
}
