use super::*;
use crate::grow::{self, Style};
use crate::testing::shorthand;

#[test]
fn openers_follow_from_the_sentence_before() {
    let tree = Tree::parse(shorthand("11X 12XO X 23OO X")).unwrap();
    assert_eq!(tree.sentences(), shorthand("^11X ^12XO X +23OO X"));
    assert_eq!(tree.node_count(), 7);
}

#[test]
fn each_flaw_is_found_where_it_is() {
    let check = |text: &str, flaw| assert_eq!(Tree::parse(shorthand(text)), Err(flaw), "{text}");
    check("", Flaw::Empty);
    check("X", Flaw::ExpectedIf { at: 0 });
    check("11X +12XO X O", Flaw::ExpectedIf { at: 1 });
    check("11XX 12XO ^13XX O", Flaw::UnexpectedIf { at: 2, opened: 0 });
    check("11XX O X", Flaw::Trailing { at: 2 });
    check("11XX 12X 13XX 14XX", Flaw::Unclosed { opened: 2 });
    check("11X 12XX O", Flaw::Unclosed { opened: 0 });
    check(&"11X ".repeat(100), Flaw::TooDeep { at: 64 });
}

#[test]
fn results_agree_with_following_each_board() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut trees = vec![Tree::parse(shorthand("11X 11OO 12XX 12XO O 11XO 44OX O")).unwrap()];
    for _ in 0..5 {
        let weights = grow::draw_weights(&mut rng);
        trees.push(grow::grow(&weights, Style::varied(&mut rng), &mut rng));
    }
    for tree in trees {
        assert!(tree.results() == Results::new(|board| tree.decide(board).1));
    }
}
