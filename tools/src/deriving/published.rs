//! What the setter has published about the real rule (editorial.md in github.com/ghudegy/2023).
//! It is the only outside evidence of the real weights to be had offline.

use rustc_hash::FxHashSet;

use crate::board::{Board, CELLS, Cell, Mark};
use crate::deriving::sentences::Sentence;
use crate::deriving::tree::Tree;
use crate::deriving::weights::Weights;
use crate::messages::{Text, text};

/// Sentences, distinct sentences and nodes.
pub const SIZE: [usize; 3] = [1249, 107, 2023];
pub const HEAVIEST: u32 = 32;
/// With X on 1행 1열, 2행 3열 and 4행 1열, and O on 4행 2열, O has won.
pub const FIRST_RULE: Board = Board {
    x: Cell::at(1, 1).bit() | Cell::at(2, 3).bit() | Cell::at(4, 1).bit(),
    o: Cell::at(4, 2).bit(),
};

#[derive(Debug, PartialEq)]
pub enum Agreement {
    Whole,
    /// In the first rule and the weights, while the tree has this size.
    ButForSize([usize; 3]),
    /// So either a weight is wrong, or this is not the real video.
    FirstRuleOnly,
}

impl Agreement {
    /// None for any other game, which is as valid an input.
    pub fn of(tree: &Tree, weights: &Weights) -> Option<Agreement> {
        if !has_first_rule(tree.sentences()) {
            return None;
        } else if !could_be_drawn(weights) {
            return Some(Agreement::FirstRuleOnly);
        }
        let distinct: FxHashSet<&Sentence> = tree.sentences().iter().collect();
        let size = [tree.sentences().len(), distinct.len(), tree.node_count()];
        Some(if size == SIZE { Agreement::Whole } else { Agreement::ButForSize(size) })
    }

    pub fn text(&self) -> Text {
        let size = |[all, distinct, nodes]: [usize; 3]| text!("size", all, distinct, nodes);
        match *self {
            Agreement::Whole => text!("agrees", size = size(SIZE)),
            Agreement::FirstRuleOnly => text!("agrees-in-first-rule"),
            Agreement::ButForSize(ours) => {
                text!("agrees-but-for-size", ours = size(ours), size = size(SIZE))
            }
        }
    }
}

pub fn is_of_first_rule(sentence: Sentence) -> bool {
    matches!(sentence, Sentence::Test { cell, mark, .. } if FIRST_RULE.get(cell) == Some(mark))
}

/// Its four tests may be spoken in any order.
pub fn has_first_rule(sentences: &[Sentence]) -> bool {
    let mut board = Board::default();
    for &sentence in sentences {
        let Sentence::Test { cell, mark, winner, .. } = sentence else { break };
        board = board.with(cell, mark);
        if winner.is_some() {
            return board == FIRST_RULE && winner == Some(Mark::O);
        }
    }
    false
}

/// Distinct, from 1 to 32, with an odd sum. Canonical weights are shifted, which keeps all three.
pub fn could_be_drawn(weights: &Weights) -> bool {
    let distinct: FxHashSet<u32> = weights.0.into_iter().collect();
    distinct.len() == CELLS
        && weights.0.iter().all(|&it| it <= HEAVIEST)
        && weights.total(u16::MAX) % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deriving::tree::tests::shorthand;

    const WEIGHTS: Weights = Weights([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17]);

    /// The first rule, then sentences that bring it to the published size.
    fn rule(first: &str, repeats: usize) -> Tree {
        let cells = Cell::all().map(|cell| format!("{}{}", cell.row(), cell.column()));
        let tests: Vec<String> =
            cells.flat_map(|cell| ["X", "O"].map(|mark| format!("{cell}{mark}"))).collect();
        let leaves =
            tests.iter().flat_map(|test| ["X", "O"].map(|winner| format!("{test}{winner} ")));
        let chains =
            tests.iter().chain(&tests[..1]).cycle().take(234).map(|test| format!("{test} 11XX X "));
        let others = "11XX 11XO X 11XO 11XO X 11OX 11XO X 11OO 11XO X 12XX 11XO X"
            .split(' ')
            .collect::<Vec<_>>();
        let chains: String = chains
            .skip(5)
            .chain(others.chunks(3).map(|it| format!("11X {} {} ", it[0], it[2])))
            .collect();
        let text = format!(
            "{first} O O O {}{chains}{}O",
            leaves.collect::<String>(),
            "11XX ".repeat(repeats)
        );
        Tree::parse(shorthand(&text)).unwrap()
    }

    #[test]
    fn only_a_rule_with_every_published_fact_agrees_wholly() {
        let first = "23X 42O 11X 41XO";
        assert_eq!(Agreement::of(&rule(first, 475), &WEIGHTS), Some(Agreement::Whole));
        assert_eq!(
            Agreement::of(&rule(first, 476), &WEIGHTS),
            Some(Agreement::ButForSize([1250, 107, 2025]))
        );
        for other in ["23X 42O 11X 41XX", "23X 42X 11X 41XO", "23X 42O 12X 41XO"] {
            assert_eq!(Agreement::of(&rule(other, 475), &WEIGHTS), None);
        }
        for last in [16, 15, 33] {
            let mut weights = WEIGHTS;
            weights.0[15] = last;
            assert_eq!(Agreement::of(&rule(first, 475), &weights), Some(Agreement::FirstRuleOnly));
        }
    }
}
