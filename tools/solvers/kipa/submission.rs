//! The program that the judge gets for a rule with weights. It trusts its input.

mod weighted;

use std::io::Read;

fn main() {
    let mut cells = vec![];
    std::io::stdin().read_to_end(&mut cells).unwrap();
    // The count and the line ends tell nothing that the cells don't.
    cells.retain(|cell| b".OX".contains(cell));
    let mut answers = String::new();
    for board in cells.chunks(16) {
        answers +=
            weighted::verdict(board, &generated::WEIGHTS.map(i64::from), generated::HAVANA_MARK);
        answers += "\n";
    }
    print!("{}", answers);
}
