use std::collections::{HashMap, HashSet};

use super::*;
use crate::random::Random;

/// Whether HAVANA wins under best play, in every filling, and in some filling.
type Outcome = (bool, bool, bool);

/// Plain minimax, with X as HAVANA.
fn search(board: [u8; 16], weights: [i64; 16], seen: &mut HashMap<[u8; 16], Outcome>) -> Outcome {
    let cells = |mark| (0..16).filter(move |&cell| board[cell] == mark);
    if let Some(&outcome) = seen.get(&board) {
        return outcome;
    }
    if cells(b'.').count() == 0 {
        let total = |mark| cells(mark).map(|cell| weights[cell]).sum::<i64>();
        let wins = total(b'X') > total(b'O');
        return (wins, wins, wins);
    }
    let havana_moves = cells(b'X').count() == cells(b'O').count();
    let (mut played, mut always, mut sometimes) = (!havana_moves, true, false);
    for cell in cells(b'.') {
        let mut next = board;
        next[cell] = if havana_moves { b'X' } else { b'O' };
        let outcome = search(next, weights, seen);
        played = if havana_moves { played || outcome.0 } else { played && outcome.0 };
        always &= outcome.1;
        sometimes |= outcome.2;
    }
    seen.insert(board, (played, always, sometimes));
    (played, always, sometimes)
}

fn minimax(board: [u8; 16], weights: [i64; 16]) -> &'static str {
    match (search(board, weights, &mut HashMap::new()), board.contains(&b'.')) {
        ((_, true, _), true) => "HAVANA DECLARES A WIN",
        ((_, _, false), true) => "KIPA DECLARES A WIN",
        ((true, _, _), _) => "HAVANA WINS",
        ((false, _, _), _) => "KIPA WINS",
    }
}

#[test]
fn weights_agree_with_minimax_under_either_mark() {
    let mut random = Random(1);
    let mut verdicts = HashSet::new();
    // Small bounds tie most cells, and the last overflows 32 bits when summed.
    for bound in [2, 3, 32, 50_000, u32::MAX as usize - 1] {
        for round in 0..400 {
            let mut weights = [0; 16].map(|_| 1 + random.below(bound) as i64);
            // An odd sum leaves no drawn board.
            weights[0] += 1 - weights.iter().sum::<i64>() % 2;
            let marks = 7 + round % 10;
            let mut board = [b'.'; 16];
            board[..marks].copy_from_slice(&b"XOXOXOXOXOXOXOXO"[..marks]);
            random.shuffle(&mut board);
            let swapped = board.map(|cell| if cell == b'.' { cell } else { cell ^ b'X' ^ b'O' });

            let expected = minimax(board, weights);
            assert_eq!(
                weighted::verdict(&board, &weights, b'X'),
                expected,
                "{board:?} {weights:?}"
            );
            assert_eq!(weighted::verdict(&swapped, &weights, b'O'), expected);
            verdicts.insert(expected);
        }
    }
    assert_eq!(verdicts.len(), 4);
}

fn run(text: &str, havana: u8) -> Result<Vec<&'static str>, String> {
    Input::new(text.as_bytes()).read(|input| solve(input, havana))
}

#[test]
fn untidy_input_gets_the_same_verdicts() {
    let tidy = run("2\nXO..\n.X..\n....\n...O\nXXOO\nOXOX\nXXXO\nOOOX\n", b'X').unwrap();
    let untidy = "\u{feff}2\r\n\r\nxo..\r\n.X.. \r\n....\r\n...o\r\n\r\nxxoo\noxox\nXXXO\nOOOX";
    assert_eq!(tidy.len(), 2);
    assert_eq!(run(untidy, b'X').unwrap(), tidy);
}

#[test]
fn bad_boards_are_refused_by_number() {
    for (second, expected) in [
        (
            "X...\n..0.",
            r#"line 7: board 2 of 2: expected row 2, four of X, O and '.', found "..0.""#,
        ),
        ("X....", r#"line 6: board 2 of 2: expected row 1, four of X, O and '.', found "X....""#),
        ("X...\n....", "line 7: board 2 of 2: the input ends before row 3"),
        (
            "XX..\n....\n....\n....",
            "line 9: board 2 of 2: 2 X and 0 O cannot be reached when X moves first",
        ),
        (
            "O...\n....\n....\n....",
            "line 9: board 2 of 2: 0 X and 1 O cannot be reached when X moves first; \
             if O moves first, pass --havana-mark O",
        ),
        (
            "....\n....\n....\n....\nX...",
            r#"line 10: expected the input to end after board 2, as its first line says, found "X...""#,
        ),
    ] {
        let text = format!("2\n....\n....\n....\n....\n{second}\n");
        assert_eq!(run(&text, b'X').unwrap_err(), expected);
    }
}

#[test]
fn the_hint_points_either_way() {
    assert!(run("1 X... .... .... ....", b'O').unwrap_err().ends_with("--havana-mark X"));
}
