//! Games of the rock-paper-scissors bracket. None of this is shared with the solver.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, bail, ensure};
use fastrand::Rng;

use super::{Case, Seeded, Task};

const HANDS: [u8; 3] = *b"RPS";
const MOST_ROUNDS: u32 = 16;

/// Hands that are fixed before the first query. As text: `m K`, then R, P or S for each person.
#[derive(Clone)]
pub struct Tournament {
    hands: Vec<u8>,
    /// K, who counts from 1 as all people do.
    pub favourite: usize,
}

impl Tournament {
    pub fn people(&self) -> usize {
        self.hands.len()
    }

    pub fn rounds(&self) -> u32 {
        self.people().ilog2()
    }

    pub fn beats(&self, a: usize, b: usize) -> bool {
        matches!(&[self.hands[a - 1], self.hands[b - 1]], b"RS" | b"SP" | b"PR")
    }

    /// How many people beat the favourite, and how many lose.
    pub fn strong_and_weak(&self) -> (usize, usize) {
        let everyone = || 1..=self.people();
        let strong = everyone().filter(|&other| self.beats(other, self.favourite)).count();
        (strong, everyone().filter(|&other| self.beats(self.favourite, other)).count())
    }

    pub fn can_be_won(&self) -> bool {
        let (strong, weak) = self.strong_and_weak();
        strong <= most_strong(self.people(), weak)
    }
}

/// Each weak player clears half of what is left of the bracket, and takes one place in that half.
fn most_strong(people: usize, weak: usize) -> usize {
    if people == 1 || weak == 0 { 0 } else { people / 2 - 1 + most_strong(people / 2, weak - 1) }
}

impl fmt::Display for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}\n{}", self.rounds(), self.favourite, self.hands.escape_ascii())
    }
}

impl FromStr for Tournament {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tournament, Error> {
        let mut words = text.split_whitespace();
        let mut number = |name, least, most| {
            let number = words.next().and_then(|word| word.parse::<usize>().ok());
            (number.filter(|number| (least..=most).contains(number))).with_context(|| {
                format!("expected `m K` first, with {name} from {least} to {most}")
            })
        };
        let people = 1 << number("m", 2, MOST_ROUNDS as usize)?;
        let favourite = number("K", 1, people)?;
        let hands: Vec<_> =
            words.flat_map(str::bytes).map(|hand| hand.to_ascii_uppercase()).collect();
        if let Some(index) = hands.iter().position(|hand| !HANDS.contains(hand)) {
            bail!("the hand of person {} is not R, P or S", index + 1);
        }
        ensure!(
            hands.len() == people,
            "expected {people} hands after `m K`, found {}",
            hands.len()
        );
        Ok(Tournament { hands, favourite })
    }
}

pub fn cases(seeded: Seeded) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name, game| cases.push(Case { name, task: Task::Dialogue(game) });
    for code in 0..27 {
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

fn random_game(rng: &mut Rng, number: usize) -> Task {
    let rounds = if number % 10 <= 1 { MOST_ROUNDS } else { rng.u32(3..=10) };
    let mut others = if number.is_multiple_of(2) {
        at_threshold(rounds, rng.usize(..rounds as usize), rng.usize(..=1))
    } else {
        (1..1 << rounds).map(|_| HANDS[rng.usize(..3)]).collect()
    };
    rng.shuffle(&mut others);
    Task::Dialogue(with_favourite(others, rng.usize(1..=1 << rounds)))
}

/// Rock's opponents, with `excess` more strong ones than it can survive; the rarest hands last.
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

    /// Everyone who wins some bracket of the people in `group`, a bit each.
    fn winners(game: &Tournament, group: usize) -> Vec<usize> {
        if group.is_power_of_two() {
            return vec![group.ilog2() as usize + 1];
        }
        let is_half =
            |half: &usize| half & !group == 0 && half.count_ones() * 2 == group.count_ones();
        let mut found = Vec::new();
        for half in (1..group).filter(is_half) {
            let rivals = winners(game, group ^ half);
            let survives = |&a: &usize| rivals.iter().any(|&b| !game.beats(b, a));
            found.extend(winners(game, half).into_iter().filter(survives));
        }
        found
    }

    #[test]
    fn answers_agree_with_a_search_over_brackets_of_eight() {
        for strong in 0..8 {
            for weak in 0..8 - strong {
                let hands = ["R".repeat(8 - strong - weak), "P".repeat(strong), "S".repeat(weak)];
                let game: Tournament = format!("3 1 {}", hands.concat()).parse().unwrap();
                assert_eq!(game.can_be_won(), winners(&game, 0xff).contains(&1), "{game}");
            }
        }
    }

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

    #[test]
    fn a_game_is_read_back_from_its_text_or_refused() {
        assert_eq!("2 3\r\nr p\nSS".parse::<Tournament>().unwrap().to_string(), "2 3\nRPSS\n");
        for (text, cause) in [
            ("", "m from 2 to 16"),
            ("2 5 RRRR", "K from 1 to 4"),
            ("2 1 RRXR", "person 3"),
            ("2 1 RRR", "expected 4 hands"),
        ] {
            assert!(
                text.parse::<Tournament>().err().unwrap().to_string().contains(cause),
                "{text}"
            );
        }
    }
}
