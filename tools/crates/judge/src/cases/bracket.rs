//! Cases for the rock-paper-scissors bracket.

use fastrand::Rng;

use super::{Case, Exercise, Seeded};
use crate::tournament::{HANDS, MOST_ROUNDS, Tournament, most_strong};

pub fn cases(seeded: Seeded) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name, game| cases.push(Case { name, exercise: Exercise::Dialogue(game) });
    // Every game of four people, with the favourite in each seat in turn.
    for code in 0..HANDS.len().pow(3) {
        let others = [code / 9, code / 3 % 3, code % 3].map(|hand| HANDS[hand]);
        let game = with_favourite(others.to_vec(), code % 4 + 1);
        add(format!("four-{}-k{}", game.hands.escape_ascii(), game.favourite), game);
    }
    // The few people who decide the answer come last for a program that starts at either end.
    for (rounds, weak) in [(4, 0), (4, 1), (4, 2), (16, 0), (16, 1), (16, 14)] {
        for (side, excess) in [("yes", 0), ("no", 1)] {
            let mut others = at_threshold(rounds, weak, excess);
            let name = format!("m{rounds}-weak{weak}-{side}");
            add(format!("{name}-late"), with_favourite(others.clone(), 1));
            others.reverse();
            add(format!("{name}-early"), with_favourite(others, 1 << rounds));
        }
    }
    cases.extend(seeded.cases(random_game));
    cases
}

fn random_game(rng: &mut Rng, number: usize) -> Exercise {
    // The largest games take the longest, so only two in ten are such: one close and one random.
    let rounds = if number % 10 <= 1 { MOST_ROUNDS } else { rng.u32(3..=10) };
    let mut others = if number.is_multiple_of(2) {
        at_threshold(rounds, rng.usize(..rounds as usize), rng.usize(..=1))
    } else {
        (1..1 << rounds).map(|_| HANDS[rng.usize(..3)]).collect()
    };
    rng.shuffle(&mut others);
    Exercise::Dialogue(with_favourite(others, rng.usize(1..=1 << rounds)))
}

/// The opponents of a favourite who plays rock, with `excess` more strong ones than that player can
/// survive. The rarest hands come last.
fn at_threshold(rounds: u32, weak: usize, excess: usize) -> Vec<u8> {
    let strong = most_strong(1 << rounds, weak) + excess;
    let same = (1 << rounds) - 1 - strong - weak;
    let mut blocks = [vec![b'R'; same], vec![b'P'; strong], vec![b'S'; weak]];
    blocks.sort_by_key(|block| std::cmp::Reverse(block.len()));
    blocks.concat()
}

/// Seats a favourite who plays rock among the others.
fn with_favourite(mut hands: Vec<u8>, favourite: usize) -> Tournament {
    hands.insert(favourite - 1, b'R');
    Tournament { hands, favourite }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threshold_games_lie_on_the_side_that_they_claim() {
        for rounds in 2..=MOST_ROUNDS {
            for weak in 0..rounds as usize {
                let answer =
                    |excess| with_favourite(at_threshold(rounds, weak, excess), 1).can_be_won();
                assert_eq!([answer(0), answer(1)], [true, false]);
            }
        }
    }
}
