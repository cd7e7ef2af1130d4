//! Weights as they are typed on the command line.

use anyhow::{Result, bail};

use crate::board::Board;
use crate::deriving::weights::Weights;

/// Sums of sixteen such weights are exact in every type that holds them.
const MAX_WEIGHT: u32 = 1_000_000_000;

pub fn parse_weights(list: &str) -> Result<Weights, String> {
    let parse = |word: &str| {
        let weight = word.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
        weight.ok_or(format!("{word:?} is not a whole number from 0 to {MAX_WEIGHT}"))
    };
    let words = list
        .split([',', ';', '/', ' ', '\t', '\r', '\n', '[', ']'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<u32> = words.map(parse).collect::<Result<_, _>>()?;
    let count = numbers.len();
    numbers.try_into().map(Weights).map_err(|_| format!("expected 16 weights, found {count}"))
}

pub fn check_draws(weights: &Weights) -> Result<&Weights> {
    if let Some(board) = Board::all_full().find(|&board| weights.winner(board).is_none()) {
        bail!("these weights leave the board {board} drawn; weights with an odd sum never draw");
    }
    Ok(weights)
}
