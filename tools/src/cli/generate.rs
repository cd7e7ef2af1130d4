use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use kipagen_judge::sample::Sample;
use kipagen_judge::{Game, JUDGE_LIMIT};
use kipagen_rule::board::{Mark, Results};
use kipagen_rule::emit::{Module, Rule};
use kipagen_system::compiler::{self, Compilation, JUDGE_EDITION, SourceFile};
use kipagen_system::files;

use super::game::{self, ChosenGame, Purpose};
use super::input::Origin;
use super::{ask, terminal, verify};
use crate::deriving::stand_in;
use crate::messages::text;
use crate::output::{Record, Strategy, Submissions, packed_tree};

/// Write the weights module and the three judge submissions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen generate captions.vtt --verify     from raw captions to a proved submission
  kipagen generate captions.vtt --ask        settle what is in doubt by listening
  kipagen generate --sample sample           let the statement's sample choose the mark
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
    /// The statement's sample, as NAME.in and NAME.out: it chooses the mark and checks the rule
    #[arg(long, value_name = "DIR")]
    sample: Option<PathBuf>,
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
    let sample = args.sample.as_deref().map(Sample::read).transpose()?;
    let game = args.game.sources.choose(args.transcript.as_deref(), Purpose::Write)?;
    let (strategy, limit) = (game.strategy(args.game.strategy), game.limit(args.limit));
    let mut havana = game.havana(args.game.havana_mark);
    let ChosenGame { mut input, record: old, .. } = game;
    let (rules, weights) = match strategy {
        Strategy::Weights => input.derive().map(|(rules, weights)| (rules, Some(weights)))?,
        Strategy::Tree => (input.as_heard()?, None),
    };
    if let Some(sample) = &sample {
        havana = mark_by_sample(sample, &rules.results, havana, args.game.havana_mark.is_some())?;
    }
    let rule = match weights {
        Some(weights) => Rule::Weights(weights),
        None => Rule::PackedTree(packed_tree(&rules.tree, havana)?),
    };
    let module = Module { rule, havana, stand_in: stand_in::is(&rules.tree) };
    let submissions = Submissions::new(&module)?;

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
    if let Origin::File(transcript) = &input.origin {
        folder.protect_transcript(&staged, transcript.as_ref())?;
    }
    if old.is_none() && !args.force {
        folder.protect_others_files(&staged)?;
    }
    compile(&submissions)?;
    if args.verify {
        let game = Game { results: rules.results, havana };
        let source = SourceFile::rust("the kipa submission", submissions.kipa.as_bytes());
        verify::prove(&source, &game, verify::BATCH_TIME)?;
    }
    folder.commit(&staged)?;
    old.inspect(|old| tell_of_dropped_answers(old, &record));
    let line = |(path, content): &(PathBuf, String)| {
        format!("{:>6} bytes  {}\n", content.len(), files::name(path))
    };
    terminal::print(staged.0.iter().map(line).collect::<String>())
}

/// `assumed` is the mark that holds without a sample, and `is_given` if the user named it.
fn mark_by_sample(
    sample: &Sample,
    results: &Results,
    assumed: Mark,
    is_given: bool,
) -> Result<Mark> {
    let other = assumed.other();
    match [assumed, other].map(|havana| sample.contradiction(results, havana)) {
        [None, None] => terminal::remark(format_args!(
            "the sample fits both marks, so it doesn't tell which HAVANA plays; {assumed} is taken"
        )),
        [None, Some(_)] => {
            terminal::remark(format_args!("the sample shows that HAVANA plays {assumed}"))
        }
        [Some(board), None] if is_given => bail!(
            "the sample contradicts --havana-mark {assumed}, and fits {other}; nothing was written\n{board}"
        ),
        [Some(_), None] => {
            terminal::remark(format_args!("the sample shows that HAVANA plays {other}"));
            return Ok(other);
        }
        [Some(first), Some(second)] => bail!(
            "the sample fits neither mark, so the rule or the sample is wrong; nothing was written\n{first}\n{second}"
        ),
    }
    Ok(assumed)
}

/// Answers belong to one transcript, so they go when the folder is made from something else.
fn tell_of_dropped_answers(old: &Record, new: &Record) {
    let Some(source) = old.source.as_ref().filter(|it| !it.answers.is_empty()) else { return };
    if new.source.as_ref().is_none_or(|it| it.digest != source.digest) {
        terminal::note(text!("answers-dropped", flags = ask::as_flags(&source.answers)));
    }
}

/// The other submissions are the same for every game, and the tests compile and judge them.
fn compile(submissions: &Submissions) -> Result<()> {
    match compiler::check_rust(&submissions.kipa, JUDGE_EDITION, "")? {
        Compilation::Accepted(()) => {}
        Compilation::Rejected(messages) => {
            bail!("the kipa submission would not compile; nothing was written\n{messages}")
        }
        Compilation::NoCompiler => {
            terminal::warn("rustc was not found, so the submissions go unchecked");
        }
    }
    Ok(())
}
