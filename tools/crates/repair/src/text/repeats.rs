//! Sentences that repeat the ones just before them.

use kipagen_captions::sentences::Heard;

/// A recogniser loops on a phrase of at most so many sentences, about one of its windows.
const LONGEST_PHRASE: usize = 12;
/// Sentences of a phrase's copies that make a loop. Real rules repeat themselves less.
const LOOP_LENGTH: usize = 5;
/// A loop also has at least so many copies. Mirrored branches can give a rule one or two.
const LOOP_COPIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeat {
    None,
    Double,
    Loop,
}

/// Marks the sentences of each whole copy of a phrase that comes straight after that phrase.
pub fn repeats(heard: &[Heard]) -> Vec<Repeat> {
    let best: Vec<_> = heard.iter().map(Heard::best).collect();
    let mut repeats = vec![Repeat::None; heard.len()];
    for phrase in 1..=LONGEST_PHRASE {
        let mut start = phrase;
        while start < best.len() {
            let length =
                (start..best.len()).take_while(|&at| best[at] == best[at - phrase]).count();
            if length >= phrase {
                let looping = length >= LOOP_LENGTH.max(LOOP_COPIES * phrase);
                for repeat in &mut repeats[start..start + length] {
                    *repeat = (*repeat).max(if looping { Repeat::Loop } else { Repeat::Double });
                }
            }
            start += length + 1;
        }
    }
    repeats
}

#[cfg(test)]
mod tests {
    use kipagen_rule::testing::shorthand;

    use super::*;
    use crate::tests::as_heard;

    #[test]
    fn only_whole_copies_are_repeats() {
        let check = |text: &str, expected: &str| {
            let repeats = repeats(&as_heard(&shorthand(text)));
            assert_eq!(
                repeats.iter().map(|&repeat| [".", "d", "L"][repeat as usize]).collect::<String>(),
                expected
            );
        };
        check("11X 12XO 12XO O", "..d.");
        check("11X 12XO 11X O", "....");
        check("11X 12XO 11X 12XO O", "..dd.");
        check("O 11X 12XO 11X 12XO 11X 12XO 11X 12XO X", "...LLLLLL.");
    }
}
