//! The program that the judge gets for a packed tree. It trusts its input.

mod packed;
mod table;

use std::io::Read;

fn main() {
    let mut cells = vec![];
    std::io::stdin().read_to_end(&mut cells).unwrap();
    // The count and the line ends tell nothing that the cells don't.
    cells.retain(|cell| b".OX".contains(cell));
    let mut table = packed::unpack(generated::PACKED_TREE);
    let mut answers = String::new();
    for board in cells.chunks(16) {
        answers += table::verdict(board, &mut table, generated::HAVANA_MARK);
        answers += "\n";
    }
    print!("{}", answers);
}
