use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use kipagen_inquiry::{Answer, Rules};
use kipagen_judge::{Game, JUDGE_LIMIT};
use kipagen_rule::board::Mark;
use kipagen_rule::emit::{Module, Rule};
use kipagen_system::compiler::{self, Compilation, SourceFile};
use kipagen_system::files;

use super::game::{self, ChosenGame, Intent, Standard};
use super::input::Origin;
use super::sample::{self, SampleOption};
use super::{advice, terminal, verify};
use crate::messages::rules::{caveats, doubt};
use crate::messages::{Text, text};
use crate::output::{
    Failure, OutputFolder, Record, Staged, Strategy, Submissions, packed_tree, record,
};

/// Write the weights module and the three judge submissions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kipagen generate captions.vtt --verify     from raw captions to a proved submission
  kipagen generate captions.vtt --ask        settle what is in doubt by listening
  kipagen generate --sample sample           use the statement's sample as evidence
  kipagen generate --check                   is generated/ up to date with its transcript?
  kipagen generate rules.txt --strategy tree --out other")]
pub struct Args {
    /// A transcript in any accepted format, or - [default: the record]
    transcript: Option<PathBuf>,
    /// Write nothing, and fail if a file is missing or stale
    #[arg(long)]
    check: bool,
    /// Prove the kipa submission on all 10,165,779 positions before anything is written
    #[arg(long, conflicts_with = "check")]
    verify: bool,
    #[command(flatten)]
    sample: SampleOption,
    /// Overwrite files that were edited, or that kipagen did not write
    #[arg(long)]
    force: bool,
    /// The most bytes that the kipa submission may take [default: 2023]
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
    #[command(flatten)]
    game: game::Options,
}

pub fn run(args: Args) -> Result<()> {
    let sources = &args.game.sources;
    let folder = args.game.sources.folder();
    let intent = if args.check { Intent::Compare } else { Intent::Write };
    let game = sources.choose(args.transcript.as_deref(), args.sample.read()?, intent)?;
    if args.check
        && let Some(path) = &game.changed
    {
        bail!(Failure(text!("stale-transcript", path = files::name(path))));
    }
    let strategy = game.strategy(args.game.strategy);
    let limit = game.limit(args.limit);
    let mut havana = game.havana(args.game.havana_mark);
    let ChosenGame { mut input, record: old, .. } = game;
    let (rules, weights) = match strategy {
        Strategy::Weights => {
            input.derive().map(|derived| (derived.rules, Some(derived.weights)))?
        }
        Strategy::Tree => (input.as_heard()?, None),
    };
    if let Some(sample) = &input.sample {
        havana = sample::choose_mark(sample, &rules, havana, args.game.havana_mark.is_some())?;
    }
    let rule = match weights {
        Some(weights) => Rule::Weights(weights),
        None => Rule::PackedTree(packed_tree(&rules.tree, havana)?),
    };
    let module = Module { rule, havana, caveats: caveats(&rules) };
    let submissions = Submissions::new(&module)?;
    let size = submissions.kipa.len();
    ensure!(size <= limit, Failure(text!("over-limit", size, excess = size - limit, limit)));

    let record = Record {
        format: record::FORMAT,
        strategy,
        havana_mark: havana,
        limit: (size > JUDGE_LIMIT).then_some(limit),
        settled: rules.is_settled,
        files: Default::default(),
        source: input.source(&rules, folder.path()),
        transcript: rules.tree.sentences().iter().map(ToString::to_string).collect(),
    };
    let staged = Staged::new(&module, submissions, record);
    if args.check {
        return check(&folder, &staged, old.as_ref());
    }
    if let Origin::File(transcript) = &input.origin {
        folder.protect_transcript(transcript.as_ref())?;
    }
    compile(staged.kipa())?;
    if args.verify {
        prove(staged.kipa(), &rules, havana)?;
    }
    folder.commit(&staged, args.force)?;
    if let Some(saved) = &input.saved {
        saved.remove()?;
    }
    if let Some(old) = &old {
        tell_of_dropped_answers(old, &staged.record);
    }

    let mut lines = written(&folder, &staged)?;
    let path = files::name(&folder.kipa_submission());
    lines.push(Text::default());
    lines.extend(listening(input.answers()));
    lines.push(rule_line(&module));
    lines.push(text!("summary-state", state = state(&rules, &module, args.verify)));
    lines.push(text!("summary-submission", path, size, limit));
    terminal::print(lines.into_iter().map(|line| terminal::local(line) + "\n").collect::<String>())
}

fn prove(kipa: &str, rules: &Rules, havana: Mark) -> Result<()> {
    let name = terminal::local(text!("kipa-submission"));
    let game = Game { results: rules.results.clone(), havana };
    let standard = Standard { game, is_settled: rules.is_settled };
    verify::prove(&SourceFile::rust(&name, kipa.as_bytes()), &standard, verify::BATCH_TIME)
}

/// A line for each file, with its size.
fn written(folder: &OutputFolder, staged: &Staged) -> Result<Vec<Text>> {
    let line = |(path, content): &(PathBuf, String)| {
        text!("written", size = format!("{:>6}", content.len()), path = files::name(path))
    };
    Ok(folder.contents(staged)?.iter().map(line).collect())
}

fn check(folder: &OutputFolder, staged: &Staged, old: Option<&Record>) -> Result<()> {
    let stale: Vec<String> =
        folder.stale(staged, old).iter().map(|path| files::name(path)).collect();
    ensure!(stale.is_empty(), Failure(text!("stale", names = stale.join(", "))));
    terminal::print(terminal::local(text!("up-to-date")) + "\n")
}

/// None unless an answer is for some seconds of the video.
fn listening(answers: &[Answer]) -> Option<Text> {
    let mut seconds = 0;
    let mut places = Vec::new();
    for Answer { at, .. } in answers {
        let Some(passage) = at.seconds() else { continue };
        seconds += u64::from(passage.end() - passage.start());
        if !places.contains(&at.to_string()) {
            places.push(at.to_string());
        }
    }
    (!places.is_empty()).then(|| text!("summary-listened", seconds, places = places.join(", ")))
}

fn rule_line(module: &Module) -> Text {
    match module.rule {
        Rule::Weights(weights) => {
            text!("summary-weights", weights = weights.0.map(|weight| weight.to_string()).join(","))
        }
        Rule::PackedTree(_) => text!("summary-tree"),
    }
}

fn state(rules: &Rules, module: &Module, is_proved: bool) -> Text {
    if !rules.is_settled
        && let Some(matter) = rules.doubt
    {
        return text!("state-provisional", doubt = doubt(matter));
    }
    let state = match module.rule {
        Rule::Weights(_) => text!("state-settled"),
        Rule::PackedTree(_) => text!("state-as-heard"),
    };
    let state = if is_proved { text!("state-proved", state) } else { state };
    if module.caveats.is_stand_in { text!("state-stand-in", state) } else { state }
}

/// Answers belong to one transcript, so they go when the folder is made from something else.
fn tell_of_dropped_answers(old: &Record, new: &Record) {
    let Some(source) = old.source.as_ref().filter(|source| !source.answers.is_empty()) else {
        return;
    };
    if new.source.as_ref().is_none_or(|new| new.digest != source.digest) {
        terminal::note(text!("answers-dropped", flags = advice::as_flags(&source.answers)));
    }
}

/// The other submissions are the same for every game, and the tests compile and judge them.
fn compile(kipa: &str) -> Result<()> {
    match compiler::check_rust(kipa)? {
        Compilation::Accepted => {}
        Compilation::Rejected(messages) => bail!(Failure(text!("would-not-compile", messages))),
        Compilation::NoCompiler => terminal::warn(text!("no-rustc")),
    }
    Ok(())
}
