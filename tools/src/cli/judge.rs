use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, bail, ensure};

use super::values::seconds;
use super::{game, terminal, verify};
use crate::judging::cases::{Case, Seeded, bracket, folder, kipa, runner};
use crate::judging::trial::{self, Trial};
use crate::problem::printable;
use crate::system::compiler::{Language, SourceFile};
use crate::system::executable::Executable;

/// Run a program on a problem's cases, as an online judge would
#[derive(clap::Args)]
#[command(override_usage = "kipagen judge <PROBLEM> [OPTIONS] <FILE | -- COMMAND...>")]
#[command(after_help = "Examples:
  kipagen judge runner generated/submissions/runner.rs
  kipagen judge kipa --transcript video.srt mine.rs
  kipagen judge bracket --keep-going -- python3 bracket.py
  kipagen judge runner --cases tests/ -- ./a.out")]
pub struct Args {
    problem: JudgeProblem,
    /// A Rust, C++ or Python source file to compile and judge
    #[arg(value_name = "FILE", value_parser = source_file, required_unless_present = "command")]
    file: Option<PathBuf>,
    /// A command to judge instead
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    /// Use this folder's NAME.in with NAME.out or NAME.ans, instead of the judge's own cases
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "count"])]
    cases: Option<PathBuf>,
    /// Run only the case with this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Go on after a failure
    #[arg(long, short)]
    keep_going: bool,
    /// Write each failed case into this folder, in the form that --cases reads
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Wall time for each case [default: 2 for runner, else 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The seed of the random cases
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How many random cases follow the built-in ones
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u16).range(..=2000))]
    count: u16,
    /// The transcript of the game [default: the output folder's record, else the stand-in]
    #[arg(long, value_name = "FILE", help_heading = "For kipa")]
    transcript: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For kipa")]
    game: game::Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum JudgeProblem {
    Kipa,
    Runner,
    Bracket,
}

fn source_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = Some(PathBuf::from(text)).filter(|path| Language::of(path).is_some());
    path.ok_or("not a .rs, .cpp or .py file; put any other program's command after `--`")
}

pub fn run(mut args: Args) -> Result<()> {
    if let Some(file) = &args.file {
        args.game.sources.follow(file);
    }
    let source = args.file.as_deref().map(SourceFile::read).transpose()?;
    source.iter().filter(|_| args.problem == JudgeProblem::Kipa).for_each(verify::warn_if_too_long);
    let cases = choose_cases(&args)?;
    match source.as_ref().map(SourceFile::build).transpose()? {
        None => judge(&args, &Executable::new(args.command.clone(), None)?, &cases),
        Some(Ok(program)) => judge(&args, &program, &cases),
        Some(Err(messages)) => {
            terminal::print(format_args!("{messages}\n{}: no case was run\n", coloured("CE")))?;
            let has_modules = messages.contains("E0583");
            let hint =
                if has_modules { "; `kipagen bundle` makes one file of its modules" } else { "" };
            bail!("the program does not compile{hint}")
        }
    }
}

fn choose_cases(args: &Args) -> Result<Vec<Case>> {
    if args.transcript.is_some() && (args.cases.is_some() || args.problem != JudgeProblem::Kipa) {
        terminal::remark(
            "note: --transcript is not used; it answers only the judge's own kipa cases",
        );
    }
    let seeded = Seeded { seed: args.seed, count: args.count };
    let mut cases = match (&args.cases, args.problem) {
        (Some(path), problem) => folder::read(path, problem == JudgeProblem::Bracket)?,
        (None, JudgeProblem::Kipa) => {
            let game = args.game.load(args.transcript.as_deref())?;
            kipa::cases(&game.results, game.havana, seeded)
        }
        (None, JudgeProblem::Runner) => runner::cases(seeded),
        (None, JudgeProblem::Bracket) => bracket::cases(seeded),
    };
    if let Some(name) = &args.case {
        cases.retain(|case| case.name == *name);
        ensure!(!cases.is_empty(), "there is no case called `{}`", printable(name));
    }
    Ok(cases)
}

fn judge(args: &Args, program: &Executable, cases: &[Case]) -> Result<()> {
    let default_limit =
        Duration::from_secs(if args.problem == JudgeProblem::Runner { 2 } else { 10 });
    let limit = args.time_limit.unwrap_or(default_limit);
    let input_for =
        if args.problem == JudgeProblem::Kipa { trial::board } else { trial::whole_input };
    let mut trials = Vec::new();
    for case in cases {
        let trial = trial::hold(program, &case.task, limit, input_for)?;
        terminal::print(row(case, &trial))?;
        if let Some(failure) = &trial.failure {
            let (cause, evidence, rerun) = (&failure.cause, &failure.evidence, rerun(args, case));
            terminal::print(format_args!("\n{cause}\n{evidence}rerun: {rerun}\n\n"))?;
            args.save.iter().try_for_each(|path| folder::save(path, case))?;
        }
        let stop = trial.failure.is_some() && !args.keep_going;
        trials.push(trial);
        if stop {
            break;
        }
    }
    terminal::print(summary(&trials, cases.len()))?;
    ensure!(trials.iter().all(|trial| trial.failure.is_none()), "the program was not accepted");
    Ok(())
}

fn row(case: &Case, trial: &Trial) -> String {
    let verdict = trial.failure.as_ref().map_or("AC", |failure| failure.verdict);
    let queries = trial.queries.map(|count| format!(" {count:5} queries")).unwrap_or_default();
    let (padding, time) = (" ".repeat(3 - verdict.len()), trial.time.as_millis());
    format!("{}{padding} {time:5} ms{queries}  {}\n", coloured(verdict), printable(&case.name))
}

fn summary(trials: &[Trial], cases: usize) -> String {
    let failures: Vec<_> = trials.iter().filter_map(|trial| trial.failure.as_ref()).collect();
    let verdict = coloured(failures.first().map_or("AC", |failure| failure.verdict));
    let mut line = format!("{verdict}: {} of {cases} cases passed", trials.len() - failures.len());
    if trials.len() < cases {
        line += &format!(", {} not run without --keep-going", cases - trials.len());
    }
    let slowest = trials.iter().map(|trial| trial.time).max().unwrap_or_default();
    line += &format!("; slowest {} ms", slowest.as_millis());
    if let Some(most) = trials.iter().filter_map(|trial| trial.queries).max() {
        line += &format!("; at most {most} queries");
    }
    line + "\n"
}

fn coloured(verdict: &str) -> String {
    let colour = if verdict == "AC" { AnsiColor::Green } else { AnsiColor::Red };
    let style = colour.on_default().bold();
    format!("{style}{verdict}{style:#}")
}

/// This very call, narrowed to one case and quoted for a shell.
fn rerun(args: &Args, case: &Case) -> String {
    let mut words: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if args.case.is_none() {
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.insert(end, format!("--case={}", case.name));
    }
    // A script of several lines stays one, and still runs.
    let shown = |word: &String| word.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    let words: Vec<String> = words.iter().map(shown).collect();
    shlex::try_join(words.iter().map(String::as_str)).expect("printable text has no NUL")
}
