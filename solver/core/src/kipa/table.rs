//! The verdict on a board under any rule, by a table of positions that is filled on demand.
//!
//! A board's index has a digit in base 3 for each cell, the first cell highest: 0 if it is free,
//! 1 for HAVANA and 2 for KIPA. Its entry is a set of the flags below, or 0 while it is unknown.

/// 3 to the power of 16.
pub const SIZE: usize = 43_046_721;

/// KIPA wins some filling of the board.
const KIPA_CAN_WIN: u8 = 1;
const HAVANA_CAN_WIN: u8 = 2;
/// The player to move, who on a full board is HAVANA, wins under best play.
const MOVER_WINS: u8 = 4;

const EITHER_CAN_WIN: u8 = KIPA_CAN_WIN | HAVANA_CAN_WIN;
const ALL_FLAGS: u8 = EITHER_CAN_WIN | MOVER_WINS;
/// The entry of a full board that HAVANA wins. Those that KIPA wins may be left unknown.
pub const HAVANA_HAS_WON: u8 = HAVANA_CAN_WIN | MOVER_WINS;

/// The judge's line for `board`: 16 cells, row by row, each `X`, `O` or `.`.
pub fn verdict(board: &[u8], table: &mut [u8], havana: u8) -> String {
    let (mut index, mut marks) = (0, 0);
    for &mark in board {
        index *= 3;
        if mark != b'.' {
            index += if mark == havana { 1 } else { 2 };
            marks += 1;
        }
    }
    let flags = solve(table, index, 1 + marks % 2);
    [
        if (flags & MOVER_WINS > 0) == (marks % 2 == 0) { "HAVANA" } else { "KIPA" },
        if marks < 16 && flags & EITHER_CAN_WIN != EITHER_CAN_WIN {
            " DECLARES A WIN\n"
        } else {
            " WINS\n"
        },
    ]
    .concat()
}

/// Minimax. `mover` is the digit of the player to move.
#[clippy::msrv = "1.56"]
fn solve(table: &mut [u8], index: usize, mover: usize) -> u8 {
    if table[index] == 0 {
        let mut place = 1;
        // Once every flag is set, no further move can add one.
        while place < SIZE && table[index] < ALL_FLAGS {
            if index / place % 3 == 0 {
                // The mover wins by any move after which the opponent doesn't.
                table[index] |= MOVER_WINS ^ solve(table, index + mover * place, 3 - mover);
            }
            place *= 3;
        }
    }
    table[index].max(KIPA_CAN_WIN)
}
