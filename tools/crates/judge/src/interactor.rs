//! The judge's side of the bracket dialogue.

use std::collections::VecDeque;

use crate::output::excerpt;
use crate::tournament::Tournament;

/// The problem's own limit.
const MAX_QUERIES: usize = 44_444;
/// Enough to show the last few queries with their replies.
const LINES_KEPT: usize = 10;

pub struct Interactor {
    game: Tournament,
    pub queries: usize,
    pub has_answer: bool,
    /// The end of the dialogue: who spoke, and what.
    recent: VecDeque<(&'static str, String)>,
}

impl Interactor {
    /// Also gives the judge's first line.
    pub fn open(game: Tournament) -> (Interactor, String) {
        let opening = format!("{} {}\n", game.rounds(), game.favourite);
        let mut interactor =
            Interactor { game, queries: 0, has_answer: false, recent: VecDeque::new() };
        interactor.record("judge", &opening);
        (interactor, opening)
    }

    /// The reply to a line, which is empty if none is due; or why the program is rejected.
    pub fn hear(&mut self, line: &str) -> Result<String, String> {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        if words.is_empty() {
            return Ok(String::new());
        }
        self.record("program", line);
        match words[..] {
            _ if self.has_answer => Err("the program went on after its answer".to_owned()),
            ["?", a, b, c, d] => self.query([a, b, c, d]),
            ["!", answer @ ("Y" | "N")] => self.answer(answer == "Y").map(|()| String::new()),
            _ => Err("expected `? a b c d`, `! Y` or `! N`".to_owned()),
        }
    }

    /// The last lines of both sides.
    pub fn dialogue(&self) -> String {
        self.recent.iter().map(|(who, line)| format!("{who:>9}: {}\n", excerpt(line))).collect()
    }

    fn query(&mut self, words: [&str; 4]) -> Result<String, String> {
        self.queries += 1;
        if self.queries > MAX_QUERIES {
            return Err(format!("more than {MAX_QUERIES} queries"));
        }
        let people = words.map(|word| word.parse().unwrap_or(0));
        for (seat, person) in people.iter().enumerate() {
            if !(1..=self.game.people()).contains(person) {
                let word = excerpt(words[seat]);
                let last = self.game.people();
                return Err(format!("`{word}` is not a person from 1 to {last}"));
            }
            if people[..seat].contains(person) {
                return Err(format!("the query names {person} twice"));
            }
        }
        let duel = |a, b| if self.game.beats(b, a) { (b, a) } else { (a, b) };
        let (left_winner, left_loser) = duel(people[0], people[1]);
        let (right_winner, right_loser) = duel(people[2], people[3]);
        let (first, second) = duel(left_winner, right_winner);
        let (third, fourth) = duel(left_loser, right_loser);
        let reply = format!("{first} {second} {third} {fourth}\n");
        self.record("judge", &reply);
        Ok(reply)
    }

    fn answer(&mut self, says_yes: bool) -> Result<(), String> {
        self.has_answer = true;
        if says_yes == self.game.can_be_won() {
            return Ok(());
        }
        let (strong, weak) = self.game.strong_and_weak();
        let right = if says_yes { 'N' } else { 'Y' };
        Err(format!("expected `! {right}`: of the others, {strong} beat K and {weak} lose to K"))
    }

    fn record(&mut self, who: &'static str, line: &str) {
        if self.recent.len() == LINES_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back((who, line.trim_end().to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome of the last line, in a game that K wins.
    fn after(lines: &[&str]) -> Result<String, String> {
        let game = "2 1 RPSR".parse().unwrap();
        let mut interactor = Interactor::open(game).0;
        lines.iter().try_fold(String::new(), |_, line| interactor.hear(line))
    }

    #[test]
    fn a_tie_goes_to_the_one_named_first() {
        assert_eq!(after(&["? 1 4 2 3"]).unwrap(), "1 3 2 4\n");
        assert_eq!(after(&["? 4 1 2 3 \r\n"]).unwrap(), "4 3 2 1\n");
    }

    #[test]
    fn the_last_allowed_query_is_answered() {
        assert!(after(&vec!["? 1 2 3 4"; 44_444]).is_ok());
        assert_eq!(after(&vec!["? 1 2 3 4"; 44_445]).unwrap_err(), "more than 44444 queries");
    }

    #[test]
    fn each_breach_of_the_protocol_is_named() {
        assert!(after(&["", "! Y", " "]).is_ok());
        for (lines, cause) in [
            (&["? 1 2 3"][..], "expected `? a b c d`"),
            (&["? 0 1 2 3"], "`0` is not a person"),
            (&["? 1 2 3 5"], "`5` is not a person"),
            (&["? 1 2 3 1"], "names 1 twice"),
            (&["! N"], "expected `! Y`"),
            (&["! Y", "! Y"], "after its answer"),
        ] {
            assert!(after(lines).unwrap_err().contains(cause), "{lines:?}");
        }
    }
}
