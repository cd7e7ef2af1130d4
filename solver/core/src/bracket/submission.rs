//! The program that the judge gets. It panics on a reply that is missing or impossible.

mod strategy;

fn read_numbers() -> Vec<usize> {
    let mut line = String::new();
    while line.trim().is_empty() {
        assert!(std::io::stdin().read_line(&mut line).unwrap() > 0, "the judge hung up");
    }
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn main() {
    let game = read_numbers();
    // Standard output is flushed at the end of each line.
    let can_win = strategy::can_win(game[0], game[1], |[a, b, c, d]| {
        println!("? {} {} {} {}", a, b, c, d);
        Ok(read_numbers())
    });
    println!("! {}", if can_win.unwrap() { "Y" } else { "N" });
}
