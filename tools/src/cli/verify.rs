use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::game::Game;
use super::judge::seconds;
use super::{game, terminal};
use crate::board::{Board, Mark};
use crate::judging::cases::kipa;
use crate::judging::oracle::{self, Oracle, POSITIONS};
use crate::judging::{output, trial};
use crate::system::compiler::{Language, SourceFile};
use crate::system::executable::{Executable, Limits};
use crate::system::{family, files};

/// Boards for one process. More would cost memory, and fewer would repeat a slow start too often.
const BATCH: usize = POSITIONS.div_ceil(24);
/// Memory grows with each.
const MAX_WORKERS: usize = 4;
pub const BATCH_TIME: Duration = Duration::from_secs(10);
const PYTHON_BATCH_TIME: Duration = Duration::from_secs(120);
const BOARDS_SHOWN: usize = 5;

/// Check a kipa submission on every legal position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kipagen verify
  kipagen verify mine.py
  kipagen verify --out my-game
  kipagen verify video.srt --submission mine.rs --havana-mark O")]
pub struct Args {
    /// The transcript of the game [default: the output folder's record, else the stand-in],
    /// or the submission, if it is a .rs, .cpp or .py file
    transcript: Option<PathBuf>,
    /// The Rust, C++ or Python source to check [default: DIR/submissions/kipa.rs]
    #[arg(long, value_name = "FILE")]
    submission: Option<PathBuf>,
    /// Wall time for each of the 24 batches of boards [default: 10, and 120 for Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    game: game::Options,
}

#[derive(Default)]
struct Tally {
    checked: usize,
    wrong: usize,
    /// The first wrong boards, each with both answers.
    shown: Vec<String>,
}

pub fn run(mut args: Args) -> Result<()> {
    if args.submission.is_none() {
        args.submission = args
            .transcript
            .take_if(|path| path.extension().is_some() && Language::of(path).is_some());
    }
    if let Some(submission) = &args.submission {
        args.game.sources.follow(submission);
    }
    let game = args.game.load(args.transcript.as_deref())?;
    let generated = args.game.sources.out().join("submissions/kipa.rs");
    let path = args.submission.as_ref().unwrap_or(&generated);
    let name = files::name(path);
    ensure!(
        args.submission.is_some() || generated.exists(),
        "there is no submission at {name}; run `kipagen generate`, or name one with --submission"
    );
    let source = SourceFile::read(path)?;
    source.warn_if_too_long_for_kipa();
    let usual = if source.language == Language::Python { PYTHON_BATCH_TIME } else { BATCH_TIME };
    prove(&source, &game, args.time_limit.unwrap_or(usual))
}

/// Compiles `source` and compares its answers with the oracle's on every position.
pub fn prove(source: &SourceFile, game: &Game, time_limit: Duration) -> Result<()> {
    let name = &source.name;
    family::supervise(|| {
        let program = Executable::compile(source)?
            .map_err(|messages| anyhow!("{name} does not compile:\n{messages}"))?;
        let oracle = Oracle::new(&game.results, game.havana);
        let Tally { checked, wrong, shown } =
            check_all(&program, &oracle, game.havana, time_limit).context(name.to_owned())?;
        let (checked, havana) = (grouped(checked), game.havana);
        if wrong > 0 {
            terminal::print(shown.concat())?;
            bail!(
                "{name} is wrong on {} of {checked} positions (HAVANA plays {havana})",
                grouped(wrong)
            );
        }
        terminal::print(format_args!(
            "{name} is right on all {checked} positions (HAVANA plays {havana})\n"
        ))
    })
}

fn check_all(program: &Executable, oracle: &Oracle, havana: Mark, time: Duration) -> Result<Tally> {
    let progress = terminal::progress("verifying", POSITIONS as u64);
    let mut positions = oracle::positions(havana);
    let batches = std::iter::repeat_with(|| positions.by_ref().take(BATCH).collect::<Vec<_>>());
    // Emptied when a batch cannot be judged, since the others would each fail as slowly.
    let queue = Mutex::new(Some(batches.take_while(|boards| !boards.is_empty()).enumerate()));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || queue().as_mut()?.next();
    let work = || -> Vec<_> {
        let check = |(number, boards): (usize, Vec<Board>)| {
            let tally = check(program, oracle, &boards, time).inspect_err(|_| *queue() = None);
            progress.inc(boards.len() as u64);
            (number, tally)
        };
        std::iter::from_fn(next).map(check).collect()
    };
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS);
    let mut tallies: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined
            .flat_map(|outcome| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });

    tallies.sort_by_key(|&(number, _)| number);
    let mut total = Tally::default();
    for (number, tally) in tallies {
        let tally = tally.with_context(|| format!("batch {}", number + 1))?;
        total.checked += tally.checked;
        total.wrong += tally.wrong;
        total.shown.extend(tally.shown);
    }
    total.shown.truncate(BOARDS_SHOWN);
    Ok(total)
}

fn check(program: &Executable, oracle: &Oracle, boards: &[Board], time: Duration) -> Result<Tally> {
    // The longest verdict takes 22 bytes.
    let limits = Limits { time, output_bytes: 32 * boards.len() };
    let run = program.run(&kipa::input(boards), limits, None)?;
    if let Some(failure) = trial::mishap(&run, limits) {
        bail!(format!("{}\n{}", failure.cause, failure.evidence).trim_end().to_owned());
    }
    let mut lines = output::lines(&run.output);
    let mut tally = Tally::default();
    for (&board, printed) in boards.iter().zip(&mut lines) {
        let expected = oracle.verdict(board);
        tally.checked += 1;
        if printed != expected {
            tally.wrong += 1;
            if tally.shown.len() < BOARDS_SHOWN {
                let ([a, b, c, d], printed) = (board.rows(), output::excerpt(printed));
                tally.shown.push(format!(
                    "{a}  expected: {expected}\n{b}  printed:  {printed}\n{c}\n{d}\n\n"
                ));
            }
        }
    }
    let (printed, wanted) = (grouped(tally.checked + lines.count()), grouped(boards.len()));
    ensure!(
        printed == wanted,
        "expected {wanted} lines, one a board, but the program printed {printed}"
    );
    Ok(tally)
}

/// With commas between the thousands.
fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
