use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, bail, ensure};
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueEnum};
use kipagen_judge::cases::{Case, Seeded, bracket, folder, kipa, runner};
use kipagen_judge::trial::{self, Trial};
use kipagen_judge::verdict::Verdict;
use kipagen_printable::printable;
use kipagen_rule::board::Mark;
use kipagen_system::compiler::{Build, SourceFile, SourceLanguage};
use kipagen_system::executable::Executable;

use super::values::seconds;
use super::wrong_call::wrong_call;
use super::{game, program, terminal};
use crate::messages::text;
use crate::output::OutputFolder;
use crate::stand_in;

/// Run a program on a problem's cases, as an online judge would
#[derive(clap::Args)]
#[command(override_usage = "kipagen judge <PROBLEM> [OPTIONS] <FILE | -- COMMAND...>
       kipagen judge --cases <DIR> [OPTIONS] <FILE | -- COMMAND...>")]
#[command(after_help = "Examples:
  kipagen judge runner generated/submissions/runner.rs
  kipagen judge kipa --transcript video.srt mine.rs
  kipagen judge bracket --keep-going -- python3 bracket.py
  kipagen judge --cases tests/ mine.cpp")]
pub struct Args {
    /// With --cases it may be left out, to judge a program for any other problem
    #[arg(value_name = "PROBLEM", value_parser = ProblemOrFileParser)]
    first: Option<ProblemOrFile>,
    /// A Rust, C++ or Python source file to compile and judge; a Cargo binary is bundled first
    #[arg(value_name = "FILE", value_parser = source_file)]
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
    /// The transcript of the game [default: the output folder's record]
    #[arg(long, value_name = "FILE", help_heading = "For kipa")]
    transcript: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For kipa")]
    game: game::Options,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum JudgeProblem {
    Kipa,
    Runner,
    Bracket,
}

#[derive(Clone)]
enum ProblemOrFile {
    Problem(JudgeProblem),
    File(PathBuf),
}

/// Not a function, so that help and completions still list the problems.
#[derive(Clone)]
struct ProblemOrFileParser;

impl TypedValueParser for ProblemOrFileParser {
    type Value = ProblemOrFile;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        if value == "-" || value.to_string_lossy().contains(['.', '/']) {
            let file = command.get_arguments().find(|arg| arg.get_id() == "file");
            source_file.parse_ref(command, file, value).map(ProblemOrFile::File)
        } else {
            EnumValueParser::new().parse_ref(command, arg, value).map(ProblemOrFile::Problem)
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            JudgeProblem::value_variants().iter().filter_map(ValueEnum::to_possible_value),
        ))
    }
}

fn source_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if SourceLanguage::of(&path).is_some() { Ok(path) } else { Err(program::OTHER_LANGUAGE) }
}

impl Args {
    fn problem(&self) -> Option<JudgeProblem> {
        if let Some(ProblemOrFile::Problem(problem)) = self.first { Some(problem) } else { None }
    }

    fn is_kipa(&self) -> bool {
        self.problem() == Some(JudgeProblem::Kipa)
    }
}

pub fn run(mut args: Args) -> Result<()> {
    let mut files = Vec::from_iter(args.file.clone());
    if let Some(ProblemOrFile::File(file)) = &args.first {
        files.push(file.clone());
    }
    if files.len() != usize::from(args.command.is_empty()) {
        return Err(wrong_call("give one source file, or a command after `--`"));
    }
    let file = files.pop();
    if let Some(file) = &file {
        args.game.sources.follow(file);
    }
    let source = file.as_deref().map(program::read).transpose()?;
    if args.is_kipa() {
        if let Some(source) = &source {
            program::warn_if_too_long(source);
        }
        // The judge's own cases come with this warning already.
        if args.cases.is_some() && file.as_deref().is_some_and(is_for_stand_in) {
            terminal::warn(text!("stand-in"));
        }
    }
    let (cases, havana) = choose_cases(&args)?;
    let program = match source.as_ref().map(SourceFile::build).transpose()? {
        None => Executable::new(args.command.clone(), None)?,
        Some(Build::Done(program)) => program,
        Some(Build::Rejected(messages)) => {
            let verdict = coloured(Verdict::CompileError);
            terminal::print(format_args!("{messages}\n{verdict}: no case was run\n"))?;
            let has_modules = messages.contains("E0583");
            let hint =
                if has_modules { "; `kipagen bundle` makes one file of its modules" } else { "" };
            bail!("the program does not compile{hint}")
        }
    };
    judge(&args, &program, &cases, havana)
}

fn is_for_stand_in(submission: &Path) -> bool {
    let record =
        OutputFolder::around(submission).and_then(|folder| folder.record().ok()?.if_sound());
    record.is_some_and(|record| record.transcript.iter().eq(stand_in::TEXT.lines()))
}

/// Also gives HAVANA's mark in them, if they are the judge's own for kipa.
fn choose_cases(args: &Args) -> Result<(Vec<Case>, Option<Mark>)> {
    if args.transcript.is_some() && (args.cases.is_some() || !args.is_kipa()) {
        terminal::note("--transcript is not used; it answers only the judge's own kipa cases");
    }
    let seeded = Seeded { seed: args.seed, count: args.count };
    let mut havana = None;
    let mut cases = match (&args.cases, args.problem()) {
        (Some(path), problem) => folder::read(path, problem == Some(JudgeProblem::Bracket))?,
        (None, Some(JudgeProblem::Kipa)) => {
            let game = args.game.load(args.transcript.as_deref())?.game;
            havana = Some(game.havana);
            kipa::cases(&game.results, game.havana, seeded)
        }
        (None, Some(JudgeProblem::Runner)) => runner::cases(seeded),
        (None, Some(JudgeProblem::Bracket)) => bracket::cases(seeded),
        (None, None) => return Err(wrong_call("name kipa, runner or bracket, or give --cases")),
    };
    if let Some(name) = &args.case {
        cases.retain(|case| case.name == *name);
        ensure!(!cases.is_empty(), "there is no case called `{}`", printable(name));
    }
    Ok((cases, havana))
}

fn judge(args: &Args, program: &Executable, cases: &[Case], havana: Option<Mark>) -> Result<()> {
    let usual_seconds = if args.problem() == Some(JudgeProblem::Runner) { 2 } else { 10 };
    let limit = args.time_limit.unwrap_or(Duration::from_secs(usual_seconds));
    let input_for = if args.is_kipa() { trial::board } else { trial::whole_input };
    let mut trials = Vec::new();
    for case in cases {
        let trial = trial::run(program, &case.exercise, limit, input_for)?;
        terminal::print(row(case, &trial))?;
        if let Some(failure) = &trial.failure {
            let cause = &failure.cause;
            let evidence = &failure.evidence;
            let rerun = rerun(args, case);
            terminal::print(format_args!("\n{cause}\n{evidence}rerun: {rerun}\n\n"))?;
            if let Some(path) = &args.save {
                folder::save(path, case)?;
            }
        }
        let stop = trial.failure.is_some() && !args.keep_going;
        trials.push(trial);
        if stop {
            break;
        }
    }
    terminal::print(summary(&trials, cases.len()))?;
    let Some(failure) = trials.iter().find_map(|trial| trial.failure.as_ref()) else {
        return Ok(());
    };
    let passes = |exercise| {
        trial::run(program, &exercise, limit, input_for).is_ok_and(|trial| trial.failure.is_none())
    };
    if args.is_kipa()
        && failure.verdict != Verdict::TimeLimitExceeded
        && cases.iter().filter_map(|case| kipa::with_marks_exchanged(&case.exercise)).all(passes)
    {
        let advice = match havana {
            Some(mark) => format!("to judge it so, give --havana-mark {}", mark.other()),
            None => "run `kipagen generate` with the other --havana-mark, or with --sample".into(),
        };
        terminal::note(format_args!(
            "the program passes once X and O are exchanged, so it gives HAVANA the other mark; {advice}"
        ));
    }
    bail!("the program was not accepted")
}

fn row(case: &Case, trial: &Trial) -> String {
    let verdict = trial.verdict();
    let queries = trial.queries.map(|count| format!(" {count:5} queries")).unwrap_or_default();
    let padding = " ".repeat(3 - verdict.to_string().len());
    let time = trial.time.as_millis();
    format!("{}{padding} {time:5} ms{queries}  {}\n", coloured(verdict), printable(&case.name))
}

fn summary(trials: &[Trial], cases: usize) -> String {
    let failures: Vec<_> = trials.iter().filter_map(|trial| trial.failure.as_ref()).collect();
    let verdict = coloured(failures.first().map_or(Verdict::Accepted, |failure| failure.verdict));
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

fn coloured(verdict: Verdict) -> String {
    let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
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
