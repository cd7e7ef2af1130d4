//! A game of the rock-paper-scissors bracket, and its answer. None of this is shared with the solver.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, anyhow, bail, ensure};

pub const HANDS: [u8; 3] = *b"RPS";
pub const MOST_ROUNDS: u32 = 16;

/// Hands that are fixed before the first query. As text: `m K`, then R, P or S for each person.
#[derive(Clone)]
pub struct Tournament {
    pub(crate) hands: Vec<u8>,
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
        let weak = everyone().filter(|&other| self.beats(self.favourite, other)).count();
        (strong, weak)
    }

    pub fn can_be_won(&self) -> bool {
        let (strong, weak) = self.strong_and_weak();
        strong <= most_strong(self.people(), weak)
    }
}

/// The most strong players that the favourite can outlast. Each weak player clears half of what is
/// left of the bracket, and takes one place in that half.
pub fn most_strong(people: usize, weak: usize) -> usize {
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
        let mut number = |name, least: usize, most| match words.next().map(str::parse) {
            Some(Ok(number)) if (least..=most).contains(&number) => Ok(number),
            _ => Err(anyhow!("expected `m K` first, with {name} from {least} to {most}")),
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
