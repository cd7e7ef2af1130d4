use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use kipagen_inquiry::Derived;
use kipagen_rule::board::Mark;

use super::explanation::{Explanation, parse_board};
use super::game::{Intent, Sources};
use super::input::Origin;
use super::terminal;
use super::values::one_of;
use super::wrong_call::wrong_call;

/// Show why a board has its verdict
#[derive(clap::Args)]
#[command(override_usage = "kipagen explain [OPTIONS] [TRANSCRIPT] <BOARD>...")]
#[command(after_help = "\
Examples:
  kipagen explain captions.vtt XO..X.O.........
  kipagen explain XOXO/OXOX/XXOO/OOXX           by the record in generated/")]
pub struct Args {
    /// A transcript or - [default: the record], then sixteen of X, O and ., row by row; rows may be
    /// set apart by /, |, a comma or a space
    #[arg(required = true, value_name = "BOARD")]
    words: Vec<OsString>,
    /// The mark of HAVANA, who moves first [default: X, or as recorded]
    #[arg(long, ignore_case = true, value_name = "MARK", value_parser = one_of::<Mark>())]
    havana_mark: Option<Mark>,
    #[command(flatten)]
    sources: Sources,
}

pub fn run(args: Args) -> Result<()> {
    let first = Path::new(&args.words[0]);
    let is_cells = |text: &str| {
        text.contains(['X', 'O', 'x', 'o', '.'])
            && text.chars().all(|symbol| "XOxo./|,;- ".contains(symbol))
    };
    let is_board =
        args.sources.weights.is_some() || !first.is_file() && is_cells(&first.to_string_lossy());
    let board: Vec<_> =
        args.words[usize::from(!is_board)..].iter().map(|word| word.to_string_lossy()).collect();
    if board.is_empty() {
        return Err(wrong_call("give a board: sixteen of X, O and ., row by row"));
    }
    let game = args.sources.choose((!is_board).then_some(first), None, Intent::Show)?;
    let havana = game.havana(args.havana_mark);
    let mut input = game.input;
    let board = parse_board(&board.join(" "), havana)?;
    let Derived { rules, weights } = input.derive()?;
    let was_spoken = match &input.origin {
        Origin::Weights => false,
        Origin::Stored { source: Some(source), .. } => source.path.is_some(),
        Origin::File(_) | Origin::Stored { source: None, .. } => true,
    };
    let transcript = was_spoken.then_some(&input.transcript);
    terminal::print(Explanation { transcript, rules: &rules, weights, havana, board })
}
