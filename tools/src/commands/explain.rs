use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, RepairOptions};
use super::terminal;
use crate::board::Mark;
use crate::explain::{self, Explanation};

/// Show why a board has its verdict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen explain captions.vtt XO..X.O.........
  kipagen explain captions.vtt XOXO/OXOX/XXOO/OOXX")]
pub struct Args {
    /// A transcript in any accepted format, or - for standard input
    transcript: PathBuf,
    /// Sixteen of X, O and ., row by row; rows may be set apart by /, |, a comma or a space
    #[arg(required = true)]
    board: Vec<String>,
    /// The mark of HAVANA, who moves first
    #[arg(long, default_value = "X", ignore_case = true, value_name = "MARK")]
    havana_mark: Mark,
    #[command(flatten)]
    repair: RepairOptions,
}

pub fn run(args: Args) -> Result<()> {
    let board = explain::parse_board(&args.board.join(" "), args.havana_mark)?;
    let input = Input::open(&args.transcript, args.repair)?;
    let (rules, weights) = input.derive()?;
    terminal::print(Explanation {
        transcript: &input.transcript,
        rules: &rules,
        weights,
        havana: args.havana_mark,
        board,
    })
}
