use anyhow::{Result, bail};
use fastrand::Rng;

use super::terminal;
use crate::board::Board;
use crate::synth::{self, First, Order, Style};
use crate::weights::{self, Weights};

/// Sums of sixteen such weights are exact in every type that holds them.
const MAX_WEIGHT: u32 = 1_000_000_000;

/// Print a made-up transcript, with simulated errors if asked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen synth --seed 7 > made-up.txt
  kipagen synth --seed 7 --mishear 0.05 --garble 0.3 | kipagen derive -
  kipagen synth --weights 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,17")]
pub struct Args {
    /// Decides the weights, the tree and the errors
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Sixteen whole numbers, row by row [default: distinct ones from 1 to 32]
    #[arg(long, value_name = "LIST", value_parser = parse_weights)]
    weights: Option<Weights>,
    /// The share of sentences that get a wrong word, lose their ending, or are lost or doubled
    #[arg(long, default_value_t = 0.0, value_name = "RATE", value_parser = parse_rate)]
    mishear: f64,
    /// The share of sentences that are misspelt but keep their meaning
    #[arg(long, default_value_t = 0.0, value_name = "RATE", value_parser = parse_rate)]
    garble: f64,
    /// Which cell the tree tests next
    #[arg(long, default_value = "extreme")]
    order: Order,
    /// Which branch of a test is spoken first
    #[arg(long, default_value = "leaf")]
    first: First,
    /// The chance of testing on although the winner is certain
    #[arg(long, default_value_t = 0.0, value_name = "RATE", value_parser = parse_rate)]
    redundant: f64,
}

fn parse_weights(list: &str) -> Result<Weights, String> {
    let parse = |word: &str| {
        let weight = word.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
        weight.ok_or(format!("{word:?} is not a whole number from 0 to {MAX_WEIGHT}"))
    };
    let words = list.split([',', ' ', '\t', '\r', '\n', '[', ']']).filter(|word| !word.is_empty());
    let numbers: Vec<u32> = words.map(parse).collect::<Result<_, _>>()?;
    let count = numbers.len();
    numbers.try_into().map(Weights).map_err(|_| format!("expected 16 weights, found {count}"))
}

fn parse_rate(text: &str) -> Result<f64, String> {
    let rate = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    rate.ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("expected a share from 0 to 1, such as 0.05 or 5%".to_owned())
}

pub fn run(args: Args) -> Result<()> {
    let mut rng = Rng::with_seed(args.seed);
    let planted = args.weights.unwrap_or_else(|| synth::draw_weights(&mut rng));
    if let Some(board) = Board::all_full().find(|&board| planted.winner(board).is_none()) {
        bail!("these weights leave the board {board} drawn; weights with an odd sum never draw");
    }
    let style = Style { order: args.order, first: args.first, redundant: args.redundant };
    let tree = synth::grow(&planted, style, &mut rng);
    let heard = synth::mishear(tree.sentences(), args.mishear, &mut rng);

    let canonical = weights::solve(&tree.results())
        .unwrap_or(planted)
        .0
        .map(|weight| weight.to_string())
        .join(",");
    terminal::remark(format_args!(
        "made-up game of {} nodes; canonical weights: {canonical}",
        tree.node_count()
    ));
    terminal::print(synth::write(&heard, args.garble, &mut rng))
}
