use std::collections::HashSet;
use std::io;

use super::strategy::{can_win, has_bracket};
use super::*;
use crate::random::Random;

const ROCK: u8 = b'R';
const PAPER: u8 = b'P';
const SCISSORS: u8 = b'S';
const HANDS: [u8; 3] = [ROCK, PAPER, SCISSORS];

fn beats(a: u8, b: u8) -> bool {
    matches!((a, b), (ROCK, SCISSORS) | (SCISSORS, PAPER) | (PAPER, ROCK))
}

/// The strategy's answer and how many queries it took.
fn play(hands: &[u8], favourite: usize) -> (bool, usize) {
    let duel = |a: usize, b: usize| if beats(hands[b - 1], hands[a - 1]) { (b, a) } else { (a, b) };
    let mut queries = 0;
    let answer = can_win(hands.len().ilog2() as usize, favourite, |[a, b, c, d]| {
        assert!(a != b && a != c && a != d && b != c && b != d && c != d);
        queries += 1;
        let (left, right) = (duel(a, b), duel(c, d));
        let (top, bottom) = (duel(left.0, right.0), duel(left.1, right.1));
        Ok(vec![top.0, top.1, bottom.0, bottom.1])
    });
    (answer.unwrap(), queries)
}

fn by_formula(hands: &[u8], favourite: usize) -> bool {
    let own = hands[favourite - 1];
    let strong = hands.iter().filter(|&&hand| beats(hand, own)).count();
    let weak = hands.iter().filter(|&&hand| beats(own, hand)).count();
    has_bracket(hands.len().ilog2() as usize, strong, weak)
}

#[test]
fn every_game_of_four_and_eight_people() {
    for people in [4, 8] {
        for code in 0..3usize.pow(people) {
            let hands: Vec<_> = (0..people).map(|at| HANDS[code / 3usize.pow(at) % 3]).collect();
            // The replies are the same with every hand turned one step, so K may play rock.
            for favourite in (1..=hands.len()).filter(|&person| hands[person - 1] == ROCK) {
                let expected = by_formula(&hands, favourite);
                assert_eq!(play(&hands, favourite).0, expected, "{hands:?} {favourite}");
            }
        }
    }
}

#[test]
fn the_formula_agrees_with_a_search_over_brackets() {
    // A group's papers, scissors and winning hand. The favourite plays rock and is named first.
    let mut groups = HashSet::from([(0, 0, ROCK), (1, 0, PAPER), (0, 1, SCISSORS)]);
    let mut won_by_favourite = HashSet::from([(0, 0, ROCK)]);
    let join = |left: &HashSet<(usize, usize, u8)>, right: &HashSet<(usize, usize, u8)>| {
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
        pairs
            .map(|(a, b)| (a.0 + b.0, a.1 + b.1, if beats(b.2, a.2) { b.2 } else { a.2 }))
            .collect()
    };
    for rounds in 1..=6 {
        won_by_favourite = join(&won_by_favourite, &groups);
        won_by_favourite.retain(|group| group.2 == ROCK);
        groups = join(&groups, &groups);
        for strong in 0..1 << rounds {
            for weak in 0..(1 << rounds) - strong {
                let found = won_by_favourite.contains(&(strong, weak, ROCK));
                assert_eq!(has_bracket(rounds, strong, weak), found, "{rounds} {strong} {weak}");
            }
        }
    }
}

#[test]
fn the_largest_games_on_either_side_of_each_threshold() {
    let mut random = Random(2);
    for weak in 0..=16 {
        let threshold = (1 << 16) - (1 << (16 - weak)) - weak;
        for strong in (threshold..=threshold + 1).filter(|strong| strong + weak < 1 << 16) {
            let same = (1 << 16) - 1 - strong - weak;
            let blocks = [vec![ROCK; same], vec![PAPER; strong], vec![SCISSORS; weak]];
            // Whichever end the strategy starts from, one order keeps the weak for last.
            let mut orders = [[0, 1, 2], [2, 1, 0], [0, 1, 2]]
                .map(|order| order.map(|block| &blocks[block][..]).concat());
            random.shuffle(&mut orders[2]);
            for mut hands in orders {
                let favourite = 1 + random.below(1 << 16);
                hands.insert(favourite - 1, ROCK);
                let (answer, queries) = play(&hands, favourite);
                assert_eq!(answer, strong == threshold, "{strong} strong, {weak} weak");
                assert!(queries <= 32_800, "{queries} queries for {strong} strong, {weak} weak");
            }
        }
    }
}

#[test]
fn random_hands_take_few_queries() {
    let mut random = Random(3);
    let mut total = 0;
    for _ in 0..200 {
        let hands: Vec<_> = (0..1 << 16).map(|_| HANDS[random.below(3)]).collect();
        let favourite = 1 + random.below(1 << 16);
        let (answer, queries) = play(&hands, favourite);
        assert_eq!(answer, by_formula(&hands, favourite));
        total += queries;
    }
    assert!(total <= 40 * 200, "{total} queries in 200 games");
}

fn refusal(judge: &str, output: impl Write) -> String {
    WordReader::new(judge.as_bytes()).read(|input| solve(input, output)).unwrap_err()
}

#[test]
fn a_missing_or_malformed_line_is_an_error() {
    for (judge, expected) in [
        ("", "line 1: the input ends before m"),
        ("17 1\n", "line 1: expected m, from 2 to 16"),
        ("2 5\n", "line 1: expected K, from 1 to 4"),
        ("2 1\n", "line 1: the input ends before the reply to `? "),
        ("2 1\n1 2 3\n", "line 2: expected 4 numbers for the reply to `? "),
        ("2 1\n-1\n", "line 2: expected the reply to `? "),
        ("2 1\n1 2 3 3\n", "` leaves out 4"),
    ] {
        let error = refusal(judge, io::sink());
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_reply_that_no_hands_give_is_an_error() {
    // The first two seats meet at once, so they cannot both reach the final.
    let outcome = can_win(2, 1, |table| Ok(table.to_vec()));
    assert_eq!(outcome.unwrap_err(), "no hands agree with the replies");
}

#[test]
fn a_closed_pipe_is_an_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    assert!(refusal("2 1\n", writer).contains("cannot send `? "));
}
