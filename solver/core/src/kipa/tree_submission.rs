//! The program that the judge gets for a packed tree. It trusts its input.

mod packed;
mod table;

use std::io::Read;

use generated::{HAVANA_MARK, PACKED_TREE};

pub fn main() {
    let (mut cells, mut table) = (Vec::new(), packed::unpack(PACKED_TREE));
    std::io::stdin().read_to_end(&mut cells).unwrap();
    // The count and the line ends tell nothing that the cells don't.
    cells.retain(|cell| b".OX".contains(cell));
    print!(
        "{}",
        cells
            .chunks(16)
            .map(|board| table::verdict(board, &mut table, HAVANA_MARK))
            .collect::<String>()
    );
}
