//! Kipa-tic-tac-toe (BOJ 27904): the check of the boards.

#[cfg(test)]
mod tests;

use std::io::BufRead;

use boj_solver_core::kipa::{packed, table, weighted};
use generated::Rule;

use crate::input::{WordReader, quoted};

/// About twice the number of legal positions.
const MAX_BOARDS: usize = 20_000_000;

/// The verdict on each board, a line each.
pub fn solve(input: &mut WordReader<impl BufRead>, havana: u8) -> Result<String, String> {
    let mut verdict = generated_rule(havana);
    let count = input.number("the number of boards", 0..=MAX_BOARDS)?;
    let mut verdicts = String::new();
    for number in 1..=count {
        let board = read_board(input, havana)
            .map_err(|cause| format!("board {number} of {count}: {cause}"))?;
        verdicts += &verdict(&board);
    }
    input.end(&format!("board {count}, as its first line says"))?;
    Ok(verdicts)
}

type Verdict = Box<dyn FnMut(&[u8]) -> String>;

fn generated_rule(havana: u8) -> Verdict {
    match generated::RULE {
        Rule::Weights(weights) => {
            Box::new(move |board| weighted::verdict(board, &weights.map(i64::from), havana))
        }
        Rule::Tree(packed) => {
            let mut table = packed::unpack(packed);
            if havana != generated::HAVANA_MARK {
                exchange_players(&mut table);
            }
            Box::new(move |board| table::verdict(board, &mut table, havana))
        }
    }
}

/// Turns a table just unpacked into that of the same rule with the other mark as HAVANA.
fn exchange_players(table: &mut [u8]) {
    let full = |kipa_cells: u16| {
        (0..16).fold(0, |index, cell| 3 * index + 1 + usize::from(kipa_cells >> cell & 1))
    };
    let exchanged = |outcome| if outcome == 0 { table::HAVANA_HAS_WON } else { 0 };
    for cells in 0..=u16::MAX / 2 {
        let (one, other) = (full(cells), full(!cells));
        (table[one], table[other]) = (exchanged(table[other]), exchanged(table[one]));
    }
}

fn read_board(input: &mut WordReader<impl BufRead>, havana: u8) -> Result<[u8; 16], String> {
    let mut board = [0; 16];
    for (cells, name) in board.chunks_mut(4).zip(["row 1", "row 2", "row 3", "row 4"]) {
        let row = input.word(name)?;
        if row.len() != 4 || !row.bytes().all(|cell| b"XOxo.".contains(&cell)) {
            return Err(format!("expected {name}, four of X, O and '.', found {}", quoted(row)));
        }
        cells.copy_from_slice(row.as_bytes());
    }
    board.make_ascii_uppercase();
    check_turns(&board, havana)?;
    Ok(board)
}

/// Play reaches a board exactly when HAVANA has as many marks as KIPA, or one more.
fn check_turns(board: &[u8], havana: u8) -> Result<(), String> {
    let count = |mark| board.iter().filter(|&&cell| cell == mark).count() as i32;
    let (first, second) = if havana == b'X' { ('X', 'O') } else { ('O', 'X') };
    let (firsts, seconds) = (count(first as u8), count(second as u8));
    let hint = match firsts - seconds {
        0 | 1 => return Ok(()),
        ..0 => format!("; if {second} moves first, pass --havana-mark {second}"),
        _ => String::new(),
    };
    Err(format!(
        "{firsts} {first} and {seconds} {second} cannot be reached when {first} moves first{hint}"
    ))
}
