//! The program that the judge gets for a rule with weights. It trusts its input.

mod weighted;

use std::io::Read;

use generated::{HAVANA_MARK, WEIGHTS};

pub fn main() {
    let mut cells = vec![];
    std::io::stdin().read_to_end(&mut cells).unwrap();
    // The count and the line ends tell nothing that the cells don't.
    cells.retain(|cell| b".OX".contains(cell));
    print!(
        "{}",
        cells
            .chunks(16)
            .map(|board| weighted::verdict(board, &WEIGHTS.map(i64::from), HAVANA_MARK))
            .collect::<String>()
    )
}
