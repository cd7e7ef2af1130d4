use anyhow::Result;
use fastrand::Rng;
use kipagen_repair::synth::{self, Errors};
use kipagen_rule::grow::{self, First, Order, Style};
use kipagen_rule::weights::{self, Weights};

use super::terminal;
use super::values::{one_of, parse_weights};

/// Print a made-up transcript, with simulated errors if asked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen synth --seed 7 > made-up.txt
  kipagen synth --order gain --first-rule --mishear 0.05 --garble 0.3 | kipagen derive -
  kipagen synth --seed 7 --order gain --first-rule --recogniser > like-the-real-one.srt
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
    /// Print captions with times, as a made-up recogniser hears the rule: at 1 about as badly as
    /// Whisper hears a fair recording, and at 5 too badly to read
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, default_missing_value = "1", value_parser = parse_level, conflicts_with = "garble")]
    recogniser: Option<f64>,
    /// Draw the errors once for each distinct sentence, as if the speech were stitched from clips
    #[arg(long)]
    clips: bool,
    /// Draw a game that opens with the first rule that the setter has published
    #[arg(long, conflicts_with = "weights")]
    first_rule: bool,
    /// Which cell the tree tests next
    #[arg(long, default_value = "extreme", value_parser = one_of::<Order>())]
    order: Order,
    /// Which branch of a test is spoken first [default: smaller for gain and gini, else leaf]
    #[arg(long, value_parser = one_of::<First>())]
    first: Option<First>,
    /// The chance of testing on although the winner is certain
    #[arg(long, default_value_t = 0.0, value_name = "RATE", value_parser = parse_rate)]
    redundant: f64,
}

fn parse_level(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|level| (0.0..=10.0).contains(level))
        .ok_or("expected a number from 0 to 10")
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
    let first = args.first.unwrap_or(args.order.usual_first());
    let style = Style { order: args.order, first, redundant: args.redundant };
    let (planted, tree) = if args.first_rule {
        synth::draw_with_first_rule(style, &mut rng).map_err(anyhow::Error::msg)?
    } else {
        let planted = args.weights.unwrap_or_else(|| grow::draw_weights(&mut rng));
        grow::check_draws(&planted).map_err(anyhow::Error::msg)?;
        (planted, grow::grow(&planted, style, &mut rng))
    };
    let errors = if args.clips { Errors::OncePerClip } else { Errors::EachTime };
    let heard = synth::mishear(tree.sentences(), args.mishear, errors, &mut rng);

    let canonical = weights::solve(&tree.results())
        .unwrap_or(planted)
        .0
        .map(|weight| weight.to_string())
        .join(",");
    terminal::remark(format_args!(
        "made-up game of {} nodes; canonical weights: {canonical}",
        tree.node_count()
    ));
    terminal::print(match args.recogniser {
        Some(level) => synth::recognise(&heard, level, errors, &mut rng),
        None => synth::write(&heard, args.garble, errors, &mut rng),
    })
}
