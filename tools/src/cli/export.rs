use std::path::PathBuf;

use anyhow::Result;
use kipagen_rule::emit;

use super::game::{Intent, Sources};
use super::terminal;
use super::values::one_of;
use super::wrong_call::wrong_call;
use crate::messages::rules::caveats;
use crate::output::Strategy;

/// Print the rule tree as clean sentences, as Rust or as a graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen export captions.vtt --format text > clean.txt
  kipagen export clean.txt --format dot --depth 4 | dot -Tsvg > tree.svg")]
pub struct Args {
    /// A transcript in any accepted format, or - for standard input [default: the record]
    transcript: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// For dot: draw this many levels of tests, and sum up the rest [default: all]
    #[arg(long, value_name = "LEVELS")]
    depth: Option<usize>,
    /// Whether the rules are repaired towards weights [default: weights, or as recorded with no transcript]
    #[arg(long, value_parser = one_of::<Strategy>())]
    strategy: Option<Strategy>,
    #[command(flatten)]
    sources: Sources,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The clean transcript, a sentence a line
    Text,
    /// A Rust function `check` that names the winner of a full board
    Rust,
    /// A Graphviz graph
    Dot,
}

pub fn run(args: Args) -> Result<()> {
    if args.depth.is_some() && args.format != Format::Dot {
        return Err(wrong_call("--depth goes with --format dot"));
    }
    let mut game = args.sources.choose(args.transcript.as_deref(), None, Intent::Show)?;
    let rules = game.input.rules(game.strategy(args.strategy))?;
    let caveats = caveats(&rules);
    let tree = rules.tree;
    terminal::print(match args.format {
        Format::Text => tree.text(),
        Format::Rust => emit::check_function(&tree, &caveats)?,
        Format::Dot => emit::graph(&tree, args.depth.unwrap_or(usize::MAX), &caveats),
    })
}
