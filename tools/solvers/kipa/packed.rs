//! The rule tree as a short text, from the root down. kipagen's packer writes it, and compiles
//! this file to check what it wrote.
//!
//! A node is a run of answers: "does it test this cell?" for each cell still free, and if all are
//! no, "does HAVANA win here?". Each answer is arithmetic-coded, with odds learnt from the earlier
//! answers to that question in the same context: the test just above, and how it came out.

use super::table::{HAVANA_HAS_WON, SIZE};

/// The table for `table::verdict`, with the full boards that HAVANA wins filled in.
#[allow(clippy::needless_range_loop)] // A question is a number in its own right.
pub fn unpack(packed: &str) -> Vec<u8> {
    let mut table = vec![0; SIZE];
    let mut digits_read = 0;
    let mut value = 0;
    let mut range = 1;
    // The counts of yes and no by context and question, with a head start for the likelier.
    let mut odds = [[(1, 5); 17]; 33];
    let mut waiting = vec![(0, 0)];
    while let Some((board, context)) = waiting.pop() {
        // The board with each free cell asked about so far filled either way.
        let mut fillings = vec![board];
        let mut place = 1;
        for question in 0..17 {
            // The last question lies past the board's digits, so it is never skipped.
            if board / place % 3 == 0 {
                while range < 1 << 30 {
                    // The digits are the 92 characters from `#`, which is 35, to `~`.
                    range *= 92;
                    value = value * 92 + packed.as_bytes()[digits_read] as u64 - 35;
                    digits_read += 1;
                }
                let (yes, no) = &mut odds[context][question];
                let split = range * *yes / (*yes + *no);
                if value < split {
                    range = split;
                    *yes += 1;
                    if question < 16 {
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
