//! The verdict on a board under any rule, by a table of positions that is filled on demand.
//!
//! A board's index has a digit in base 3 for each cell, the first cell highest: 0 if it is free,
//! 1 for HAVANA and 2 for KIPA. Its outcome is a sum of these, or 0 while it is unknown:
//!
//! - 1 if KIPA wins some filling of the board
//! - 2 if HAVANA does
//! - 4 if the player to move, who on a full board is HAVANA, wins under best play

/// 3 to the power of 16.
pub const SIZE: usize = 43_046_721;

/// The outcome of a full board that HAVANA wins. Those that KIPA wins may be left unknown.
pub const HAVANA_HAS_WON: u8 = 6;
const KIPA_HAS_WON: u8 = 1;
const MOVER_WINS: u8 = 4;

/// The judge's line for `board`: 16 cells, row by row, each `X`, `O` or `.`.
pub fn verdict(board: &[u8], table: &mut [u8], havana: u8) -> &'static str {
    let mut index = 0;
    let mut marks = 0;
    for &mark in board {
        index *= 3;
        if mark != b'.' {
            index += if mark == havana { 1 } else { 2 };
            marks += 1;
        }
    }
    match solve(table, index, 1 + marks % 2) {
        2 | 6 if marks < 16 => "HAVANA DECLARES A WIN",
        1 | 5 if marks < 16 => "KIPA DECLARES A WIN",
        outcome if (outcome > MOVER_WINS) == (marks % 2 == 0) => "HAVANA WINS",
        _ => "KIPA WINS",
    }
}

#[clippy::msrv = "1.56"]
fn solve(table: &mut [u8], index: usize, mover: usize) -> u8 {
    let mut digits = index;
    let mut step = mover;
    // No further move can add to an outcome of 7.
    while step < SIZE && table[index] < 7 {
        if digits % 3 == 0 {
            let next = index + step;
            // The mover wins by any move after which the opponent doesn't.
            table[index] |= MOVER_WINS
                ^ if table[next] > 0 { table[next] } else { solve(table, next, 3 - mover) };
        }
        digits /= 3;
        step *= 3;
    }
    table[index].max(KIPA_HAS_WON)
}
