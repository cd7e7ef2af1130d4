//! How far a result agrees with what the setter has published.

use kipagen_rule::published::{SIZE, could_be_drawn, has_first_rule};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;
use rustc_hash::FxHashSet;

use crate::messages::{Text, text};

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

#[cfg(test)]
mod tests {
    use kipagen_rule::board::Cell;
    use kipagen_rule::testing::shorthand;

    use super::*;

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
            .chain(others.chunks(3).map(|chain| format!("11X {} {} ", chain[0], chain[2])))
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
