use std::io::IsTerminal;
use std::path::PathBuf;

use anstyle::{Ansi256Color, AnsiColor, Style};
use anyhow::Result;
use kipagen_inquiry::{Answer, Derived, Repair};
use kipagen_rule::weights::Weights;
use serde::Serialize;

use super::agreement::Agreement;
use super::game::{Intent, Sources};
use super::input::{Counts, Input, Refused};
use super::sample::{self, SampleOption};
use super::wrong_call::WrongCall;
use super::{advice, terminal};
use crate::{library, messages, stand_in};

/// Print the sixteen weights, and write nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen derive captions.vtt
  kipagen derive captions.vtt --json         the weights, repairs, questions and counts
  kipagen derive captions.vtt --said '0:00-0:07=23X 41OX'
  kipagen synth --order gain --first-rule --mishear 0.05 | kipagen derive -")]
pub struct Args {
    /// A transcript in any accepted format, or - for standard input [default: the record]
    transcript: Option<PathBuf>,
    /// Print JSON instead of a grid
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sample: SampleOption,
    #[command(flatten)]
    sources: Sources,
}

#[derive(Serialize)]
struct Report {
    weights: Weights,
    settled: bool,
    repairs: Vec<RepairReport>,
    questions: Vec<QuestionReport>,
    answers: Vec<Answer>,
    unconfirmed_line: Option<u32>,
    counts: Counts,
    format: Option<String>,
    encoding: Option<String>,
    stand_in: bool,
    as_published: bool,
    rests_on_real_video: bool,
    grown: usize,
}

#[derive(Serialize)]
struct RefusalReport {
    reason: String,
    questions: Vec<QuestionReport>,
}

#[derive(Serialize)]
struct RepairReport {
    line: u32,
    time: Option<String>,
    heard: String,
    read_as: String,
    answered: bool,
}

impl From<&Repair> for RepairReport {
    fn from(repair: &Repair) -> RepairReport {
        RepairReport {
            line: repair.place.line,
            time: repair.place.time.map(|time| time.to_string()),
            heard: repair.heard.clone(),
            read_as: messages::rules::summary(&repair.read_as).to_string(),
            answered: repair.is_answered,
        }
    }
}

#[derive(Serialize)]
struct QuestionReport {
    #[serde(flatten)]
    question: library::Question,
    link: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let outcome = derive(&args);
    if !args.json {
        let (Derived { weights, .. }, _) = outcome?;
        return terminal::print(if std::io::stdout().is_terminal() {
            heat_map(&weights)
        } else {
            grid(&weights)
        });
    }
    let with_link = |question| QuestionReport {
        question: library::Question::new(question),
        link: advice::link(question, args.sources.repair.video.as_deref()),
    };
    let json = match &outcome {
        Ok((Derived { rules, weights }, input)) => serde_json::to_string_pretty(&Report {
            weights: *weights,
            settled: rules.is_settled,
            repairs: rules.repairs.iter().map(RepairReport::from).collect(),
            questions: rules.questions.iter().map(with_link).collect(),
            answers: input.answers().to_vec(),
            unconfirmed_line: rules.unconfirmed_line,
            counts: Counts::new(rules, input.reading().as_ref()),
            format: input.reading().map(|reading| reading.format),
            encoding: input.reading().map(|reading| reading.encoding),
            stand_in: stand_in::is(&rules.tree),
            as_published: Agreement::of(&rules.tree, weights) == Some(Agreement::Whole),
            rests_on_real_video: rules.rests_on_real_video,
            grown: rules.grown,
        }),
        Err(error) if error.is::<WrongCall>() => return outcome.map(drop),
        Err(error) => serde_json::to_string_pretty(&match error.downcast_ref::<Refused>() {
            Some(Refused { problem, questions }) => RefusalReport {
                reason: problem.message.to_string(),
                questions: questions.iter().map(with_link).collect(),
            },
            None => RefusalReport { reason: format!("{error:#}"), questions: Vec::new() },
        }),
    };
    terminal::print(json? + "\n")?;
    outcome.map(drop)
}

fn derive(args: &Args) -> Result<(Derived, Input)> {
    let sample = args.sample.read()?;
    let mut game = args.sources.choose(args.transcript.as_deref(), sample, Intent::Show)?;
    let derived = game.input.derive()?;
    if let Some(sample) = &game.input.sample {
        sample::choose_mark(sample, &derived.rules, game.havana(None), false)?;
    }
    Ok((derived, game.input))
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
