//! The rock-paper-scissors bracket (BOJ 22851): the dialogue, with the judge's lines checked.

#[cfg(test)]
mod tests;

use std::io::{BufRead, Write};

use boj_solver_core::bracket::strategy;

use crate::input::WordReader;

pub fn solve(input: &mut WordReader<impl BufRead>, mut output: impl Write) -> Result<(), String> {
    let mut say = |line: &str| {
        writeln!(output, "{line}")
            .and_then(|()| output.flush())
            .map_err(|error| format!("cannot send `{line}` to the judge: {error}"))
    };
    let rounds = input.number("m", 2..=16)?;
    let people = 1..=1 << rounds;
    let favourite = input.numbers(1, "K", people.clone())?[0];
    let can_win = strategy::can_win(rounds, favourite, |[a, b, c, d]| {
        let query = format!("? {a} {b} {c} {d}");
        say(&query)?;
        let what = format!("the reply to `{query}`");
        let reply = input.numbers(4, &what, people.clone())?;
        match [a, b, c, d].iter().find(|person| !reply.contains(person)) {
            Some(person) => Err(format!("{what} leaves out {person}")),
            None => Ok(reply),
        }
    })?;
    say(if can_win { "! Y" } else { "! N" })
}
