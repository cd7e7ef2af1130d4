//! The verdict on a board, when the larger total of cell weights wins.

/// The judge's line for `board`: 16 cells, row by row, each `X`, `O` or `.`.
pub fn verdict(board: &[u8], weights: &[i64], havana: u8) -> String {
    // HAVANA's lead if KIPA got every free cell.
    let (mut lead, mut free) = (0, vec![]);
    for (&mark, &weight) in board.iter().zip(weights) {
        lead += if mark == havana { weight } else { -weight };
        if mark == b'.' {
            free.push(weight)
        }
    }
    free.sort();

    // KIPA moves last, so HAVANA gets half of the free cells, rounded down. This tells whether
    // HAVANA wins with every `step`th of them, from the `first` lightest on.
    let count = free.len();
    let havana_wins = |first, step| {
        (0..count / 2).fold(lead, |lead, turn| lead + 2 * free[first + turn * step]) > 0
    };
    [
        // Each takes the heaviest free cell in turn, which leaves the lightest to KIPA.
        if havana_wins(1, 2) { "HAVANA" } else { "KIPA" },
        // The winner is certain if HAVANA's worst and best cells give the same.
        if count > 0 && havana_wins(0, 1) == havana_wins(count - count / 2, 1) {
            " DECLARES A WIN\n"
        } else {
            " WINS\n"
        },
    ]
    .concat()
}
