//! Whom to ask about, and when to stop. One rule does all the learning: of the hands that four
//! people may have, keep those that agree with the judge's reply.

use std::collections::HashMap;

/// Hands are named by how they fare against the favourite's. Each beats the one before it, and
/// the first beats the last.
const SAME: usize = 0;
const STRONG: usize = 1;
const WEAK: usize = 2;

/// Something for each of four people: their numbers, their hands or their places at a table.
type Four = [usize; 4];

/// Whether some bracket of `rounds` rounds lets `favourite` win. `ask` plays one query.
pub fn can_win(
    rounds: usize,
    favourite: usize,
    mut ask: impl FnMut(Four) -> Result<Vec<usize>, String>,
) -> Result<bool, String> {
    let mut unknown: Vec<_> = (1..=1 << rounds).filter(|&person| person != favourite).collect();
    let mut counts = [0; 3];
    // The hand and number of those who sit at every table: the favourite and, later, a partner.
    let mut known = vec![(SAME, favourite)];
    let all_hands: Vec<_> = all_fours(3).collect();
    let mut seatings = HashMap::new();
    loop {
        let at_worst = has_bracket(rounds, counts[STRONG] + unknown.len(), counts[WEAK]);
        let at_best = has_bracket(rounds, counts[STRONG], counts[WEAK] + unknown.len());
        if at_worst == at_best {
            return Ok(at_best);
        }

        let mut table: Vec<_> = known.iter().map(|&(_, person)| person).collect();
        table.extend(unknown.drain(unknown.len() + known.len() - 4..));
        let mut possible = all_hands.clone();
        possible.retain(|hands| known.iter().zip(hands).all(|(known, &hand)| known.0 == hand));
        while possible.len() > 1 {
            let seats =
                *seatings.entry(possible.clone()).or_insert_with(|| best_seating(&possible));
            let reply = ask(seats.map(|seat| table[seat]))?;
            possible.retain(|&hands| reply == ranking(seats, hands).map(|seat| table[seat]));
        }
        let hands = possible.first().ok_or("no hands agree with the replies")?;

        for &hand in &hands[known.len()..] {
            counts[hand] += 1;
        }
        // With a strong or weak partner, one query always tells two hands.
        known.truncate(1);
        known.extend((1..4).map(|seat| (hands[seat], table[seat])).max());
    }
}

/// The favourite meets the winners of groups of 2^(rounds - 1), ..., 2, 1 people, and one weak
/// player can knock out all the rest of a group, however many of them are strong.
pub fn has_bracket(rounds: usize, strong: usize, weak: usize) -> bool {
    strong <= (0..rounds).rev().take(weak).map(|round| (1 << round) - 1).sum()
}

/// The people of `seats`, from first place to fourth. A tie goes to the one named first.
fn ranking(seats: Four, hands: Four) -> Four {
    let play = |a: usize, b: usize| if hands[b] == (hands[a] + 1) % 3 { [b, a] } else { [a, b] };
    let (left, right) = (play(seats[0], seats[1]), play(seats[2], seats[3]));
    let (top, bottom) = (play(left[0], right[0]), play(left[1], right[1]));
    [top[0], top[1], bottom[0], bottom[1]]
}

/// The order of naming that best tells the `possible` hands apart. Telling the first of them from
/// the rest matters most. In it every newcomer is SAME, so it brings no better partner.
fn best_seating(possible: &[Four]) -> Four {
    let doubts = |&seats: &Four| -> Vec<usize> {
        let replies = || possible.iter().map(|&hands| ranking(seats, hands));
        replies().map(|reply| replies().filter(|&other| other == reply).count()).collect()
    };
    all_fours(4)
        .filter(|seats| (0..4).all(|seat| seats.contains(&seat)))
        .min_by_key(doubts)
        .unwrap()
}

/// Every four numbers below `base`.
fn all_fours(base: usize) -> impl Iterator<Item = Four> {
    (0..base.pow(4)).map(move |code| [0, 1, 2, 3].map(|place| code / base.pow(place) % base))
}
