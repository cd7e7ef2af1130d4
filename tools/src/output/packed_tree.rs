//! The packed tree, checked with the solver's own decoder.

use anyhow::{Result, ensure};
use boj_solver_core::kipa::{packed, table};
use kipagen_rule::board::{Board, Mark, Results};
use kipagen_rule::emit;
use kipagen_rule::tree::Tree;

/// Printable ASCII, which has been unpacked again and checked on every full board.
pub fn packed_tree(tree: &Tree, havana: Mark) -> Result<String> {
    let text = emit::pack(tree, havana);
    ensure!(
        gives(&text, &tree.results(), havana),
        "the packed tree differs from the transcript's, which is a bug in kipagen"
    );
    Ok(text)
}

/// Whether the submission would name the winners in `results`.
fn gives(text: &str, results: &Results, havana: Mark) -> bool {
    let mut table = packed::unpack(text);
    Board::all_full().all(|full| {
        let line = table::verdict(full.rows().concat().as_bytes(), &mut table, havana.byte());
        line == if results.winner(full) == havana { "HAVANA WINS\n" } else { "KIPA WINS\n" }
    })
}

#[cfg(test)]
mod tests {
    use kipagen_rule::testing::shorthand;

    use super::*;

    #[test]
    fn the_check_notices_one_wrong_board() {
        let text = packed_tree(&Tree::parse(shorthand("11XX X")).unwrap(), Mark::X).unwrap();
        let odd_one = Board::full(0x0ff0);
        let results = Results::new(|full| if full == odd_one { Mark::O } else { Mark::X });
        assert!(!gives(&text, &results, Mark::X));
    }
}
