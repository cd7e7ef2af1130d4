use std::io::IsTerminal;
use std::path::PathBuf;

use anstyle::{Ansi256Color, AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use super::input::{Counts, Input, RepairOptions};
use super::terminal;
use crate::stand_in;
use crate::transcript::Repair;
use crate::weights::Weights;

/// Print the sixteen weights, and write nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen derive captions.vtt
  kipagen derive captions.vtt --json         the weights, every repair and the counts
  kipagen synth --mishear 0.05 | kipagen derive -")]
pub struct Args {
    /// A transcript in any accepted format, or - for standard input
    transcript: PathBuf,
    /// Print JSON instead of a grid
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    repair: RepairOptions,
}

#[derive(Serialize)]
struct Report<'a> {
    weights: Weights,
    repairs: Vec<RepairReport<'a>>,
    unconfirmed_line: Option<u32>,
    counts: Counts,
    format: &'a str,
    encoding: &'a str,
    stand_in: bool,
}

#[derive(Serialize)]
struct RepairReport<'a> {
    line: u32,
    time: Option<String>,
    heard: &'a str,
    read_as: &'a str,
}

impl<'a> From<&'a Repair> for RepairReport<'a> {
    fn from(Repair { place, heard, read_as }: &'a Repair) -> RepairReport<'a> {
        RepairReport {
            line: place.line,
            time: place.time.map(|time| time.to_string()),
            heard,
            read_as,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let input = Input::open(&args.transcript, args.repair)?;
    let (rules, weights) = input.derive()?;
    if !args.json {
        return terminal::print(if std::io::stdout().is_terminal() {
            heat_map(&weights)
        } else {
            grid(&weights)
        });
    }
    let report = Report {
        weights,
        repairs: rules.repairs.iter().map(RepairReport::from).collect(),
        unconfirmed_line: rules.unconfirmed.map(|place| place.line),
        counts: input.counts(&rules),
        format: input.transcript.stream.format,
        encoding: input.transcript.stream.encoding,
        stand_in: stand_in::is(&rules.tree),
    };
    terminal::print(serde_json::to_string_pretty(&report)? + "\n")
}

/// Four rows, from each weight as a right-aligned number and as a share of the heaviest.
fn rows(weights: &Weights, cell: impl Fn(String, f64) -> String) -> String {
    let heaviest = weights.0.into_iter().max().unwrap_or(1);
    let width = heaviest.to_string().len();
    let cell =
        |&weight: &u32| cell(format!("{weight:width$}"), f64::from(weight) / f64::from(heaviest));
    weights
        .0
        .chunks(4)
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

fn grid(weights: &Weights) -> String {
    rows(weights, |number, _| number)
}

/// The bars carry the picture, so it survives without colour.
fn heat_map(weights: &Weights) -> String {
    const BAR: usize = 6;
    const PALE_TO_HOT: [u8; BAR] = [230, 229, 222, 215, 209, 203];
    rows(weights, |number, share| {
        let length = (share * BAR as f64).ceil() as usize;
        let style = Style::new()
            .fg_color(Some(AnsiColor::Black.into()))
            .bg_color(Some(Ansi256Color(PALE_TO_HOT[length - 1]).into()));
        format!("{style} {number} {:·<BAR$} {style:#}", "█".repeat(length))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heat_map_is_clear_without_colour() {
        let map = heat_map(&Weights(std::array::from_fn(|index| 1 + 2 * index as u32)));
        let plain = anstream::adapter::strip_str(&map).to_string();
        assert_eq!(plain.lines().next(), Some("  1 █·····    3 █·····    5 █·····    7 ██···· "));
        assert!(plain.ends_with(" 31 ██████ \n"));
    }
}
