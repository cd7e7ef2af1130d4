//! Overdose Runner (BOJ 30038): the check of the stage.

#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

use std::io::BufRead;
use std::ops::RangeInclusive;

use boj_solver_core::runner::rules;

use crate::input::{WordReader, quoted};

const ACTIONS: [&str; 12] = ["u", "d", "l", "r", "w", "au", "ad", "al", "ar", "du", "dd", "c"];

// The problem's bounds.
const SIDE: RangeInclusive<usize> = 5..=50;
/// They all stand inside the border.
const MONSTERS: RangeInclusive<usize> = 1..=48 * 48;
const STAT: RangeInclusive<usize> = 1..=50;
const ACTION_COUNT: RangeInclusive<usize> = 1..=50;

/// Checks the input against the problem's bounds, and hands its words to the rules.
pub fn solve(input: &mut WordReader<impl BufRead>) -> Result<String, String> {
    let size = input.numbers(2, "the grid's height and width", SIDE)?;
    let rows = read_grid(input, size[0], size[1])?;
    let drawn = rows.concat().matches('m').count();
    let mut words: Vec<String> = size.iter().map(usize::to_string).chain(rows).collect();

    let monsters = input.number("the number of monsters", MONSTERS)?;
    if monsters != drawn {
        return Err(format!("the number of monsters is {monsters}, but the grid has {drawn}"));
    }
    words.push(monsters.to_string());
    for stat in ["the monsters' health", "the monsters' defence", "the monsters' experience"] {
        words.extend(input.numbers(monsters, stat, STAT)?.iter().map(usize::to_string));
    }

    let actions = input.number("the number of actions", ACTION_COUNT)?;
    words.push(actions.to_string());
    for number in 1..=actions {
        let what = format!("action {number} of {actions}");
        let action = input.word(&what)?;
        if !ACTIONS.contains(&action) {
            let known = ACTIONS.join(" ");
            return Err(format!("expected {what}, one of {known}, found {}", quoted(action)));
        }
        words.push(action.to_owned());
    }
    input.end(&format!("action {actions} of {actions}"))?;
    Ok(rules::play(&words.join(" ")))
}

fn read_grid(
    input: &mut WordReader<impl BufRead>,
    height: usize,
    width: usize,
) -> Result<Vec<String>, String> {
    let mut rows = Vec::new();
    for number in 1..=height {
        let what = format!("row {number} of {height}");
        let row = input.word(&what)?;
        if row.len() != width || !row.chars().all(|cell| "pgm*.".contains(cell)) {
            return Err(format!(
                "expected {what}, {width} of p g m * and '.', found {}",
                quoted(row)
            ));
        }
        let is_edge = number == 1 || number == height;
        if !row.starts_with('*') || !row.ends_with('*') || is_edge && row != "*".repeat(width) {
            return Err(format!("{what} has a gap in the border, which must be all *"));
        }
        rows.push(row.to_owned());
        for (symbol, name) in [('p', "player"), ('g', "goal")] {
            match rows.concat().matches(symbol).count() {
                0 if number == height => return Err(format!("the grid has no {name} ({symbol})")),
                0 | 1 => {}
                _ => return Err(format!("{what} has a second {name} ({symbol})")),
            }
        }
    }
    Ok(rows)
}
