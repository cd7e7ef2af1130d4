//! A plain kipa solution, for comparison. The benchmark adds `WEIGHTS` to it.

use std::io::{BufWriter, Read, Write};

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let rows: Vec<&str> = input.split_ascii_whitespace().skip(1).collect();
    let mut out = BufWriter::new(std::io::stdout().lock());
    for board in rows.chunks(4) {
        let (mut lead, mut free) = (0, Vec::new());
        for (mark, weight) in board.iter().flat_map(|row| row.bytes()).zip(WEIGHTS) {
            match mark {
                b'X' => lead += weight,
                b'O' => lead -= weight,
                _ => free.push(weight),
            }
        }
        free.sort();
        let lead_with = |cells: i64| lead + 2 * cells - free.iter().sum::<i64>();
        let half = free.len() / 2;
        let verdict = if !free.is_empty() && lead_with(free[..half].iter().sum()) > 0 {
            "HAVANA DECLARES A WIN"
        } else if !free.is_empty() && lead_with(free[free.len() - half..].iter().sum()) < 0 {
            "KIPA DECLARES A WIN"
        } else if lead_with(free.iter().skip(1).step_by(2).sum()) > 0 {
            "HAVANA WINS"
        } else {
            "KIPA WINS"
        };
        writeln!(out, "{verdict}").unwrap();
    }
}
