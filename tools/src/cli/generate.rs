use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::game::{self, ChosenGame, Game, Strategy};
use super::{JUDGE_LIMIT, terminal, verify};
use crate::deriving::captions::MAX_BYTES;
use crate::deriving::emit::{self, Module, Rule};
use crate::deriving::stand_in;
use crate::output::record::Record;
use crate::system::compiler::{self, Compilation, Language, SourceFile};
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
    let submissions = crate::output::submissions::submissions(&module)?;
    let out = args.game.sources.out();
    let mut outputs = vec![
        (out.join("submissions/kipa.rs"), submissions.kipa),
        (out.join("submissions/runner.rs"), submissions.runner),
        (out.join("submissions/bracket.rs"), submissions.bracket),
        (out.join("weights.rs"), module.source()),
    ];

    let limit = args.limit.or(old.as_ref().and_then(|old| old.limit)).unwrap_or(JUDGE_LIMIT);
    let size = outputs[0].1.len();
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
    outputs.push((Record::path(out), record.json()?));

    if args.check {
        return check(&outputs);
    }
    if old.is_none() && !args.force {
        spare_others_files(out, &outputs)?;
    }
    compile(&outputs[..3])?;
    if args.verify {
        let game = Game { results: rules.results, havana };
        let source = SourceFile::rust("the kipa submission", outputs[0].1.as_bytes());
        verify::prove(&source, &game, verify::BATCH_TIME)?;
    }
    files::replace(&outputs)?;
    let line = |(path, content): &(PathBuf, String)| {
        format!("{:>6} bytes  {}\n", content.len(), files::name(path))
    };
    terminal::print(outputs.iter().map(line).collect::<String>())
}

/// With no valid record, only the header of `weights.rs` shows that a folder's files are ours.
fn spare_others_files(out: &Path, outputs: &[(PathBuf, String)]) -> Result<()> {
    if files::read(&out.join("weights.rs"), MAX_BYTES).is_ok_and(|it| emit::is_generated(&it)) {
        return Ok(());
    }
    let theirs =
        outputs.iter().filter(|(path, content)| path.exists() && !files::holds(path, content));
    let theirs: Vec<String> = theirs.map(|(path, _)| files::name(path)).collect();
    ensure!(
        theirs.is_empty(),
        "kipagen did not write {}; choose another folder with --out, or overwrite with --force",
        theirs.join(", ")
    );
    Ok(())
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
        match compiler::compile(Language::Rust, source.as_bytes())? {
            Compilation::Built(_) => {}
            Compilation::Rejected(messages) => {
                bail!("{} would not compile; nothing was written\n{messages}", files::name(path))
            }
            Compilation::NoCompiler => {
                terminal::warn("rustc was not found, so the submissions go unchecked");
                break;
            }
        }
    }
    Ok(())
}
