//! The verdict on a board, when the larger total of cell weights wins.

/// The judge's line for `board`: 16 cells, row by row, each `X`, `O` or `.`.
pub fn verdict(board: &[u8], weights: &[i64], havana: u8) -> &'static str {
    let mut lead = 0;
    let mut free = vec![];
    for cell in 0..16 {
        let weight = weights[cell];
        match board[cell] {
            b'.' => free.push(weight),
            mark if mark == havana => lead += weight,
            _ => lead -= weight,
        }
    }
    free.sort();

    // KIPA moves last, so HAVANA gets half of the free cells, rounded down.
    let count = free.len();
    let (mut worst, mut best, mut played) = (lead, lead, lead);
    for rank in 0..count {
        let side = if rank < count / 2 { 1 } else { -1 };
        worst += side * free[rank];
        best += side * free[count - 1 - rank];
        // Each takes the highest free cell in turn, which leaves the lowest to KIPA.
        played += free[rank] * if rank % 2 > 0 { 1 } else { -1 };
    }

    if count > 0 && worst > 0 {
        "HAVANA DECLARES A WIN"
    } else if count > 0 && best < 0 {
        "KIPA DECLARES A WIN"
    } else if played > 0 {
        "HAVANA WINS"
    } else {
        "KIPA WINS"
    }
}
