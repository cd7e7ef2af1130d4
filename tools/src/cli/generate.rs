use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::game::{self, ChosenGame};
use super::{terminal, verify};
use crate::deriving::emit::{self, Module, Rule};
use crate::deriving::stand_in;
use crate::judging::{Game, JUDGE_LIMIT};
use crate::output::{Record, Strategy, Submissions};
use crate::system::compiler::{self, Compilation, JUDGE_EDITION, SourceFile};
use crate::system::files;

/// Write the weights module and the three judge submissions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen generate captions.vtt --verify     from raw captions to a proved submission
  kipagen generate captions.vtt --ask        settle what is in doubt by listening
  kipagen generate --check                   is generated/ up to date with its record?
  kipagen generate rules.txt --strategy tree --out other")]
pub struct Args {
    /// A transcript in any accepted format, or - [default: the record, else the stand-in]
    transcript: Option<PathBuf>,
    /// Write nothing, and fail if a file is missing or stale
    #[arg(long)]
    check: bool,
    /// Prove the kipa submission on all 10,165,779 positions before anything is written
    #[arg(long, conflicts_with = "check")]
    verify: bool,
    /// Overwrite files that kipagen did not write
    #[arg(long)]
    force: bool,
    /// The most bytes that the kipa submission may take [default: 2023]
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
    #[command(flatten)]
    game: game::Options,
}

pub fn run(args: Args) -> Result<()> {
    let ChosenGame { mut input, strategy, havana, record: old } =
        args.game.choose(args.transcript.as_deref(), true)?;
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
    let submissions = Submissions::new(&module)?;

    let limit = args.limit.or(old.as_ref().and_then(|old| old.limit)).unwrap_or(JUDGE_LIMIT);
    let size = submissions.kipa.len();
    ensure!(
        size <= limit,
        "the kipa submission is {size} bytes, {} over the limit of {limit}; nothing was written",
        size - limit
    );
    // The files are up to date whatever path the same game came by.
    let source = match &old {
        Some(old) if args.check => old.source.clone(),
        _ => input.source(&rules),
    };
    let sentences = rules.tree.sentences().iter().map(ToString::to_string).collect();
    let record = Record::new(
        strategy,
        havana,
        Some(limit).filter(|_| size > JUDGE_LIMIT),
        source,
        sentences,
    );
    let folder = args.game.sources.folder();
    let staged = folder.stage(&module, &submissions, &record)?;

    if args.check {
        let stale: Vec<String> = folder.stale(&staged).map(|path| files::name(path)).collect();
        let names = stale.join(", ");
        ensure!(stale.is_empty(), "stale or missing: {names}; run this again without --check");
        return terminal::print("up to date\n");
    }
    if old.is_none() && !args.force {
        folder.spare_others_files(&staged)?;
    }
    compile(&submissions)?;
    if args.verify {
        let game = Game { results: rules.results, havana };
        let source = SourceFile::rust("the kipa submission", submissions.kipa.as_bytes());
        verify::prove(&source, &game, verify::BATCH_TIME)?;
    }
    folder.commit(&staged)?;
    let line = |(path, content): &(PathBuf, String)| {
        format!("{:>6} bytes  {}\n", content.len(), files::name(path))
    };
    terminal::print(staged.0.iter().map(line).collect::<String>())
}

fn compile(submissions: &Submissions) -> Result<()> {
    for (problem, source) in submissions.by_problem() {
        match compiler::check_rust(source, JUDGE_EDITION, "")? {
            Compilation::Accepted(()) => {}
            Compilation::Rejected(messages) => {
                bail!("the {problem} submission would not compile; nothing was written\n{messages}")
            }
            Compilation::NoCompiler => {
                terminal::warn("rustc was not found, so the submissions go unchecked");
                break;
            }
        }
    }
    Ok(())
}
