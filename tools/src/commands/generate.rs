use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::game::{self, Choice, Game, Strategy};
use super::record::{self, Record};
use super::rustc::{self, Outcome};
use super::{JUDGE_LIMIT, files, terminal, verify};
use crate::emit::{self, Module, Rule};
use crate::stand_in;

/// Write the weights module and the three judge submissions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen generate captions.vtt --verify     from raw captions to a proved submission
  kipagen generate --check                   is generated/ up to date with its record?
  kipagen generate rules.txt --strategy tree --out other")]
pub struct Args {
    /// A transcript in any accepted format, or - [default: the record, else the stand-in]
    transcript: Option<PathBuf>,
    #[command(flatten)]
    game: game::Options,
    /// Write nothing, and fail if a file is missing or stale
    #[arg(long)]
    check: bool,
    /// Prove the kipa submission on all 10,165,779 positions before anything is written
    #[arg(long, conflicts_with = "check")]
    verify: bool,
    /// The most bytes that the kipa submission may take [default: 2023]
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
}

pub fn run(args: Args) -> Result<()> {
    let Choice { input, strategy, havana, limit } = args.game.choose(args.transcript.as_deref())?;
    let (rules, rule) = match strategy {
        Strategy::Weights => {
            input.derive().map(|(rules, weights)| (rules, Rule::Weights(weights)))?
        }
        Strategy::Tree => {
            let rules = input.as_heard()?;
            let packed = emit::pack(&rules.tree, havana)?;
            (rules, Rule::PackedTree(packed))
        }
    };
    let module = Module { rule, havana, stand_in: stand_in::is(&rules.tree) };
    let submissions = emit::submissions(&module)?;
    let out = args.game.out();
    let mut outputs = vec![
        (out.join("submissions/kipa.rs"), submissions.kipa),
        (out.join("submissions/runner.rs"), submissions.runner),
        (out.join("submissions/bracket.rs"), submissions.bracket),
        (out.join("weights.rs"), module.source()),
    ];

    let limit = args.limit.or(limit).unwrap_or(JUDGE_LIMIT);
    let size = outputs[0].1.len();
    ensure!(
        size <= limit,
        "the kipa submission is {size} bytes, {} over the limit of {limit}; nothing was written",
        size - limit
    );
    let record = Record {
        format: record::FORMAT,
        strategy,
        havana_mark: havana,
        limit: Some(limit).filter(|_| size > JUDGE_LIMIT),
        transcript: rules.tree.sentences().iter().map(ToString::to_string).collect(),
    };
    outputs.push((Record::path(out), record.json()?));

    if args.check {
        return check(&outputs);
    }
    compile(&outputs[..3])?;
    if args.verify {
        let game = Game { results: rules.results, havana };
        verify::prove("the kipa submission", outputs[0].1.as_bytes(), &game, verify::BATCH_TIME)?;
    }
    files::replace(&outputs)?;
    let line = |(path, content): &(PathBuf, String)| {
        format!("{:>6} bytes  {}\n", content.len(), files::name(path))
    };
    terminal::print(outputs.iter().map(line).collect::<String>())
}

fn check(outputs: &[(PathBuf, String)]) -> Result<()> {
    let stale = outputs.iter().filter(|(path, content)| !files::holds(path, content));
    let stale: Vec<String> = stale.map(|(path, _)| files::name(path)).collect();
    ensure!(
        stale.is_empty(),
        "stale or missing: {}; run this again without --check",
        stale.join(", ")
    );
    terminal::print("up to date\n")
}

fn compile(submissions: &[(PathBuf, String)]) -> Result<()> {
    for (path, source) in submissions {
        match rustc::compile(source.as_bytes())? {
            Outcome::Built(_) => {}
            Outcome::Rejected(messages) => {
                bail!("{} would not compile; nothing was written\n{messages}", files::name(path))
            }
            Outcome::NoCompiler => {
                terminal::warn("rustc was not found, so the submissions go unchecked");
                break;
            }
        }
    }
    Ok(())
}
