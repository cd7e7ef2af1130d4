//! The program that the judge gets. It trusts its input.

mod rules;

use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    print!("{}", rules::play(&input));
}
