use std::collections::HashSet;

use kipagen_rule::board::Cell;

use super::*;

/// The winner under best play, searched forwards.
fn minimax(board: Board, mover: Mark, results: &Results) -> Mark {
    if board.free() == 0 {
        return results.winner(board);
    }
    let wins = |cell| minimax(board.with(cell, mover), mover.other(), results) == mover;
    if Cell::all().filter(|&cell| board.get(cell).is_none()).any(wins) {
        mover
    } else {
        mover.other()
    }
}

#[test]
fn positions_are_each_legal_board_once() {
    let mut count = 0;
    let mut last = None;
    for board in positions(Mark::O) {
        assert!(board.x & board.o == 0 && board.count(Mark::O) - board.count(Mark::X) <= 1);
        assert!(Some(index(board)) > last);
        count += 1;
        last = Some(index(board));
    }
    assert_eq!(count, POSITIONS);
}

#[test]
fn verdicts_agree_with_a_forward_search_in_a_game_that_no_weights_fit() {
    let results = Results::new(|board| {
        if fastrand::Rng::with_seed(board.x.into()).u8(..3) == 0 { Mark::X } else { Mark::O }
    });
    for havana in Mark::BOTH {
        let oracle = Oracle::new(&results, havana);
        let mut verdicts = HashSet::new();
        let late = positions(havana).filter(|board| board.free().count_ones() <= 7);
        for board in late.step_by(4001) {
            let mover =
                if board.count(Mark::X) == board.count(Mark::O) { havana } else { havana.other() };
            let winner = minimax(board, mover, &results);
            let is_certain = Board::all_full()
                .filter(|full| full.x & board.x == board.x && full.o & board.o == board.o)
                .all(|full| results.winner(full) == winner);
            let name = if winner == havana { "HAVANA" } else { "KIPA" };
            let claim = if is_certain && board.free() != 0 { "DECLARES A WIN" } else { "WINS" };
            assert_eq!(oracle.verdict(board), format!("{name} {claim}"), "{board}");
            verdicts.insert(oracle.verdict(board));
        }
        assert_eq!(verdicts.len(), 4);
    }
}
