use std::collections::{HashMap, HashSet};

use super::*;
use crate::random::Random;

/// Whether HAVANA wins under best play, in every filling, and in some filling.
type Prospects = (bool, bool, bool);

/// Whether X wins a full board.
type XWins<'a> = &'a dyn Fn([u8; 16]) -> bool;

/// Plain minimax, with X as HAVANA.
fn search(board: [u8; 16], rule: XWins, seen: &mut HashMap<[u8; 16], Prospects>) -> Prospects {
    let cells = |mark| (0..16).filter(move |&cell| board[cell] == mark);
    if let Some(&outcome) = seen.get(&board) {
        return outcome;
    }
    if cells(b'.').count() == 0 {
        let wins = rule(board);
        return (wins, wins, wins);
    }
    let havana_moves = cells(b'X').count() == cells(b'O').count();
    let mut played = !havana_moves;
    let mut always = true;
    let mut sometimes = false;
    for cell in cells(b'.') {
        let mut next = board;
        next[cell] = if havana_moves { b'X' } else { b'O' };
        let outcome = search(next, rule, seen);
        played = if havana_moves { played || outcome.0 } else { played && outcome.0 };
        always &= outcome.1;
        sometimes |= outcome.2;
    }
    seen.insert(board, (played, always, sometimes));
    (played, always, sometimes)
}

fn minimax(board: [u8; 16], rule: XWins) -> &'static str {
    match (search(board, rule, &mut HashMap::new()), board.contains(&b'.')) {
        ((_, true, _), true) => "HAVANA DECLARES A WIN\n",
        ((_, _, false), true) => "KIPA DECLARES A WIN\n",
        ((true, _, _), _) => "HAVANA WINS\n",
        ((false, _, _), _) => "KIPA WINS\n",
    }
}

fn random_board(marks: usize, random: &mut Random) -> [u8; 16] {
    let mut board = [b'.'; 16];
    board[..marks].copy_from_slice(&b"XOXOXOXOXOXOXOXO"[..marks]);
    random.shuffle(&mut board);
    board
}

fn swapped(board: [u8; 16]) -> [u8; 16] {
    board.map(|cell| if cell == b'.' { cell } else { cell ^ b'X' ^ b'O' })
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
            let board = random_board(7 + round % 10, &mut random);
            let lead = |(mark, weight): (&u8, i64)| if *mark == b'X' { weight } else { -weight };

            let expected =
                minimax(board, &|full| full.iter().zip(weights).map(lead).sum::<i64>() > 0);
            assert_eq!(
                weighted::verdict(&board, &weights, b'X'),
                expected,
                "{board:?} {weights:?}"
            );
            assert_eq!(weighted::verdict(&swapped(board), &weights, b'O'), expected);
            verdicts.insert(expected);
        }
    }
    assert_eq!(verdicts.len(), 4);
}

/// The table for X as HAVANA, when X wins the full boards in `won`.
fn table_of(won: &HashSet<[u8; 16]>) -> Vec<u8> {
    let mut table = vec![0; table::SIZE];
    for full in won {
        let digits = String::from_utf8_lossy(full).replace('X', "1").replace('O', "2");
        table[usize::from_str_radix(&digits, 3).unwrap()] = table::HAVANA_HAS_WON;
    }
    table
}

#[test]
fn the_table_agrees_with_minimax_under_either_mark() {
    let mut random = Random(2);
    let mut verdicts = HashSet::new();
    // From a rule where X never wins to one where X nearly always does.
    for draws in [0, 500, 9_000, 50_000] {
        let won: HashSet<_> = (0..draws).map(|_| random_board(16, &mut random)).collect();
        let (mut x_first, mut o_first) = (table_of(&won), table_of(&won));
        exchange_players(&mut o_first);
        for round in 0..300 {
            let board = random_board(7 + round % 10, &mut random);
            let expected = minimax(board, &|full| won.contains(&full));
            assert_eq!(table::verdict(&board, &mut x_first, b'X'), expected, "{board:?}");
            verdicts.insert(expected);

            let expected = minimax(board, &|full| !won.contains(&swapped(full)));
            assert_eq!(table::verdict(&swapped(board), &mut o_first, b'O'), expected, "{board:?}");
        }
    }
    assert_eq!(verdicts.len(), 4);
}

fn run(text: &str, havana: u8) -> Result<String, String> {
    WordReader::new(text.as_bytes()).read(|input| solve(input, havana))
}

#[test]
fn untidy_input_gets_the_same_verdicts() {
    let tidy = run("2\nXO..\n.X..\n....\n...O\nXXOO\nOXOX\nXXXO\nOOOX\n", b'X').unwrap();
    let untidy = "\u{feff}2\r\n\r\nxo..\r\n.X.. \r\n....\r\n...o\r\n\r\nxxoo\noxox\nXXXO\nOOOX";
    assert_eq!(tidy.lines().count(), 2);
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
