//! The rule tree as a short text, from the root down. kipagen's packer writes it, and uses this
//! file to check what it wrote. Stored modules hold such texts, so the format is fixed.
//!
//! A node is a run of answers: "does it test this cell?" for each cell still free, and if all are
//! no, "does HAVANA win here?". Each answer is arithmetic-coded, with odds learnt from the earlier
//! answers to that question in the same context: the test just above, and how it came out.

use super::table::{HAVANA_HAS_WON, SIZE};

/// The digits run from here to `~`, which leaves out the space and the quote.
pub const ZERO: u8 = b'#';
pub const BASE: u64 = 92;
/// So far above any sum of odds that rounding wastes next to nothing.
pub const MIN_RANGE: u64 = 1 << 30;
/// The counts of yes and no before any answer, with a head start for the likelier.
pub const FIRST_ODDS: (u64, u64) = (1, 5);
/// One for each cell, the last cell first, and one for the winner.
pub const QUESTIONS: usize = 17;
/// One for each outcome of each test, and one for the root.
pub const CONTEXTS: usize = 33;

/// The table for `table::verdict`, with the full boards that HAVANA wins filled in.
pub fn unpack(packed: &str) -> Vec<u8> {
    let (mut digits, mut value, mut range) = (packed.bytes(), 0, 1);
    let mut odds = [[FIRST_ODDS; QUESTIONS]; CONTEXTS];
    let (mut table, mut waiting) = (vec![0; SIZE], vec![(0, 0)]);
    while let Some((board, context)) = waiting.pop() {
        // The board with each free cell asked about so far filled either way.
        let (mut fillings, mut place) = (vec![board], 1);
        for (question, (yes, no)) in odds[context].iter_mut().enumerate() {
            // The winner's question lies past the board's digits, so it is never skipped.
            if board / place % 3 == 0 {
                while range < MIN_RANGE {
                    range *= BASE;
                    value = value * BASE + (digits.next().unwrap() - ZERO) as u64;
                }
                let split = range * *yes / (*yes + *no);
                if value < split {
                    range = split;
                    *yes += 1;
                    if place < SIZE {
                        for player in 1..3 {
                            waiting.push((board + player * place, 2 * question + player));
                        }
                    } else {
                        for full in fillings {
                            table[full] = HAVANA_HAS_WON;
                        }
                    }
                    break;
                }
                value -= split;
                range -= split;
                *no += 1;
                fillings = fillings.iter().flat_map(|old| [old + place, old + 2 * place]).collect();
            }
            place *= 3;
        }
    }
    table
}
